"""The step that adds, moves and removes the points that the user edited."""

from dataclasses import replace

import numpy as np

from chalkfit.data.column import Column
from chalkfit.data.preparing.deriving import derived_values

from .preparation import Preparation


def apply_edits(data: Preparation) -> Preparation:
    """Apply the user's edits, and keep the unedited data for the ranges of the axes."""
    if not data.settings.edits:
        return data
    edited = recompute_derived(add_and_move_rows(data))
    removed = [edit.row for edit in data.settings.edits if edit.action == "remove"]
    return replace(edited.with_rows(~np.isin(edited.rows, removed)), unedited=data)


def add_and_move_rows(data: Preparation) -> Preparation:
    """Add and move points. A new point has the typical value in each column that is not given.

    An edit of a row that the data does not have, as in an outdated link, has no effect.
    """
    edits, count = data.settings.edits, len(data.rows)
    added = sum(edit.action == "add" for edit in edits)
    rows = np.r_[data.rows, data.source.table.rows[-1] + 1 + np.arange(added)]
    columns = {
        j: Column(np.r_[column.values, [column.typical] * added if added else []], column.levels)
        for j, column in data.columns.items()
    }
    for action, row, cells in edits:
        i = count if action == "add" else int(rows.searchsorted(row))
        count += action == "add"
        if i >= count or (action != "add" and rows[i] != row):
            continue
        for j, value in cells:
            if j in columns:
                values, levels = columns[j]
                values[i] = value if levels is None else int(value) % max(len(levels), 1)
    return replace(data, columns=columns, rows=rows)


def recompute_derived(data: Preparation) -> Preparation:
    """In the edited rows, recompute each derived number whose parents are in use as numbers."""
    columns = dict(data.columns)
    numeric = {j for j, column in columns.items() if not column.levels}
    for j, rule in data.source.derived.items():
        if {j, *rule.parents} <= numeric:
            is_moved = np.isin(data.rows, [edit.row for edit in data.settings.edits])
            is_edited = is_moved | (data.rows > data.source.table.rows[-1])
            new = derived_values(rule, [columns[p].values for p in rule.parents])
            columns[j] = Column(np.where(is_edited & ~np.isnan(new), new, columns[j].values))
    return replace(data, columns=columns)
