"""How closely each feature alone follows the target."""

import numpy as np

from algorithms.arrays import Array
from algorithms.findings import Finding

from .dataset import Dataset

MOST_ROWS = 5_000
#: With fewer rows, a perfect match can be luck.
ENOUGH_ROWS = 12


def some_rows(data: Dataset) -> np.ndarray:
    """Enough rows for a first look."""
    return np.random.default_rng(0).permutation(len(data.y))[:MOST_ROWS]


def strengths(data: Dataset) -> Array:
    """The share of each feature's variance that goes with the target, from 0 to 1."""
    rows = some_rows(data)
    X, y = data.X[rows] - data.X[rows].mean(axis=0), data.y[rows]
    basis = np.eye(len(data.classes))[y.astype(int)] if data.classes else (y - y.mean())[:, None]
    explained = ((basis.T @ X) ** 2 / np.maximum((basis**2).sum(axis=0), 1e-300)[:, None]).sum(
        axis=0
    )
    return explained / np.maximum((X**2).sum(axis=0), 1e-300)


def giveaways(data: Dataset) -> list[tuple[Finding, str]]:
    """A warning, and the column's name, for each column that alone decides the target."""
    rows = some_rows(data)
    y = data.y[rows]
    if len(rows) < ENOUGH_ROWS or y.min() == y.max():
        return []
    linear = {
        f.column for f, share in zip(data.features, strengths(data), strict=True) if share > 0.9999
    }
    found = []
    for name, column in data.frame.iloc[rows].items():
        if column.dtype != float:
            decides = (
                3 * column.nunique() <= len(y)
                and column.to_frame("x").assign(y=y).groupby("x").y.nunique().max() == 1
            )
        else:
            ranges = column.groupby(y).agg(["min", "max"]).sort_values("min").to_numpy()
            decides = bool(data.classes) and (ranges[1:, 0] > ranges[:-1, 1]).all()
        # Among several classes, a feature that goes wholly with them may still mark just one.
        if decides or (name in linear and not data.classes):
            warning = Finding(
                "giveaway",
                "{column} alone gives the target away. If it would not be known before the "
                "target is, leave it out.",
                column=[name],
            )
            found.append((warning, name))
    return found
