"""Standard errors of maximum-likelihood weights: the inverse of the information m H."""

from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.linalg import solve_triangular

from algorithms.arrays import Array
from algorithms.diagnostics.collinearity import aliased

from .families import Gaussian, Poisson
from .problem import Problem

#: Counts that vary this many times as much as Poisson's, and not by chance, are overdispersed.
OVERDISPERSED = 1.5


class Inference(NamedTuple):
    """One entry per weight, in the user's units. Softmax has one column per class but the first."""

    weights: Array
    errors: Array
    #: t for least squares and for overdispersed counts, and Wald's z otherwise.
    statistics: Array
    p_values: Array
    #: The ends of the 95% interval.
    low: Array
    high: Array


def overdispersion(problem: Problem, weights: Array) -> float | None:
    """Pearson's estimate of Var(y) / E(y) for a Poisson fit, if it is clearly above 1."""
    J = problem.objective
    freedom = len(J.y) - J.X.shape[1] + len(problem.null_space)
    if not isinstance(J.family, Poisson) or freedom < 1:
        return None
    mean = np.maximum(J.family.mean(J.X @ (problem.scaling.from_user @ weights)), 1e-300)
    pearson = float(((J.y - mean) ** 2 / mean).sum())
    is_clear = pearson > max(OVERDISPERSED * freedom, stats.chi2(freedom).ppf(0.95))
    return pearson / freedom if is_clear else None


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
    elif dispersion := overdispersion(problem, weights):  # quasi-Poisson, as in R
        errors, law = errors * np.sqrt(dispersion), stats.t(m - n)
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
    features = kept[problem.intercept :]
    names = [problem.names[j - problem.intercept] for j in features]
    smaller = Problem(J.family, X[:, features], J.y, names, intercept=problem.intercept)
    theta = np.linalg.lstsq(smaller.objective.X, X @ weights)[0]
    return kept, infer(smaller, smaller.scaling.to_user @ theta)
