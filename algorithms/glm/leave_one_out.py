"""Leave-one-out validation for least squares, computed from a single fit."""

import numpy as np

from algorithms.arrays import Array

from .problem import Problem


def left_out_residuals(problem: Problem) -> Array:
    """Each row's residual under the fit to all other rows: r_i / (1 - H_ii).

    The hat matrix H = X (X^T X)^-1 X^T turns y into the fitted values. With X = U S V^T it is
    U U^T. A row that alone decides some weight has H_ii = 1: it gets NaN, and needs its own fit.
    """
    X, y = problem.objective.X, problem.objective.y
    U = np.linalg.svd(X, full_matrices=False)[0][:, : X.shape[1] - len(problem.null_space)]
    residuals, leverage = y - U @ (U.T @ y), (U**2).sum(axis=1)
    return residuals / np.where(leverage < 1 - 1e-6, 1 - leverage, np.nan)
