"""The function that a generalized linear model minimizes, with its derivatives."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from .arrays import EPSILON, Array, Indices
from .families import Family
from .lazy import lazy


@dataclass(frozen=True, eq=False)
class Objective:
    """J(theta) = mean of -log p(y | eta = theta^T x), plus (lambda / 2) |w|^2.

    theta has one row per column of X. It is a vector, or for softmax one column per class.
    """

    family: Family
    X: Array
    y: Array
    l2: float = 0.0
    #: Whether the first column of X is the leading 1, whose weight is not penalized.
    intercept: bool = True

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of theta."""
        return (self.X.shape[1], *self.y.shape[1:])

    @lazy
    def penalty(self) -> Array:
        """lambda for each weight."""
        penalty = np.full(self.shape, float(self.l2))
        penalty[: self.intercept] = 0
        return penalty

    def at(self, theta: Array) -> "Point":
        """The place theta on this landscape."""
        return Point(self, theta)

    def on_rows(self, rows: Indices) -> "Objective":
        """The same objective on some of the rows."""
        return replace(self, X=self.X[rows], y=self.y[rows])

    @lazy
    def curvatures(self) -> Array:
        """The eigenvalues, rising, of a matrix that bounds the Hessian.

        For least squares that matrix is the Hessian itself.
        """
        bound = weighted_gram(self.X, self.family.steepest(self.y))
        penalty = self.penalty.reshape(len(bound), -1)[:, 0]
        return np.linalg.eigvalsh(bound + np.diag(penalty))

    @property
    def smoothness(self) -> float:
        """L, the largest curvature. Gradient descent is safe at rates below 2 / L."""
        return float(self.curvatures[-1]) or 1.0


@dataclass(frozen=True, eq=False)
class Point:
    """One theta, with the loss and its derivatives there. Each is computed at most once."""

    objective: Objective
    theta: Array

    @lazy
    def eta(self) -> Array:
        """eta = theta^T x, for every row."""
        return self.objective.X @ self.theta

    @lazy
    def loss(self) -> float:
        """J(theta)."""
        J = self.objective
        misfit = J.family.loss(self.eta, J.y).sum() / len(J.y)
        return float(misfit + np.vdot(self.theta, J.penalty * self.theta) / 2)

    @lazy
    def gradient(self) -> Array:
        """X^T (h - y) / m + lambda w, where h = a'(eta): one formula for every family."""
        J = self.objective
        return J.X.T @ (J.family.mean(self.eta) - J.y) / len(J.y) + J.penalty * self.theta

    @lazy
    def hessian(self) -> Array:
        """X^T diag(a''(eta)) X / m + lambda I, for the weights in `theta.ravel()` order."""
        J = self.objective
        if self.theta.ndim == 1:
            return weighted_gram(J.X, J.family.variance(self.eta)) + np.diag(J.penalty)
        # One block for each pair of classes. Forming a'' whole would take m K^2 numbers.
        n, K = J.shape
        phi, blocks = J.family.mean(self.eta), np.empty((n, K, n, K))
        for k, j in combinations_with_replacement(range(K), 2):
            covariance = phi[:, k] * ((k == j) - phi[:, j])
            blocks[:, k, :, j] = blocks[:, j, :, k] = weighted_gram(J.X, covariance)
        return blocks.reshape(n * K, n * K) + np.diag(J.penalty.ravel())

    @lazy
    def newton_step(self) -> Array:
        """H^-1 times the gradient. Where H is singular, directions without curvature stay put."""
        # Scaling H to a unit diagonal keeps a column's units from deciding what counts as flat.
        scale = np.sqrt(np.diag(self.hessian))
        scale[scale == 0] = 1
        curvature, axes = np.linalg.eigh(self.hessian / scale / scale[:, None])
        curved = curvature > 8 * EPSILON * len(scale) * curvature[-1]
        slope = axes[:, curved].T @ (self.gradient.ravel() / scale)
        step = (axes[:, curved] @ (slope / curvature[curved]) / scale).reshape(self.theta.shape)
        # Softmax ignores a shift common to all classes: keep the weights summing to zero.
        return step - step.mean(axis=1, keepdims=True) if step.ndim == 2 else step


def weighted_gram(X: Array, weights: Array) -> Array:
    """X^T diag(weights) X / m."""
    return (X.T * weights) @ X / len(X)
