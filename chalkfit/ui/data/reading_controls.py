"""Controls that override what the reader assumed about a whole file."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from chalkfit import limits
from chalkfit.data.reading.formats.text import WHITESPACE
from chalkfit.data.uploads.upload import Upload
from chalkfit.i18n import _
from chalkfit.server.file_transfer import ReceivedFile
from chalkfit.ui.session.state import Session, widget_value
from chalkfit.ui.shell import text
from chalkfit.ui.shell.uploading import read_later
from chalkfit.ui.shell.widgets import place

ENCODINGS = {
    "utf-8": "UTF-8", "utf-16": "UTF-16", "gb18030": "GBK", "big5": "Big5", "cp932": "Shift JIS",
    "cp1252": "Windows-1252", "cp1251": "Windows-1251", "mac-roman": "Mac Roman",
}  # fmt: skip
#: A choice for the whole file overrules these choices for single columns.
OVERRULED = {"decimal": ("decimal",), "merge_labels": ("merged", "levels")}


def paste_box(session: Session) -> None:
    """Show a box for pasted cells. Their size is limited by Streamlit's messages."""
    key = session.widget_key("pasted")

    def use() -> None:
        read_later(session, ReceivedFile(_("pasted cells"), widget_value(key, "").encode()), {})
        session.widget_versions["pasted"] += 1

    with st.expander(_("Paste cells")), st.form("paste", border=False):
        st.text_area(
            _("Cells copied from a spreadsheet"), max_chars=limits.PASTED_CHARACTERS, key=key
        )
        st.form_submit_button(_("Use these cells"), on_click=session.on_click(use))


def reading_controls(session: Session) -> None:
    """Show the controls for a file that was just refused, and for the loaded file."""
    if session.refused_file and (attempt := session.refused_file.attempt):
        refused, options = attempt.file, attempt.options
        sheets = refused.sheets if isinstance(refused, ReceivedFile) else []
        title = _("Try {name} another way").format(name=text.literal(refused.name[:40]))
        with st.expander(title, expanded=True):
            controls(session, refused, options, sheets)
    if file := session.upload:
        sheets = [*file.source.table.sheets]
        with st.expander(_("How the file is read"), expanded=len(sheets) > 1 or bool(file.options)):
            controls(session, file, file.options, sheets)


def with_option(options: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    """Return the options with one changed. None leaves it to the reader."""
    if name in ("sheet", "separator"):  # another table
        options = {key: options[key] for key in ("encoding", "decimal") if key in options}
    changed = {key: v for key, v in (options | {name: value}).items() if v is not None}
    if name in OVERRULED and "columns" in options:
        changed["columns"] = {
            column: {key: v for key, v in chosen.items() if key not in OVERRULED[name]}
            for column, chosen in options["columns"].items()
        }
    return changed


def controls(
    session: Session, file: ReceivedFile | Upload, options: dict[str, Any], sheets: Sequence[str]
) -> None:
    """Show a control for each option. Each change reads the file again."""

    def bind(option: str, default: Any = None) -> dict[str, Any]:
        def on_change(value: Any) -> None:
            read_later(session, file, with_option(options, option, None if value == "" else value))

        now = default if options.get(option) is None else options[option]
        return session.widget(f"reading-{type(file).__name__}-{option}", now, on_change)

    def select(option: str, label: str, choices: dict[Any, str]) -> None:
        choices = {"": _("automatic")} | choices
        if (now := options.get(option)) is not None:
            choices.setdefault(now, str(now))
        st.selectbox(
            label, choices, place(now, choices) or 0, choices.__getitem__, **bind(option, "")
        )

    def count(option: str, label: str, low: int) -> None:
        st.number_input(
            label,
            low,
            limits.ROWS,
            options.get(option),
            placeholder=_("automatic"),
            **bind(option),
        )

    def switch(option: str, label: str) -> None:
        st.toggle(label, bool(options.get(option)), **bind(option, False))

    if sheets:
        select("sheet", _("Sheet"), {sheet: sheet for sheet in sheets})
    else:
        select("encoding", _("Encoding"), ENCODINGS)
        marks = {",": _("comma"), ";": _("semicolon"), "\t": _("tab"), "|": "|"}
        select("separator", _("Separator"), marks | {WHITESPACE: _("spaces")})
        select("quote", _("Quotation marks"), {'"': '"a"', "'": "'a'"})
    select("decimal", _("Decimal mark"), {".": "1,234.5", ",": "1.234,5"})
    select("header", _("Header"), {True: _("the first row names the columns"), False: _("none")})
    select("header_rows", _("Rows in the header"), {1: "1", 2: "2"})
    count("first_row", _("The table starts in row"), 1)
    count("skip", _("Rows to skip under the header"), 0)
    switch("na_is_missing", _("NA and ? are missing values in text too"))
    select(
        "merge_labels",
        _("Labels that differ in case or spacing"),
        {True: _("are one label"), False: _("stay apart")},
    )
    if options:
        st.button(
            _("Undo all my choices"),
            f"reading-undo-{type(file).__name__}",
            on_click=session.on_click(read_later, session, file, {}),
        )
