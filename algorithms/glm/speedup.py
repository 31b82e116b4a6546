"""A faster way to the same losses. Nothing here is needed to understand the algorithms.

On few rows, each call of NumPy costs more than its arithmetic. So the loss and the length of the
gradient are computed for many steps in one call. A test checks that they equal `Point`'s own.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from algorithms.arrays import Array

from .objective import Objective, Point
from .update_rule import Move, UpdateRule

STEPS_AT_ONCE, FEW_ROWS = 64, 400


def in_groups(moves: Iterator[Move], J: Objective, rule: UpdateRule) -> Iterator[list[Move]]:
    """Yield the same moves: one at a time or, where that is faster, many with their losses."""
    if rule.uses_hessian or J.y.size > FEW_ROWS or J.row_weights is not None:
        yield from ([move] for move in moves)
        return
    while group := list(islice(moves, STEPS_AT_ONCE)):
        evaluate([move.to for move in group])
        yield group


def evaluate(points: Sequence[Point]) -> None:
    """Set `loss` and `gradient_norm` of each point."""
    thetas = np.array([point.theta for point in points])
    losses, norms = losses_and_gradient_norms(points[0].objective, thetas)
    for point, loss, norm in zip(points, losses.tolist(), norms.tolist(), strict=True):
        point.loss, point.gradient_norm = loss, norm


def losses_and_gradient_norms(J: Objective, thetas: Array) -> tuple[Array, Array]:
    """Return J and the length of its gradient at each theta. The first axis counts the thetas."""

    def times(A: Array, many: Array) -> Array:
        return many @ A.T if many.ndim == 2 else A @ many

    etas, shrinkage, m = times(J.X, thetas), J.penalty * thetas, len(J.y)
    gradients = times(J.X.T, J.family.mean(etas) - J.y) / m + shrinkage
    weights = tuple(range(1, thetas.ndim))
    losses = J.family.loss(etas, J.y).sum(1) / m + (shrinkage * thetas).sum(weights) / 2
    return losses, np.sqrt((gradients**2).sum(weights))
