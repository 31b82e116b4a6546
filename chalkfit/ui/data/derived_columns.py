"""The form on /data that computes a new column from others."""

import streamlit as st

from chalkfit.controls.deriving import adding, removing
from chalkfit.data.preparing.deriving import numeric_columns
from chalkfit.data.preparing.selection import column_names
from chalkfit.data.source import Source
from chalkfit.i18n import N_, _, language
from chalkfit.settings.kinds import Derived
from chalkfit.ui.session.state import Session, widget_value
from chalkfit.ui.shell import text

OPERATIONS = {
    "log": N_("natural log"), "square": N_("square"), "product": N_("product of two"),
    "ratio": N_("ratio of two"), "above": N_("above a value, as the target"),
}  # fmt: skip


def derived_columns(session: Session, source: Source) -> None:
    """Show the form in a closed expander, with a button to remove each derived column."""
    names, numbers = column_names(source), numeric_columns(source)
    if not numbers:
        return
    tag = f"derive-{session.settings.data.id}-{language.get()}"
    with (
        st.expander(_("Derive a column")),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):

        def column(label: str, place: int) -> int:
            first = min(place, len(numbers) - 1)
            return st.selectbox(
                label, numbers, first, names.__getitem__, f"{tag}-{place}", width=200
            )

        labels = {name: _(label) for name, label in OPERATIONS.items()}
        operation = st.selectbox(_("Compute"), labels, 0, labels.__getitem__, tag, width=250)
        rule = Derived(operation, column(_("Of the column"), 0))
        if len(rule.parents) == 2:
            rule = rule._replace(other=column(_("And the column"), 1))
        elif operation == "above":
            middle = source.columns[rule.column].median()
            start, key = (
                float(f"{middle:.4g}") if abs(middle) < 1e15 else 0.0,
                f"{tag}-at{rule.column}",
            )
            value = st.number_input(
                _("The value"), -1e15, 1e15, start, format="%g", key=key, width=160
            )
            rule = rule._replace(other=value)

        def add() -> None:  # the box may have been left by this very click
            typed = widget_value(f"{tag}-at{rule.column}") if operation == "above" else None
            now = rule if typed is None else rule._replace(other=typed)
            session.go(lambda here: here.changed(**adding(source, here.settings, now)))

        def remove(old: Derived) -> None:
            session.go(lambda here: here.changed(**removing(source, here.settings, old)))

        st.button(_("Add the column"), on_click=session.on_click(add))
        for j, old in source.derived.items():
            label = text.literal(_("Remove “{name}”").format(name=names[j][:40]))
            st.button(label, f"remove-{j}", on_click=session.on_click(remove, old))
