"""Measure how closely each single feature is related to the target."""

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.dataset import Dataset

MOST_ROWS = 5_000


def sample_rows(data: Dataset) -> np.ndarray:
    """Return the indices of a fixed random sample of the rows."""
    return np.random.default_rng(0).permutation(len(data.y))[:MOST_ROWS]


def strengths(data: Dataset) -> Array:
    """Return the share of each feature's variance that the target explains, from 0 to 1."""
    rows = sample_rows(data)
    X, y = data.X[rows] - data.X[rows].mean(axis=0), data.y[rows]
    basis = np.eye(len(data.classes))[y.astype(int)] if data.classes else (y - y.mean())[:, None]
    lengths = np.maximum((basis**2).sum(axis=0), 1e-300)
    explained = ((basis.T @ X) ** 2 / lengths[:, None]).sum(axis=0)
    return explained / np.maximum((X**2).sum(axis=0), 1e-300)
