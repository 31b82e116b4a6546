"""One column of an upload at a time: its type, what counts as missing, and its levels."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from chalkfit.data.reading.column_notes import doubt_about
from chalkfit.data.source import Source
from chalkfit.data.uploads.column_fixes import with_choices
from chalkfit.data.uploads.upload import Upload
from chalkfit.i18n import N_, _
from chalkfit.ui.session.state import Session, widget_value
from chalkfit.ui.shell.uploading import read_later
from chalkfit.ui.shell.widgets import place

TYPE_NAMES = {
    "number": N_("number"), "category": N_("category"), "date": N_("date"), "text": N_("text"),
    "id": N_("id"),
}  # fmt: skip
#: How many of a column's values are offered, and how many levels can be put in order.
MOST_VALUES = 50


def type_of(source: Source, j: int) -> str | None:
    """Return a column's type, or None while it is unclear how to read its numbers or dates."""
    return (
        None if doubt_about(source.table, source.table.frame.columns[j]) else source.types[j].type
    )


def column_editor(session: Session, file: Upload) -> None:
    """Show the controls of one column. Each change reads the file again."""
    source, names = file.source, file.source.table.frame.columns.tolist()
    with st.container(horizontal=True):
        name = st.selectbox(_("Change a column"), names, key=f"column-{file.digest}", width=200)
        j = names.index(name)
        kind = source.types[j]

        def bind(field: str, value: Any, to: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
            def on_change(new: Any) -> None:
                read_later(session, file, with_choices(file, name, **to(new)))

            return session.widget(f"column-{field}-{file.id}-{j}", value, on_change)

        types = {type: _(label) for type, label in TYPE_NAMES.items()}
        chosen = bind("type", type_of(source, j), lambda type: {"type": type or kind.type})
        st.selectbox(
            _("Type"), types, place(type_of(source, j), types), types.__getitem__,
            placeholder=_("undecided"), width=130, **chosen,
        )  # fmt: skip
        common = source.table.frame[name][:5_000].value_counts().index[:MOST_VALUES].tolist()
        values = [f"{v:.12g}" if isinstance(v, float) else v for v in common]
        st.multiselect(
            _("Counts as missing"), [*dict.fromkeys([*kind.missing, *values])], [*kind.missing],
            placeholder=_("Choose or type"), accept_new_options=True, width=220,
            **bind("missing", [*kind.missing], lambda missing: {"missing": missing}),
        )  # fmt: skip
        if (
            type_of(source, j) == "category"
            and len(levels := source.categories(j)[1]) <= MOST_VALUES
        ):
            every = [*dict.fromkeys([*levels, *kind.missing])]

            def kept(order: list[str]) -> dict[str, Any]:
                left_out = [v for v in every if v not in order] if order else [*kind.missing]
                return {"levels": order, "missing": left_out}

            with (
                st.form(f"levels-{j}", border=False),
                st.container(horizontal=True, vertical_alignment="bottom"),
            ):
                key = f"levels-{file.id}-{j}"
                st.multiselect(
                    _("Levels, in order"), every, levels, key=key,
                    help=_("Clear, and pick them in your order. Any left out is missing."),
                )  # fmt: skip

                def apply() -> None:
                    read_later(
                        session, file, with_choices(file, name, **kept(widget_value(key, levels)))
                    )

                st.form_submit_button(_("Apply"), on_click=session.on_click(apply))
