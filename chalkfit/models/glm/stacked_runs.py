"""Take the steps of several runners together, for the pictures of a race during a drag.

Batch descent, stochastic descent and momentum are all cases of one general rule:

    theta <- theta - alpha_t * (the gradient on the rows of step t) + beta * (theta - previous)

On few rows, each call of NumPy costs more than its arithmetic. So here one call serves all runners.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.families import Gaussian
from algorithms.glm.minimize import converged_gradient
from algorithms.glm.objective import Objective, Point
from algorithms.glm.problem import Fit, Problem
from algorithms.glm.rules.gradient_descent import GradientDescent
from algorithms.glm.rules.momentum import Momentum
from algorithms.glm.rules.stochastic_descent import StochasticDescent, batch_curvature
from algorithms.glm.solvers import Solver
from algorithms.glm.speedup import losses_and_gradient_norms
from algorithms.glm.trace import Trace
from algorithms.glm.update_rule import UpdateRule

#: Beyond this many steps times rows, the arrays take too much memory.
MOST_STEPS_TIMES_ROWS = 400_000
#: After each group of this many steps, check whether all runners have ended.
GROUP = 100


class Coefficients(NamedTuple):
    """The numbers that make the general rule equal to one runner's update rule."""

    #: alpha, for each step.
    rates: Array
    #: How much each row counts in the gradient, indexed [step, row].
    row_shares: Array
    momentum: float


def fit_together(
    problem: Problem, solvers: Sequence[Solver], start: Array | None
) -> list[Fit | None]:
    """Return each `problem.fit` without its findings, or None where the plain run is needed."""
    J, steps = problem.objective, max(solver.step_limit for solver in solvers)
    fits: list[Fit | None] = [None] * len(solvers)
    can_be_stacked = J.y.ndim == 1 and J.row_weights is None and not problem.separation
    if not can_be_stacked or not 0 < steps * len(J.y) <= MOST_STEPS_TIMES_ROWS:
        return fits
    rules = {i: solver.rule.tuned_to(J) for i, solver in enumerate(solvers) if solver.rule}
    runners = {i: runner for i, rule in rules.items() if (runner := coefficients(rule, J, steps))}
    if not runners:
        return fits
    origin = J.at(np.zeros(J.shape) if start is None else start)
    thetas, gradients = take_steps(origin, [*runners.values()], [solvers[i] for i in runners])
    for k, (i, runner) in enumerate(runners.items()):
        if trace := trace_of(origin, thetas[:, k], gradients[:, k], runner.rates, solvers[i]):
            fits[i] = Fit(trace, rules[i], problem.scaling.to_user @ trace.theta[-1], [])
    return fits


def coefficients(rule: UpdateRule, J: Objective, steps: int) -> Coefficients | None:
    """Return a tuned rule in the form of the general rule, or None if it has no such form."""
    m = len(J.y)
    all_rows = np.broadcast_to(1 / m, (steps, m))
    if type(rule) is GradientDescent:
        runner, size = Coefficients(np.full(steps, rule.learning_rate), all_rows, 0), m
    elif type(rule) is Momentum:
        runner = Coefficients(np.full(steps, rule.learning_rate), all_rows, rule.momentum)
        size = m
    elif type(rule) is StochasticDescent:
        rates, size = rule.learning_rate / (1 + rule.decay * np.arange(steps)), rule.batch_size
        runner = Coefficients(rates, batch_shares(size, rule.random_state, m, steps), 0)
    else:
        return None
    # Except for least squares, a high rate lets a difference in rounding grow into another path.
    is_stable = isinstance(J.family, Gaussian) or runner.rates[0] * batch_curvature(J, size) < 2
    return runner if is_stable else None


@lru_cache(maxsize=2)
def batch_shares(batch_size: int, seed: int, m: int, steps: int) -> Array:
    """Return 1 over the batch's size for the rows of each step's batch, and 0 for the others."""
    rule = StochasticDescent(batch_size=batch_size, random_state=seed)
    shares = np.zeros((steps, m))
    for t in range(steps):
        rows = rule.rows(m, t)
        shares[t, rows] = 1 / len(rows)
    return shares


@np.errstate(all="ignore")
def take_steps(
    start: Point, runners: Sequence[Coefficients], solvers: Sequence[Solver]
) -> tuple[Array, Array]:
    """Return theta after each step and the gradient that led there, indexed [step, runner]."""
    J = start.objective
    rates = np.stack([runner.rates for runner in runners], axis=1)[..., None]
    row_shares = np.stack([runner.row_shares for runner in runners], axis=1)
    momentum = np.array([[runner.momentum] for runner in runners])
    theta = previous = np.tile(start.theta, (len(runners), 1))
    thetas, gradients = [], []
    for rate, shares in zip(rates, row_shares, strict=True):
        gradient = (shares * (J.family.mean(theta.dot(J.X.T)) - J.y)).dot(J.X)
        if J.l2:
            gradient += J.penalty * theta
        theta, previous = theta - rate * gradient + momentum * (theta - previous), theta
        thetas.append(theta)
        gradients.append(gradient)
        if len(thetas) % GROUP == 0 and all_have_ended(start, theta, solvers):
            break
    return np.array(thetas), np.array(gradients)


def all_have_ended(start: Point, thetas: Array, solvers: Sequence[Solver]) -> bool:
    """Return whether each runner has converged or diverged, by more than rounding could decide."""
    losses, norms = losses_and_gradient_norms(start.objective, thetas)
    return all(
        norm < converged_gradient(start, solver.tolerance) / 2
        or not loss < 2 * solver.most_growth * start.loss
        for loss, norm, solver in zip(losses, norms, solvers, strict=True)
    )


@np.errstate(all="ignore")
def trace_of(
    start: Point, theta: Array, gradient: Array, rates: Array, solver: Solver
) -> Trace | None:
    """Return one runner's trace up to where it stops, or None if it may have diverged."""
    theta = np.vstack([start.theta, theta[: solver.step_limit]])
    loss, norm = losses_and_gradient_norms(start.objective, theta)
    is_small = norm <= converged_gradient(start, solver.tolerance)
    steps = np.arange(is_small.argmax() + 1 if is_small.any() else len(theta))
    loss, last = loss[steps], steps[-1]
    # This refuses more runs than `minimize` calls diverged, so that only `minimize` decides that.
    if not (loss[-1] <= loss[0] and loss.max() < solver.most_growth * loss[0]):
        return None
    return Trace(
        stop="converged" if is_small.any() else "step_limit",
        loss=loss,
        gradient_norm=norm[steps],
        steps=steps,
        theta=theta[steps],
        previous=theta[np.maximum(steps - 1, 0)],
        gradient=np.vstack([start.gradient, gradient[:last]]),
        rate=np.r_[0, rates[:last]],
    )
