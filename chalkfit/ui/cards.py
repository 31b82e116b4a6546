"""Links to the pages."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.settings.base import DataSettings
from chalkfit.settings.codec import encode
from chalkfit.topics.catalog import TOPICS

from . import shell


def page_cards(pages: list[str], data: DataSettings | None = None) -> None:
    """A card for each of these pages, with the question that it answers. It opens on `data`."""
    with st.container(horizontal=True, key="cards"):
        for topic in map(TOPICS.__getitem__, pages):
            query = encode(topic.settings().changed(**vars(data))) if data else None
            label = f"**{_(topic.name)}** {_(topic.question)}"
            st.page_link(shell.page_at(topic.page), label=label, query_params=query)
