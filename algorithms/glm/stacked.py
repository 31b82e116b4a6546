"""The optima of many small problems at once. Nothing here is needed to understand the algorithms.

Folds and binary problems differ only in their rows and targets. On few rows, each call of NumPy
costs more than its arithmetic, so here every array has the problems as its first axis. A test
checks that the weights equal those of `Problem`.
"""

from contextlib import suppress
from typing import Any

import numpy as np

from algorithms.arrays import Array, Mask

from .families import Bernoulli, Family

#: With more cells than this in all the problems together, stacking saves nothing.
MOST_CELLS = 300_000
#: A problem is left to `Problem` if its condition number is higher, or if it needs more steps.
MOST_CONDITION, MOST_STEPS = 1e7, 20


def is_worthwhile(problems: int, rows: int, features: int) -> bool:
    """Return whether the problems are small enough for stacking to save time."""
    return problems * rows * (1 + features) <= MOST_CELLS


@np.errstate(all="ignore")
def optima(family: Family, X: Array, y: Array, training: Mask, l2: float) -> Array:
    """Return each problem's intercept and weights, or NaN where they are hard to find.

    `training` marks each problem's rows, and `y` has one target for all or one for each. The family
    is Gaussian or Bernoulli. The penalty acts on each problem's own standardized columns.
    If one problem's matrix has no inverse at all, every problem gets NaN.
    """
    weights = np.full((len(training), 1 + X.shape[1]), np.nan)
    row_weights = training / training.sum(axis=1, keepdims=True)
    center = X[0] + row_weights @ (X - X[0])
    centered = (X - center[:, None]) * training[..., None]
    scale = np.sqrt(row_weights[:, None] @ centered**2)
    design = np.concatenate([1.0 * training[..., None], centered / scale], axis=2)
    penalty = np.diag([0.0] + [l2] * X.shape[1])
    with suppress(np.linalg.LinAlgError):
        solve = by_newton if isinstance(family, Bernoulli) else by_qr
        theta = solve(design, np.broadcast_to(y, training.shape), row_weights, penalty)
        weights[:, 1:] = theta[:, 1:] / scale[:, 0]
        weights[:, 0] = theta[:, 0] - (weights[:, 1:] * center).sum(axis=1)
    # A column that is constant but for rounding must not be scaled up.
    weights[(scale[:, 0] < 1e-9 * np.abs(center)).any(axis=1)] = np.nan
    return weights


def by_qr(X: Array, y: Array, row_weights: Array, penalty: Array) -> Array:
    """Solve R theta = Q^T y. The penalty is a few more rows, each asking one weight to be 0."""
    k, _m, n = X.shape
    rows = np.sqrt(row_weights)[..., None] * np.concatenate([X, y[..., None]], axis=2)
    more = np.broadcast_to(np.c_[np.sqrt(penalty), np.zeros(n)], (k, n, n + 1))
    triangle: Any = np.linalg.qr(np.concatenate([rows, more], axis=1), mode="r")
    R = triangle[:, :n, :n]
    return np.where(is_well_conditioned(R), np.linalg.solve(R, triangle[:, :n, n:])[..., 0], np.nan)


def by_newton(X: Array, y: Array, row_weights: Array, penalty: Array) -> Array:
    """Take Newton steps on the logistic loss until no problem's theta moves any more."""
    theta = np.zeros((len(X), X.shape[2]))
    for _step in range(MOST_STEPS):
        h = Bernoulli().mean((X @ theta[..., None])[..., 0])
        gradient = ((row_weights * (h - y))[:, None] @ X)[:, 0] + theta @ penalty
        hessian = (X.mT * (row_weights * h * (1 - h))[:, None]) @ X + penalty
        step = np.linalg.solve(hessian, gradient[..., None])[..., 0]
        theta = theta - step
        if (has_converged := np.abs(step).max(axis=1, keepdims=True) < 1e-6).all():
            break
    theta[np.abs(theta) < 1e-14] = 0  # so that rounding does not decide an exact tie
    return np.where(has_converged & is_well_conditioned(hessian), theta, np.nan)


def is_well_conditioned(matrices: Array) -> Mask:
    """Return a column that says which of the matrices are well conditioned."""
    return np.linalg.cond(matrices, 1)[:, None] < MOST_CONDITION
