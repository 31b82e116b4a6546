"""The player as a Streamlit component."""

from functools import lru_cache, partial
from urllib.parse import urlencode

import segno
import streamlit as st

from chalkfit.courses.built_in import NAMES
from chalkfit.courses.sharing import bundle
from chalkfit.courses.slides import Slide
from chalkfit.export.experiment import Experiment
from chalkfit.i18n import _
from chalkfit.server.network import url_for_students
from chalkfit.storage.answers import short_hash
from chalkfit.ui.courses.lesson_strip import lesson_at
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
        "slide": slide,
        "students": invitation(url_for_students(st.context.url or "")),
        "listening": listening,
        "bundle": offer_bundle(session),
        "class_words": class_words(),
    }
    scene = packed if fits and link != session.shown_link else ""
    show_component("connection/page_player", "player", data, scene)


def offer_bundle(session: Session) -> str:
    """Let the browser fetch what a live class needs of the user's own work, and return its name."""
    upload, is_own = session.own_upload, session.settings.course not in NAMES
    found = lesson_at(session, session.settings) if is_own else None
    if not (found or upload):
        return ""
    files = found and [file.digest for file in found[0].files.values()]
    name = f"bundle-{short_hash(repr((found and found[1], files, upload and upload.id)))}"
    session.bundle = name, partial(bundle, found, Experiment(session.address, upload))
    return name


def class_words() -> dict[str, str]:
    """Return the labels of the teacher's controls for a live class."""
    return {
        "start": _("Start a class"),
        "state": _("Class {code}: {members} here"),
        "answered": _("{count} answered"),
        "signed": _("To take a vote, clear your student id."),
        "connecting": _("Connecting…"),
        "full": _("This server has no room for another class now."),
        "steps": _("Scan this, or open {address} and type the code."),
        "sharing": _(
            "While you present, the class sees your lesson, your pictures and the data in them. "
            "Nothing else is shared. Votes are anonymous."
        ),
        "unreachable": _(
            "Other machines cannot reach this server. Start it with --server.address=0.0.0.0."
        ),
        "download": _("Download the votes"),
        "end": _("End the class"),
        "confirm": _("The votes are not downloaded. End anyway"),
        "close": _("Close"),
    }


@lru_cache(maxsize=8)
def invitation(address: str) -> dict[str, str]:
    """Return the address for students, and a picture of its QR code."""
    code = address and segno.make_qr(address).svg_data_uri(light="white", omitsize=True)
    return {"address": address, "code": code}
