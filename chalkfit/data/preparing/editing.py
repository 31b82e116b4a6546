"""Points that the user added, moved or removed."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Indices
from chalkfit.data.column import Column
from chalkfit.settings.kinds import Edit


def edited(
    columns: dict[int, Column], rows: Indices, edits: Sequence[Edit], last_row: int
) -> tuple[dict[int, Column], Indices]:
    """Apply edits to columns, which go by their places in the table, and to the rows' numbers.

    A new point is typical in whatever the edit does not give. An edit that no longer fits the
    data, as in a link to a row that is gone, has no effect.
    """
    if not edits:
        return columns, rows
    added = sum(edit.action == "add" for edit in edits)
    known, rows = len(rows), np.concatenate([rows, last_row + 1 + np.arange(added)])
    columns = {
        j: Column(np.concatenate([c.values, [c.typical] * added if added else []]), c.levels)
        for j, c in columns.items()
    }
    for action, row, cells in edits:
        i = known if action == "add" else int(rows.searchsorted(row))
        known += action == "add"
        if i >= known or (action != "add" and rows[i] != row):
            continue
        for j, value in cells:
            if j in columns:
                values, levels = columns[j]
                values[i] = value if levels is None else int(value) % max(len(levels), 1)
    kept = ~np.isin(rows, [edit.row for edit in edits if edit.action == "remove"])
    return {j: column.at(kept) for j, column in columns.items()}, rows[kept]
