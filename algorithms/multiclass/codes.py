"""Code matrices: one row per class, one column per binary classifier.

An entry is +1 or -1 for the side that the class takes in that column, or 0 if it is left out.
"""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Indices
from algorithms.checks import require
from algorithms.findings import Refusal

__all__ = ["distances", "exhaustive"]

MOST_EXHAUSTIVE = 8
METRICS = ("hamming", "euclidean")


def one_vs_rest(k: int) -> Indices:
    """Each class against all the others."""
    return 2 * np.eye(k, dtype=int) - 1


def one_vs_one(k: int) -> Indices:
    """Each pair of classes, with the others left out."""
    identity = np.eye(k, dtype=int)
    return np.column_stack([identity[a] - identity[b] for a, b in combinations(range(k), 2)])


def exhaustive(k: int) -> Indices:
    """Every split of k classes in two: 2^(k-1) - 1 columns, with rows 2^(k-2) apart.

    The first class is always positive, and the others count in binary.
    """
    require(k >= 2, "A code needs at least 2 classes", k)
    if k > MOST_EXHAUSTIVE:
        raise Refusal(
            "code_too_long",
            "The exhaustive code for {classes} classes needs {columns:,} classifiers. "
            "It is offered up to {most} classes; use a dense or sparse random code.",
            classes=k,
            columns=2 ** (k - 1) - 1,
            most=MOST_EXHAUSTIVE,
        )
    numbers = 2 ** (k - 1) + np.arange(2 ** (k - 1) - 1)
    bits = numbers >> np.arange(k - 1, -1, -1)[:, None] & 1
    return 2 * bits - 1


def distances(code: ArrayLike, word: ArrayLike, metric: str = "hamming") -> Array:
    """How far a word is from each class's row. Several words give one row of distances each.

    Hamming distance counts the entries that differ, and a 0 counts as half.
    """
    require(metric in METRICS, f"metric must be one of {METRICS}", metric)
    rows, words = np.asarray(code, dtype=float), np.asarray(word, dtype=float)
    length = rows.shape[1]
    require(words.shape[-1] == length, f"A word must have {length} entries", words.shape[-1])
    if metric == "hamming":
        return (length - np.sign(words) @ rows.T) / 2
    return np.stack([np.linalg.norm(words - row, axis=-1) for row in rows], axis=-1)
