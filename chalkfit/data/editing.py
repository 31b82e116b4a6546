"""Points that the user added, moved or removed."""

from collections.abc import Sequence

import pandas as pd

from chalkfit.settings.kinds import Edit


def edited(frame: pd.DataFrame, edits: Sequence[Edit], last_row: int) -> pd.DataFrame:
    """Apply edits to a frame whose index is the row number and whose columns are places.

    A new point is typical in whatever the edit does not give. An edit that no longer fits the
    data, as in a link to a row that is gone, has no effect.
    """
    if not edits:
        return frame
    usual = {j: typical(frame[j]) for j in frame}
    changed: dict[int, dict[int, object]] = {}
    removed = set()
    for action, row, cells in edits:
        if action == "add":
            row = last_row = last_row + 1
            changed[row] = dict(usual)
        elif row not in changed and row in frame.index:
            changed[row] = frame.loc[row].to_dict()
        if action == "remove":
            removed.add(row)
        for j, value in cells:
            if row in changed and j in frame:
                changed[row][j] = cell(frame[j], value)
    new = pd.DataFrame(list(changed.values()), list(changed), frame.columns).astype(frame.dtypes)
    return (
        pd.concat([frame.drop(new.index, errors="ignore"), new])
        .sort_index()
        .drop(list(removed), errors="ignore")
    )


def typical(column: pd.Series) -> object:
    """The mean of numbers, or the commonest category."""
    if column.dtype == float:
        return column.mean()
    return column.value_counts().idxmax() if column.count() else None


def cell(column: pd.Series, value: float) -> object:
    """A number itself, or the category at that place."""
    if column.dtype == float:
        return value
    return column.cat.categories[int(value) % len(column.cat.categories)]
