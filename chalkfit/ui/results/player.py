"""The player as a Streamlit component."""

from functools import lru_cache
from urllib.parse import urlencode

import segno
import streamlit as st

from chalkfit.courses.slides import Slide
from chalkfit.server.network import url_for_students
from chalkfit.ui.session.component import show_component
from chalkfit.ui.session.state import Session


def mount(session: Session, packed: str, slide: Slide | None, listening: bool) -> None:
    """Show the player. With `listening`, it reports its frame, because the page depends on that.

    The scene is left out if the player has it, or if it is too long for a Streamlit message.
    The player then asks the live channel for it.
    """
    link = f"{session.tab.page}?{urlencode(session.address.query)}"
    fits = len(packed) < st.get_option("server.maxMessageSize") * 2**20 / 2
    data = {
        "link": link,
        "visit": session.tab.visit,
        "scene": packed if fits and link != session.shown_link else "",
        "slide": slide,
        "students": invitation(url_for_students(st.context.url or "")),
        "listening": listening,
    }
    show_component("connection/page_player", "player", data)


@lru_cache(maxsize=8)
def invitation(address: str) -> dict[str, str]:
    """Return the address for students, and a picture of its QR code."""
    code = address and segno.make_qr(address).svg_data_uri(light="white", omitsize=True)
    return {"address": address, "code": code}
