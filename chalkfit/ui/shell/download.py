"""A button that gives a file."""

import re
import secrets
from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from algorithms.findings import Refusal
from chalkfit.export.tables import as_csv
from chalkfit.i18n import _, worded
from chalkfit.server.network import is_plain_http
from chalkfit.ui.session.state import Session

from . import text

#: Over plain http, Chrome holds back most kinds of file, but not text. These work as text too.
READ_UNDER_ANY_NAME = (".toml", ".zip", ".py")


def download(
    session: Session, label: str, name: str, build: Callable[[], bytes], **style: Any
) -> bool:
    """Show the button, and return whether it was clicked. The file is built after the click."""
    key = f"download-{label}-{style.pop('key', '')}"
    st.button(label, key, on_click=lambda: session.wanted_downloads.add(key), **style)
    if (is_insecure := is_plain_http(st.context.url or "")) and name.endswith(".html"):
        text.note(_("Over this connection your browser may hold the file back. Then choose Keep."))
    if key not in session.wanted_downloads:
        return False
    try:
        content = build()
    except Refusal as refusal:
        text.message(worded(refusal.finding))
        return False
    name += ".txt" if is_insecure and name.endswith(READ_UNDER_ANY_NAME) else ""
    session.downloads[f"download-{secrets.token_hex(8)}"] = name, content
    session.wanted_downloads.discard(key)
    return True


def download_table(
    session: Session, label: str, name: str, build: Callable[[], pd.DataFrame]
) -> None:
    """Show a button that downloads a table as CSV."""
    download(session, label, f"chalkfit-{name}.csv", lambda: as_csv(build()), key=name)


def in_file_name(words: str) -> str:
    """Return a user's text with only the characters that any system allows in a file name."""
    return re.sub(r"[^\w-]+", "_", words).strip("_")[:40]
