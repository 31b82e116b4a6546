"""From the binary classifiers' answers to a class."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.glm.families import Bernoulli

from .codes import distances

DECODINGS = ("hamming", "euclidean", "loss", "score")


class Decision(NamedTuple):
    """For each row of answers: every class's cost, which are nearest, and the winner."""

    costs: Array
    nearest: Mask
    #: The summed margins in each class's favor. They break ties.
    support: Array
    winner: Indices


def bits(margins: Array) -> Indices:
    """The predicted word: the side of zero that each margin is on."""
    return np.where(margins > 0, 1, -1)


def costs(code: Indices, margins: Array, decoding: str) -> Array:
    """How badly each class fits the answers.

    "hamming" and "euclidean" see only the bits. "loss" sums the logistic loss of the margins,
    so that a confident answer weighs more. "score" sums the margins themselves.
    """
    if decoding == "score":
        return -(margins @ code.T)
    if decoding == "loss":
        losses = [Bernoulli().log_partition(-row * margins).sum(axis=-1) for row in code]
        return np.stack(losses, axis=-1)
    return distances(code, bits(margins), decoding)


def decode(code: Indices, margins: Array, decoding: str) -> Decision:
    """The class of least cost. A tie goes to the larger summed margin, not to class order."""
    cost = costs(code, margins, decoding)
    nearest = cost <= cost.min(axis=-1, keepdims=True) + 1e-12
    support = margins @ code.T
    return Decision(cost, nearest, support, np.where(nearest, support, -np.inf).argmax(axis=-1))


def scores(code: Indices, margins: Array, decoding: str) -> Array:
    """`decode` as one number for each class: the higher, the better."""
    cost = costs(code, margins, decoding)
    if decoding not in ("hamming", "euclidean"):
        return -cost
    whole = 2 * cost if decoding == "hamming" else cost**2
    return tie_breaker(margins @ code.T) - whole


def tie_breaker(support: Array) -> Array:
    """The summed margins, squeezed into (-1/3, 1/3), so that they never outweigh a whole vote."""
    return support / (3 * (np.abs(support) + 1))
