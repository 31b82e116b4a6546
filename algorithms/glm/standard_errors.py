"""Standard errors of maximum-likelihood weights: the inverse of the information m H."""

from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.linalg import solve_triangular

from algorithms.arrays import Array
from algorithms.diagnostics.collinearity import aliased

from .families import Gaussian
from .problem import Problem


class Inference(NamedTuple):
    """One entry per weight, in the user's units. Softmax has one column per class but the first."""

    weights: Array
    errors: Array
    #: t for least squares, and Wald's z otherwise.
    statistics: Array
    p_values: Array
    #: The ends of the 95% interval.
    low: Array
    high: Array


def infer(problem: Problem, weights: Array) -> Inference:
    """Valid at an unpenalized, unique optimum, with more rows than weights."""
    J, to_user = problem.objective, problem.scaling.to_user
    point, (m, n) = J.at(problem.scaling.from_user @ weights), J.X.shape
    law = stats.norm()
    if weights.ndim == 2:  # only differences between classes are determined
        K = weights.shape[1]
        weights = weights[:, 1:] - weights[:, :1]
        information = m * point.hessian.reshape(n, K, n, K)[:, 1:, :, 1:].reshape(weights.size, -1)
        R, to_user = np.linalg.cholesky(information).T, np.kron(to_user, np.eye(K - 1))
    else:  # R^T R = m H, without squaring the condition number
        R = np.linalg.qr(J.X * np.sqrt(J.family.variance(point.eta))[:, None], mode="r")  # type: ignore[assignment]
    errors = np.linalg.norm(solve_triangular(R, to_user.T, trans="T"), axis=0).reshape(
        weights.shape
    )
    if isinstance(J.family, Gaussian):  # sigma is estimated too, from the residuals
        errors, law = errors * np.sqrt(2 * m * point.loss / (m - n)), stats.t(m - n)
    with np.errstate(divide="ignore", invalid="ignore"):
        statistics = weights / errors
    reach = law.ppf(0.975) * errors
    return Inference(
        weights,
        errors,
        statistics,
        2 * law.sf(np.abs(statistics)),
        weights - reach,
        weights + reach,
    )


def without_aliased(problem: Problem, weights: Array) -> tuple[list[int], Inference]:
    """The same fit on as many columns as are independent, as R gives it; and those columns.

    A weight that the data determines is the same here, and so is its standard error.
    """
    X, J = problem.raw_design, problem.objective
    dropped = aliased(problem.null_space)
    kept = [j for j in range(X.shape[1]) if j not in dropped]
    smaller = Problem(J.family, X[:, kept[1:]], J.y, [problem.names[j - 1] for j in kept[1:]])
    theta = np.linalg.lstsq(smaller.objective.X, X @ weights)[0]
    return kept, infer(smaller, smaller.scaling.to_user @ theta)
