"""Ways to give a rare class more influence. Each gives a weight for every training row."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from algorithms.arrays import Array, Indices, Labels
from algorithms.checks import require


def balanced(index: Indices, weights: Array | None = None) -> Array:
    """m / (K m_k) for a row of class k, so that every class weighs the same."""
    weights = np.ones(len(index)) if weights is None else weights
    totals = np.bincount(index, weights)
    return weights * totals.sum() / np.count_nonzero(totals) / np.where(totals, totals, 1)[index]


def by_class(class_weight: str | Mapping[Any, float], y: Labels, weights: Array | None) -> Array:
    """Each row's own weight times its class's. A class that is not named has the weight 1."""
    classes, index = np.unique(y, return_inverse=True)
    if not isinstance(class_weight, Mapping):
        require(
            class_weight == "balanced", 'class_weight must be "balanced" or a dict', class_weight
        )
        return balanced(index, weights)
    labels = classes.tolist()
    if any(label not in class_weight for label in labels):  # or else a fold just lacks a class
        strays = [name for name in class_weight if name not in labels]
        require(not strays, f"class_weight must name the classes {labels}", strays)
    factors = np.array([class_weight.get(label, 1.0) for label in labels], float)[index]
    return factors if weights is None else factors * weights


def undersampled(index: Indices, seed: int) -> Array:
    """How often each row is used, if the common class is thinned to the size of the rare one."""
    rare, common = rare_and_common(index)
    kept = np.random.default_rng(seed).choice(common, len(rare), replace=False)
    return 1.0 * np.bincount(np.r_[rare, kept], minlength=len(index))


def oversampled(index: Indices, seed: int) -> Array:
    """How often each row is used, if rare rows are copied until the classes are of one size."""
    rare, common = rare_and_common(index)
    copies = np.random.default_rng(seed).choice(rare, len(common) - len(rare))
    return 1.0 + np.bincount(copies, minlength=len(index))


def rare_and_common(index: Indices) -> list[Indices]:
    """The rows of each of two classes, the smaller first."""
    return sorted([np.flatnonzero(index == 1), np.flatnonzero(index == 0)], key=len)
