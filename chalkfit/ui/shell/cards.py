"""Links to the pages."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from chalkfit.i18n import N_, _, language
from chalkfit.paths import SITE
from chalkfit.settings.codec import VERSION, encode
from chalkfit.settings.data import DataSettings
from chalkfit.topics.catalog import TOPICS
from chalkfit.ui.session.state import Session

from . import text


def page_at(name: str) -> StreamlitPage:
    """Return the Streamlit page with this address."""
    script = SITE / "pages" / f"{name.replace('-', '_') or 'start'}.py"
    return st.Page(script, title=_(TOPICS[name].name), url_path=name or None, default=not name)


def page_link(session: Session, page: str, label: str, query: dict[str, str] | None = None) -> None:
    """Show a link to a page. Without a query, it opens the page as the user left it."""
    if query:
        session.offered_links.append(query)
    st.page_link(page_at(page), label=label, query_params=query)


def page_cards(session: Session, pages: list[str], data: DataSettings | None = None) -> None:
    """Show a card for each page, with the question that it answers. It opens on `data`."""
    with st.container(horizontal=True, key="cards"):
        for topic in map(TOPICS.__getitem__, pages):
            query = encode(topic.settings().changed(**data.values)) if data else None
            page_link(session, topic.page, f"**{_(topic.name)}** {_(topic.question)}", query)


#: A way through the app for someone who has never fitted a model.
FIRST_STEPS: tuple[tuple[str, dict[str, str], str], ...] = (
    ("linear", {"view": "hand"}, N_("Fit a line by hand")),
    ("linear", {"step": "0"}, N_("Let descent do it")),
    ("logistic", {"step": "0"}, N_("Separate two classes")),
    ("data", {}, N_("Try your own file")),
)


def first_steps(session: Session) -> None:
    """Show one line of links for a beginner."""
    with st.container(horizontal=True, vertical_alignment="center", key="first-steps"):
        text.section(_("New here?"))
        for number, (page, query, label) in enumerate(FIRST_STEPS, start=1):
            link = {"v": VERSION, **query, "lang": language.get()}
            page_link(session, page, f"**{number}** {_(label)}", link)
