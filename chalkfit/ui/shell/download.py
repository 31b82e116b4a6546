"""A button that gives a file."""

import re
import secrets
from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from algorithms.findings import Refusal
from chalkfit.export.tables import as_csv
from chalkfit.i18n import worded
from chalkfit.ui.session.state import Session

from . import text


def download(
    session: Session, label: str, name: str, build: Callable[[], bytes], **style: Any
) -> bool:
    """The file is built after the click, so it has what was typed just before. True if it was."""
    key = f"download-{label}-{style.pop('key', '')}"
    st.button(label, key, on_click=lambda: session.wanted_downloads.add(key), **style)
    if key not in session.wanted_downloads:
        return False
    try:
        session.downloads[f"download-{secrets.token_hex(8)}"] = name, build()
    except Refusal as refusal:
        text.message(worded(refusal.finding))
        return False
    session.wanted_downloads.discard(key)
    return True


def download_table(
    session: Session, label: str, name: str, build: Callable[[], pd.DataFrame]
) -> None:
    """A table as CSV."""
    download(session, label, f"chalkfit-{name}.csv", lambda: as_csv(build()), key=name)


def in_file_name(words: str) -> str:
    """A user's words, as any system can have them in a file's name."""
    return re.sub(r"[^\w-]+", "_", words).strip("_")[:40]
