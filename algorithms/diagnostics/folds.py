"""Dealing rows into folds, for cross-validation."""

import numpy as np

from algorithms.arrays import Array, Indices


def deal(k: int, luck: Array, strata: Indices) -> Indices:
    """Each row's fold. The rows are sorted by stratum, shuffled within it, and dealt like cards.

    So the folds differ in size by one row at most, and so do their shares of each class.
    `luck` has a random number in [0, 1) for each row.
    """
    folds = np.empty(len(luck), dtype=int)
    folds[np.argsort(strata + luck)] = np.arange(len(luck)) % k
    return folds
