"""Standard errors of maximum-likelihood weights: the inverse of the information m H."""

from typing import Any, NamedTuple

import numpy as np
import scipy

from algorithms.arrays import Array
from algorithms.diagnostics.collinearity import aliased

from .families import Gaussian, Poisson
from .objective import Point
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
    pearson = float(problem.mean_weight * J.weighted((J.y - mean) ** 2 / mean).sum())
    is_clear = pearson > max(OVERDISPERSED * freedom, scipy.stats.chi2(freedom).ppf(0.95))
    return pearson / freedom if is_clear else None


class Uncertainty(NamedTuple):
    """The covariance of the weights in the user's units, which is `root.T @ root`."""

    root: Array
    #: The distribution of a weight's error, in units of its standard error.
    distribution: Any

    def errors(self, gradients: Array) -> Array:
        """Return the standard error of functions of the weights, given a gradient in each row."""
        return np.linalg.norm(gradients @ self.root.T, axis=-1)


def uncertainty(problem: Problem, weights: Array, groups: Array | None = None) -> Uncertainty:
    """Valid at an unpenalized, unique optimum, with more rows than weights.

    A row weight counts as an exposure. With `groups`, the errors are clustered: rows of one group
    may depend on each other. The covariance is then c (m H)^-1 S^T S (m H)^-1, where S has each
    group's summed score, and c = G / (G - 1) (m - 1) / (m - n) corrects for a small sample.
    """
    J, to_user = problem.objective, problem.scaling.to_user
    point, (m, n) = J.at(problem.scaling.from_user @ weights), J.X.shape
    sizes = problem.mean_weight * J.weighted(np.ones(m))
    R, residuals = information_root(point, sizes), J.y - J.family.mean(point.eta)
    if weights.ndim == 2:  # Softmax is measured against its first class, which is left out.
        to_user, residuals = np.kron(to_user, np.eye(weights.shape[1] - 1)), residuals[:, 1:]
    root, is_gaussian = (
        scipy.linalg.solve_triangular(R, to_user.T, trans="T"),
        isinstance(J.family, Gaussian),
    )
    if groups is not None:
        S = group_scores(J.X, sizes[:, None] * residuals.reshape(m, -1), groups)
        G = len(S)
        correction = G / (G - 1) * (m - 1) / (m - len(R))
        root = np.sqrt(correction) * scipy.linalg.solve_triangular(R, S.T, trans="T").T @ root
        return Uncertainty(root, scipy.stats.t(G - 1) if is_gaussian else scipy.stats.norm())
    # For least squares and for quasi-Poisson, the variance is estimated from the residuals.
    variance = 2 * m * point.loss / (m - n) if is_gaussian else overdispersion(problem, weights)
    if variance is None:
        return Uncertainty(root, scipy.stats.norm())
    return Uncertainty(np.sqrt(variance) * root, scipy.stats.t(m - n))


def information_root(point: Point, sizes: Array) -> Array:
    """Return the triangular R with R^T R = m H. `sizes` are the rows' weights."""
    J, (m, n) = point.objective, point.objective.X.shape
    if point.theta.ndim == 1:  # QR does not square the condition number, as forming H would.
        weighted = J.X * np.sqrt(sizes * J.family.variance(point.eta))[:, None]
        return np.asarray(np.linalg.qr(weighted, mode="r"))
    K = point.theta.shape[1]
    information = m * point.hessian.reshape(n, K, n, K)[:, 1:, :, 1:].reshape(n * (K - 1), -1)
    return np.linalg.cholesky(information).T


def group_scores(X: Array, residuals: Array, groups: Array) -> Array:
    """Return the sum of x (y - h) over each group's rows, in the order of `theta.ravel()`."""
    index = np.unique(groups, return_inverse=True)[1]
    sums = [np.bincount(index, x * errors) for x in X.T for errors in residuals.T]
    return np.column_stack(sums)


def infer(problem: Problem, weights: Array, groups: Array | None = None) -> Inference:
    """Return each weight's error, test and interval. See `uncertainty` for when they are valid."""
    root, distribution = uncertainty(problem, weights, groups)
    if weights.ndim == 2:
        weights = weights[:, 1:] - weights[:, :1]
    errors = np.linalg.norm(root, axis=0).reshape(weights.shape)
    with np.errstate(divide="ignore", invalid="ignore"):
        statistics = weights / errors
    half_width = distribution.ppf(0.975) * errors
    return Inference(
        weights,
        errors,
        statistics,
        2 * distribution.sf(np.abs(statistics)),
        weights - half_width,
        weights + half_width,
    )


def without_aliased(
    problem: Problem, weights: Array, groups: Array | None = None
) -> tuple[list[int], Inference]:
    """The same fit on as many columns as are independent, as R gives it; and those columns.

    A weight that the data determines is the same here, and so is its standard error.
    """
    X, J = problem.raw_design, problem.objective
    dropped = aliased(problem.null_space)
    kept = [j for j in range(X.shape[1]) if j not in dropped]
    features = kept[problem.intercept :]
    names = [problem.names[j - problem.intercept] for j in features]
    sizes = None if J.row_weights is None else problem.mean_weight * J.row_weights
    smaller = Problem(
        J.family, X[:, features], J.y, names, intercept=problem.intercept, row_weights=sizes
    )
    theta = np.linalg.lstsq(smaller.objective.X, X @ weights)[0]
    return kept, infer(smaller, smaller.scaling.to_user @ theta, groups)
