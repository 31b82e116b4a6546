"""A form for editing points with the keyboard."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from chalkfit.controls.kinds import Context
from chalkfit.data.window import chosen_axes
from chalkfit.i18n import _
from chalkfit.settings.kinds import Edit

from . import text


def point_form(label: str, now: Context, on_click: Callable[[Edit], Any]) -> None:
    """Add, move or remove one point. `on_click` gives the callback that makes an edit."""
    data, popover = now.data, st.popover(label, width="stretch", key="point", on_change="rerun")
    if not popover.open:
        return
    with popover:
        actions = {"add": _("Add"), "move": _("Move"), "remove": _("Remove")}
        action = st.radio(_("Action"), actions, format_func=actions.__getitem__, horizontal=True)
        row, values = 0, [*data.X.mean(axis=0), data.y.mean()]
        if action != "add":
            row = st.number_input(_("Row"), int(data.rows[0]), int(data.rows[-1]))
            if row not in data.rows:
                text.note(_("That row is not in use."))
                return
            [i] = (data.rows == row).nonzero()[0]
            values = [*data.X[i], data.y[i]]
        cells = [] if action == "remove" else type_cells(now, values, row)
        st.button(
            actions[action], on_click=on_click(Edit(action, row, tuple(cells))), type="primary"
        )


def type_cells(now: Context, values: list[float], row: int) -> list[tuple[int, float]]:
    """Show inputs for the features in the picture and for the target, and return their cells."""
    data, cells = now.data, []
    for j in (*chosen_axes(data, now.settings.axes, 4), -1):
        feature = (*data.features, data.target)[j]
        label, key = (
            text.literal(feature.name),
            f"point-{now.settings.data.id}-{feature.source}-{row}",
        )
        if not feature.indicator:
            value = st.number_input(
                label, -1e15, 1e15, float(f"{values[j]:.6g}"), format="%g", key=key
            )
            cells.append((feature.source, value))
        elif j < 0:
            k = st.selectbox(
                label, range(len(data.classes)), int(values[j]), data.classes.__getitem__, key
            )
            cells.append((feature.source, data.styles[k]))
    return cells
