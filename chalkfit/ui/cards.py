"""Links to the pages."""

import streamlit as st

from chalkfit.i18n import N_, _, language
from chalkfit.settings.base import DataSettings
from chalkfit.settings.codec import VERSION, encode
from chalkfit.topics.catalog import TOPICS

from . import shell, text


def page_cards(pages: list[str], data: DataSettings | None = None) -> None:
    """A card for each of these pages, with the question that it answers. It opens on `data`."""
    with st.container(horizontal=True, key="cards"):
        for topic in map(TOPICS.__getitem__, pages):
            query = encode(topic.settings().changed(**vars(data))) if data else None
            label = f"**{_(topic.name)}** {_(topic.question)}"
            st.page_link(shell.page_at(topic.page), label=label, query_params=query)


#: A way through the app for someone who has never fitted a model.
FIRST_STEPS: tuple[tuple[str, dict[str, str], str], ...] = (
    ("linear", {"view": "hand"}, N_("Fit a line by hand")),
    ("linear", {"step": "0"}, N_("Let descent do it")),
    ("logistic", {"step": "0"}, N_("Separate two classes")),
    ("data", {}, N_("Try your own file")),
)


def first_steps() -> None:
    """One line of links."""
    with st.container(horizontal=True, vertical_alignment="center", key="first-steps"):
        text.section(_("New here?"))
        for number, (page, query, label) in enumerate(FIRST_STEPS, start=1):
            link = {"v": VERSION, **query, "lang": language.get()}
            st.page_link(shell.page_at(page), label=f"**{number}** {_(label)}", query_params=link)
