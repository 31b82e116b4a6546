"""Links to the pages."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from chalkfit.i18n import _, language
from chalkfit.paths import SITE
from chalkfit.settings.codec import encode
from chalkfit.settings.data import DataSettings
from chalkfit.topics.catalog import LISTED_PAGES, MENUS, TOPICS
from chalkfit.ui.session.state import Session


def page_at(name: str) -> StreamlitPage:
    """Return the Streamlit page with this address."""
    script = SITE / "pages" / f"{name.replace('-', '_') or 'start'}.py"
    return st.Page(
        script, title=_(TOPICS[name].name), url_path=name or None, default=not name,
        visibility="visible" if name in LISTED_PAGES else "hidden",
    )  # fmt: skip


def navigation(made: dict[tuple[str, str], StreamlitPage]) -> StreamlitPage:
    """Show the menus, and return the page that Streamlit has chosen.

    `made` keeps the session's pages by name and language, because each takes time to make.
    """

    def page(name: str) -> StreamlitPage:
        if (key := (name, language.get())) not in made:
            made[key] = page_at(name)
        return made[key]

    menus = {_(title): [*map(page, pages)] for title, pages in MENUS.items()}
    menus[""] += [page(name) for name in TOPICS if name not in LISTED_PAGES]
    return st.navigation(menus, position="top", expanded=True)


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
