"""A box for a file. Unlike Streamlit's own, it speaks Chinese, and asks the budget first."""

from collections.abc import Callable
from uuid import uuid4

import streamlit as st

from chalkfit import limits
from chalkfit.i18n import _
from chalkfit.server.parcels import Inbox

from .component import mounted
from .session import upload


def file_box(
    name: str, label: str, on_forget: Callable[[str], None] | None = None, several: bool = False
) -> Inbox:
    """Where its files arrive. With `on_forget` it also lists what the browser keeps."""
    key, loaded = f"box-{name}", upload()
    inbox = st.session_state.setdefault(f"inbox-{name}", Inbox())
    words = {
        "hint": _("Drop it here, or click to choose. Up to {limit} MB.").format(
            limit=limits.UPLOAD_MB
        ),
        "cut": _("The file did not arrive: the connection broke off. Choose it again."),
        "kept": _("Kept in this browser:"),
        "unkept": _("This browser cannot keep the file, so save the experiment before you reload."),
        "open": _("Open"),
        "forget": _("Forget this file"),
    }
    data = {
        "label": label, "words": words, "ticket": inbox.ticket, "run": uuid4().hex,
        "limit": limits.EXPERIMENT_MB * 2**20, "listing": bool(on_forget),
        "current": loaded.digest if loaded else "", "several": several,
    }  # fmt: skip

    def forgotten() -> None:
        if on_forget and (said := st.session_state[key].get("forgotten")):
            on_forget(said[0])

    mounted("files/box", key, data, knock=lambda: None, forgotten=forgotten)
    return inbox
