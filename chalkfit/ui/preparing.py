"""Choosing the target, and saying how the columns are to be taken."""

from typing import Any

import streamlit as st

from algorithms.findings import Finding
from chalkfit.data.columns import DOUBTS
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing import chosen_columns, column_names, levels, shown
from chalkfit.data.relations import giveaways
from chalkfit.data.source import Source, can_be_classes
from chalkfit.i18n import _, worded
from chalkfit.scenes.glances import features_against_target
from chalkfit.scenes.remedies import drop_last
from chalkfit.scenes.scene import Notice, Sheet

from . import text
from .data_controls import choose_features, choose_pair
from .figures import still
from .page import Page

PREVIEW_ROWS = 8


def choose_columns(page: Page[Any], source: Source) -> None:
    """The target, the features, their types and base levels, and what to do about gaps."""
    s, frame, names = page.settings, source.table.frame, column_names(source)
    target, features = chosen_columns(source, s)
    with st.container(horizontal=True):
        with st.container(width=260):
            page.select(
                "target", _("Target: what to predict"), dict(enumerate(names)), value=target
            )
        choose_features(page, source)
    numeric = [j for j in (*features, target) if frame.iloc[:, j].dtype == float]
    with st.container(horizontal=True):
        if few := [j for j in numeric[:100] if can_be_classes(frame.iloc[:, j])]:
            now = [j for j in s.categorical if j in few]
            bound = page.bind(
                "categorical", now, lambda new: {"categorical": tuple(new)}, (*names, *few)
            )
            st.multiselect(
                _("Numbers that are categories"),
                few,
                format_func=names.__getitem__,
                placeholder=_("Choose"),
                **bound,
            )
        if gaps := int(frame.iloc[:, list(features)].isna().any(axis=1).sum()):
            ways = {"drop": _("Drop those rows"), "fill": _("Fill with the mean or commonest")}
            page.select(
                "missing", _("Rows with a missing feature: {count:,}").format(count=gaps), ways
            )
        if categories := [j for j in features if j not in numeric or j in s.categorical]:
            with st.container(width="content"), st.expander(_("Base levels"), width=260):
                for j in categories[:30]:
                    choose_base(page, source, j)


def choose_base(page: Page[Any], source: Source, j: int) -> None:
    """The level that a category's other levels are compared with."""
    options, bases = dict(enumerate(levels(source, j)[:500])), dict(page.settings.bases)
    page.select(
        f"base{j}", text.literal(column_names(source)[j]), options,
        value=bases[j] if bases.get(j) in options else 0,
        to=lambda level: {"bases": tuple(sorted((bases | {j: level}).items()))},
    )  # fmt: skip


def show_table(page: Page[Any], source: Source) -> None:
    """What is in doubt, the first rows, and what was assumed."""
    table = source.table
    for doubt in [note for note in table.notes if note.kind in DOUBTS][:5]:
        page.notice(Notice(doubt))
    head = table.frame.iloc[:PREVIEW_ROWS, : text.MOST_COLUMNS]
    kinds = [_("number") if head[name].dtype == float else _("text") for name in head]
    rows = [
        [str(number), *("" if cell != cell else shown(source, cell) for cell in cells)]
        for number, cells in zip(table.rows, head.itertuples(index=False), strict=False)
    ]
    title = _("{rows:,} rows, {columns:,} columns").format(
        rows=len(table.frame), columns=table.frame.shape[1]
    )
    text.sheet(Sheet(title, [_("row"), *column_names(source)], [["", *kinds], *rows]))
    assumed = [note for note in table.notes if note.kind not in DOUBTS]
    text.note(*map(worded, [*reading_note(source), *assumed[:20], *source.left_out]))


def reading_note(source: Source) -> list[Finding]:
    """The separator that was used, which is worth saying even when nothing else is."""
    separator = source.table.options.get("separator")
    if not separator:
        return []
    name = {"\t": _("tab"), "whitespace": _("spaces")}.get(separator, separator)
    return [Finding("separator", "Cells are separated by {separator}.", separator=[name])]


def show_relations(page: Page[Any], source: Source, data: Dataset) -> None:
    """The task that the target implies, the two classes for binary pages, and any giveaway."""
    if data.classes:
        text.note(
            _("The task: classification into {count} classes.").format(count=len(data.classes))
        )
        with st.sidebar:
            choose_pair(page, source, data)
    else:
        text.note(
            _("The task: regression. If the target's numbers name classes, mark it as a category.")
        )
    for warning, name in data.memo.get("giveaways", lambda: giveaways(data))[:3]:
        page.notice(Notice(warning, drop_last(data, [name])))


def show_features(data: Dataset) -> None:
    """A quick picture of the features that follow the target most closely."""
    text.section(_("The most telling features"))
    panels = data.memo.get("glances", lambda: features_against_target(data))
    for i, (column, panel) in enumerate(zip(st.columns(4), panels, strict=False)):
        with column:
            still(panel, f"glance{i}", 230)
