"""Newton's method: jump to the bottom of the quadratic that matches J here."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import EPSILON, Array

from .objective import Point
from .updates import Move, UpdateRule


@dataclass(frozen=True)
class Newton(UpdateRule):
    """theta <- theta - H^-1 grad J(theta)."""

    is_cheap = False
    damped: bool = True

    def move(self, here: Point, previous: Array, t: int) -> Move:
        step = solve(here.hessian, here.gradient)
        full = Move(here.objective.at(here.theta - step), here.gradient, rate=1.0)
        return damp(full, here, step) if self.damped else full


def damp(move: Move, here: Point, step: Array) -> Move:
    """Far from the optimum a full step can overshoot. Halve it until the loss does not rise."""
    acceptable = here.loss * (1 + 8 * EPSILON)  # a rise within rounding is no rise
    while not move.to.loss <= acceptable and move.rate > 0:
        rate = move.rate / 2
        move = Move(here.objective.at(here.theta - rate * step), here.gradient, rate)
    return move


def solve(H: Array, gradient: Array) -> Array:
    """H^-1 times the gradient: along each axis of H, the slope over the curvature."""
    scale = diagonal_scale(H)
    curvature, axes = curved_axes(H / scale / scale[:, None])
    slope = axes.T @ (gradient.ravel() / scale)
    return centered((axes @ (slope / curvature) / scale).reshape(gradient.shape))


def diagonal_scale(H: Array) -> Array:
    """What gives H a unit diagonal, so that a column's units do not decide what counts as flat."""
    scale = np.sqrt(np.diag(H))
    return np.where(scale > 0, scale, 1)


def curved_axes(H: Array) -> tuple[Array, Array]:
    """H's eigenvalues and eigenvectors, as many as its rank. Along the flat rest, theta stays."""
    curvature, axes = np.linalg.eigh(H)
    curved = curvature > 8 * EPSILON * len(H) * curvature[-1]
    return curvature[curved], axes[:, curved]


def centered(step: Array) -> Array:
    """Softmax ignores a shift common to all classes: keep its weights summing to zero."""
    return step - step.mean(axis=1, keepdims=True) if step.ndim == 2 else step
