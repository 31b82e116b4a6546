"""Taking in a file, and overriding what was assumed in reading it."""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.reading.text import WHITESPACE
from chalkfit.data.upload import Upload
from chalkfit.i18n import _, language

from .page import Page
from .session import tell, upload

ENCODINGS = {
    "utf_8": "UTF-8", "utf_16": "UTF-16", "gb18030": "GBK", "big5": "Big5", "cp932": "Shift JIS",
    "cp1252": "Windows-1252", "cp1251": "Windows-1251", "mac_roman": "Mac Roman",
}  # fmt: skip


def take_file() -> None:
    """An upload box, and a box for pasted cells.

    The box is emptied once its file is read, so it never shows a name that the server has lost.
    """
    session = st.session_state
    key = f"file{session.get('files', 0)}"

    def uploaded() -> None:
        if file := session[key]:
            session["files"] = session.get("files", 0) + 1
            submit(file.name, file.getvalue(), {})
            if context := get_script_run_ctx():  # or Streamlit keeps every file until the end
                files: Any = context.uploaded_file_mgr
                files.remove_file(context.session_id, file.file_id)

    st.file_uploader(
        _("Your own CSV, text or Excel file"),
        key=key,
        on_change=uploaded,
        max_upload_size=limits.UPLOAD_MB,
    )
    with st.expander(_("Or paste cells")), st.form("paste", border=False):
        st.text_area(_("Cells copied from a spreadsheet"), key="pasted")
        st.form_submit_button(
            _("Use these cells"),
            on_click=lambda: submit(_("pasted cells"), session["pasted"].encode(), {}),
        )


def submit(name: str, content: bytes, options: dict[str, Any]) -> None:
    """Ask for a file to be read. It is read during the run, where progress can be shown."""
    st.session_state["file"] = (name, content, options)
    st.session_state["unread"] = True


def read_submitted(page: Page) -> None:
    """Make the submitted file the data. If that fails, say why and leave the data as it was."""
    session = st.session_state
    if not session.get("unread"):
        return
    try:
        with page.status, st.spinner(_("Reading the file")):
            session["upload"] = loaded = Upload.read(*session["file"])
        page.change(data=loaded.id)
    except DataError as error:
        facts = {"name": [session["file"][0]], "reason": error.finding}
        tell(Finding("unread", "{name} was not loaded. {reason}", **facts))
    session["unread"] = False
    st.rerun()


def override_reading() -> None:
    """Controls for the latest file, whether or not it could be read."""
    if "file" not in st.session_state:
        return
    name, content, options = st.session_state["file"]
    loaded = upload()
    table = loaded.source.table if loaded and loaded.content is content else None

    def bound(option: str, default: Any = None) -> dict[str, Any]:
        key = f"reading-{option}-{language.get()}"
        st.session_state[key] = options.get(option, default)

        def on_change() -> None:
            chosen = options | {option: st.session_state[key]}
            submit(name, content, {k: v for k, v in chosen.items() if v not in ("", default)})

        return {"key": key, "on_change": on_change}

    def select(option: str, label: str, choices: dict[Any, str]) -> None:
        choices = {"": _("automatic")} | choices
        st.selectbox(label, choices, format_func=choices.__getitem__, **bound(option, ""))

    with st.expander(_("How the file is read"), expanded=table is None or bool(options)):
        if table and table.sheets:
            select("sheet", _("Sheet"), {sheet: sheet for sheet in table.sheets})
        else:
            select("encoding", _("Encoding"), ENCODINGS)
            marks = {
                ",": _("comma"),
                ";": _("semicolon"),
                "\t": _("tab"),
                "|": "|",
                WHITESPACE: _("spaces"),
            }
            select("separator", _("Separator"), marks)
        select("decimal", _("Decimal mark"), {".": "1,234.5", ",": "1.234,5"})
        select(
            "header", _("Header"), {True: _("the first row names the columns"), False: _("none")}
        )
        st.number_input(
            _("The table starts in row"),
            1,
            limits.ROWS,
            placeholder=_("automatic"),
            value=None,
            **bound("first_row"),
        )
        if table:
            words = [
                n
                for n in table.frame
                if table.frame[n].dtype != float or n in options.get("numbers", [])
            ]
            st.multiselect(
                _("Read as numbers"), words, placeholder=_("Choose"), **bound("numbers", [])
            )
        st.toggle(_("NA and ? are missing values in text too"), **bound("na_is_missing", False))
        st.toggle(_("Merge labels that differ in case or spacing"), **bound("merge_labels", False))
