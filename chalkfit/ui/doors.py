"""Links to the pages."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.settings.base import DataSettings
from chalkfit.settings.codec import encode
from chalkfit.settings.pages import PAGES

from . import shell


def doors(addresses: list[str], data: DataSettings | None = None) -> None:
    """A card for each of these pages, with the question that it answers. It opens on `data`."""
    with st.container(horizontal=True, key="doors"):
        for address in addresses:
            entry = shell.PAGES[address]
            query = encode(PAGES[address]().changed(**vars(data))) if data else None
            label = f"**{_(entry.name)}** {_(entry.question)}"
            st.page_link(shell.page_at(address), label=label, query_params=query)
