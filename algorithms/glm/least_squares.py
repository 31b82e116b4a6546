"""Least squares, solved rather than searched for.

The textbook's theta = (X^T X)^-1 X^T y is right, but forming X^T X squares the condition
number and can lose every digit. With X = QR the same equations read R theta = Q^T y. QR costs
more, so many rows of nearly independent columns still take the textbook's way.
"""

import math

import numpy as np
from scipy.linalg import qr, solve_triangular

from algorithms.arrays import Array
from algorithms.diagnostics.collinearity import gram_condition

from .objective import Point
from .rules.newton import solve

#: Refinement costs several fits. It is spent on ill-conditioned problems, and on small ones.
WELL_CONDITIONED = 1e3
SMALL = 10_000
REFINEMENTS = 2


def is_well_conditioned(H: Array) -> bool:
    """Whether X^T X is so well conditioned that forming it does no harm."""
    return gram_condition(H) < WELL_CONDITIONED**2


def by_normal_equations(origin: Point) -> Array:
    """X^T X theta = X^T y is one Newton step from zero. A second wins back the digits it lost."""
    H, J = origin.hessian, origin.objective
    theta = -solve(H, origin.gradient)
    return theta - solve(H, J.at(theta).gradient)


def least_squares(X: Array, y: Array, refine: bool = True) -> Array:
    """The theta that minimizes |X theta - y|, for X with independent columns."""
    scale = column_scale(X)
    m, n = X.shape
    augmented = np.empty((m, n + 1), order="F")
    np.divide(X, scale, out=augmented[:, :n])
    augmented[:, n] = y
    # The last column of this triangle is Q^T y, so Q itself is not needed.
    triangle = qr(augmented, mode="raw", overwrite_a=True, check_finite=False)[1]
    R = triangle[:n, :n]
    theta = solve_triangular(R, triangle[:n, n])
    if refine and (X.size <= SMALL or np.linalg.cond(R) > WELL_CONDITIONED):
        theta = refined(X / scale, y, theta)
    return theta / scale


def column_scale(X: Array) -> Array:
    """A power of two near each column's length: dividing by it rounds nothing."""
    return 2.0 ** np.frexp(np.sqrt(np.einsum("ij,ij->j", X, X)))[1]


def refined(A: Array, y: Array, theta: Array) -> Array:
    """Björck's refinement: correct theta and the residual r together.

    They must satisfy r + A theta = y and A^T r = 0. Measure exactly by how much they fail to,
    and solve the same two equations for the correction.
    """
    Q, R = qr(A, mode="economic")
    r = y - A @ theta
    for _ in range(REFINEMENTS):
        first = exact_product(np.column_stack([y, r, A]), np.r_[1, -1, -theta])
        second = exact_product(A.T, -r)
        inside = Q.T @ first - solve_triangular(R, second, trans="T")
        theta = theta + solve_triangular(R, inside)
        r = r + first - Q @ inside
    return theta


def exact_product(A: Array, x: Array) -> Array:
    """A @ x with a single rounding. Halves of 26 bits multiply exactly, and fsum adds exactly."""
    (a, b), (c, d) = halves(A), halves(x)
    rounded = A * x
    lost = ((a * c - rounded) + a * d + b * c) + b * d
    return np.array([math.fsum(row.tolist()) for row in np.hstack([rounded, lost])])


def halves(x: Array) -> tuple[Array, Array]:
    """Veltkamp's split of each number into its high and low bits."""
    shifted = x * (2**27 + 1)
    high = shifted - (shifted - x)
    return high, x - high
