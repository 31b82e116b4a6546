"""How closely each feature alone follows the target."""

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.dataset import Dataset

MOST_ROWS = 5_000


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
