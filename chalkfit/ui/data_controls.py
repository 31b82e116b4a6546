"""The Data part of the sidebar."""

from typing import Any

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.data.catalog import SETS
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing import chosen_columns, chosen_pair, column_names, levels
from chalkfit.data.source import Source
from chalkfit.i18n import _, worded
from chalkfit.scenes.point_tools import with_edit
from chalkfit.scenes.probe import probe_place
from chalkfit.scenes.style import short
from chalkfit.scenes.window import Window, chosen_axes
from chalkfit.settings.base import Need
from chalkfit.settings.kinds import Edit

from . import store, text
from .page import Page
from .state import tell

#: A longer list of features would push the other controls off the screen, so it is folded.
MOST_CHIPS = 6
SIZES = (10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000)
NOISES = (0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3)


def choose_data(page: Page[Any], axes: int = 2) -> Dataset:
    """Let the user pick and shape the data. The page ends here if it cannot use the result."""
    with st.sidebar:
        choose_set(page)
        with page.refusing():
            source = store.source(page.settings)
            need = page.settings.need
            folded = (
                need in (Need.TABLE, Need.TEXT)
                or len(chosen_columns(source, page.settings)[1]) > MOST_CHIPS
            )
            if not folded:
                choose_features(page, source)
            with (more := st.expander(_("More about the data"))):
                if folded:
                    choose_features(page, source)
                shape_set(page)
            data = store.dataset(page.settings)
        with more:
            if page.settings.need is Need.TWO_CLASSES:
                choose_pair(page, source, data)
            choose_axes(page, data, axes)
            if data.X.size:
                edit_points(page, data)
        text.note(*(worded(note) for note in data.notes[:4]))
    return data


def choose_set(page: Page[Any]) -> None:
    """The built-in sets, after the user's own file."""
    options = {name: _(entry.title) for name, entry in SETS.items()}
    if upload := store.upload():
        options = {upload.id: _("Your file: {name}").format(name=upload.name)} | options
    options.setdefault(page.settings.data, _("(not available)"))
    page.select("data", _("Data"), options)


def choose_features(page: Page[Any], source: Source) -> None:
    """Any columns but the target."""
    names = column_names(source)
    target, features = chosen_columns(source, page.settings, page.settings.need)
    if page.settings.need is Need.TEXT:
        if len(source.texts) > 1 and features:
            texts = {j: names[j] for j in source.texts}
            page.select(
                "text", _("Messages"), texts, value=features[0], to=lambda j: {"features": (j,)}
            )
        return
    bound = page.bind(
        "features", list(features), lambda new: {"features": tuple(new)}, (*names, target)
    )
    options = [j for j in range(len(names)) if j != target]
    st.multiselect(
        _("Features"), options, format_func=names.__getitem__, placeholder=_("Choose"), **bound
    )


def shape_set(page: Page[Any]) -> None:
    """Size, noise and seed, for a generated set."""
    entry = SETS.get(page.settings.data)
    if entry and entry.size:
        page.slide("size", _("Rows"), SIZES, value=page.settings.size or entry.size)
        page.slide("noise", _("Noise"), NOISES)
        page.whole("seed", _("Seed"))


def choose_pair(page: Page[Any], source: Source, data: Dataset) -> None:
    """Two classes out of many. Picking the other one's class swaps them."""
    labels = dict(enumerate(levels(source, data.target.source)))
    negative, positive = chosen_pair(source, page.settings, len(labels))
    page.select(
        "positive", _("Positive class (y = 1)"), labels, value=positive,
        to=lambda k: {"pair": (positive if k == negative else negative, k)},
    )  # fmt: skip
    if len(labels) > 2:
        page.select(
            "negative", _("Negative class (y = 0)"), labels, value=negative,
            to=lambda k: {"pair": (k, negative if k == positive else positive)},
        )  # fmt: skip


def choose_axes(page: Page[Any], data: Dataset, count: int) -> None:
    """Which features the picture shows, where it cannot show all."""
    if not 0 < count < len(data.features):
        return
    axes, names = chosen_axes(data, page.settings.axes, count), dict(enumerate(data.names))
    for i, label in enumerate([_("First axis"), _("Second axis")][:count]):

        def to(j: int, i: int = i) -> dict[str, Any]:
            return {
                "axes": tuple(j if k == i else axes[i] if a == j else a for k, a in enumerate(axes))
            }

        page.select(f"axis{i}", label, names, value=axes[i], to=to)


def edit_points(page: Page[Any], data: Dataset) -> None:
    """A form that does what the pointer does on the picture."""
    popover = st.popover(_("Type a point"), width="stretch", key="point", on_change="rerun")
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
        cells = [] if action == "remove" else type_cells(page, data, values, row)
        st.button(
            actions[action],
            on_click=submit,
            args=(page, Edit(action, row, tuple(cells))),
            type="primary",
        )


def type_cells(
    page: Page[Any], data: Dataset, values: list[float], row: int
) -> list[tuple[int, float]]:
    """Inputs for the features in the picture, and for the target."""
    cells = []
    for j in (*chosen_axes(data, page.settings.axes, 4), -1):
        feature = (*data.features, data.target)[j]
        label, key = (
            text.literal(feature.name),
            f"point-{page.settings.data}-{feature.source}-{row}",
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


def submit(page: Page[Any], edit: Edit) -> None:
    """Apply a typed edit."""
    try:
        page.change(**with_edit(page.settings, edit))
    except Refusal as refusal:
        tell(refusal.finding)


def choose_probe(page: Page[Any], data: Dataset, axes: int = 2) -> None:
    """The probe's place, typed."""
    window = Window.on(data, page.settings.axes, axes)
    labels = [text.literal(short(data.names[j], 14)) for j in window.axes]
    text.note(_("The probe"))
    page.place("probe", labels, probe_place(window, ()).tolist())
