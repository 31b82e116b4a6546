"""Gradient descent in jumps of many steps, for the pictures during a drag.

On a quadratic with Hessian H, each step multiplies the gradient by I - alpha H. Along the axes of
H that is a number, so any count of steps has a closed form. For least squares this is exact. For
other losses, each jump uses the quadratic approximation at its start, and the error of the path is
less than a pixel.
"""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.minimize import converged_gradient, minimize
from algorithms.glm.objective import Point
from algorithms.glm.problem import Fit, Problem
from algorithms.glm.rules.gradient_descent import GradientDescent
from algorithms.glm.solvers import Solver
from algorithms.glm.trace import Trace

#: The curvature changes fastest at the start, so the first steps are taken one by one.
PLAIN_STEPS = 64
#: A jump is shortened if its error exceeds this fraction of the distance from the start.
MOST_ERROR = 2e-3
#: Beyond these, the plain run is as fast.
MOST_WEIGHTS, MOST_JUMPS = 30, 60


def fit_by_jumps(problem: Problem, solver: Solver, start: Array | None) -> Fit | None:
    """Return nearly the fit of `problem.fit`, without findings, or None if jumps cannot give it."""
    J = problem.objective
    if type(solver.rule) is not GradientDescent or J.y.ndim > 1 or J.shape[0] > MOST_WEIGHTS:
        return None
    rule, origin = solver.rule.tuned_to(J), J.at(np.zeros(J.shape) if start is None else start)
    steps = min(PLAIN_STEPS, solver.step_limit)
    trace, _before, point = minimize(origin, rule, steps, solver.tolerance, solver.most_growth)
    if trace.stop == "diverged":
        return None
    if trace.stop == "step_limit" and steps < solver.step_limit:
        small_gradient = converged_gradient(origin, solver.tolerance)
        longer = finish_by_jumps(
            trace, point, rule.learning_rate, solver.step_limit, small_gradient
        )
        if not longer:
            return None
        trace = longer
    return Fit(trace, rule, problem.scaling.to_user @ trace.theta[-1], [])


@np.errstate(all="ignore")
def finish_by_jumps(
    trace: Trace, point: Point, rate: float, max_steps: int, small_gradient: float
) -> Trace | None:
    """Return the trace of the whole run, given its first steps and the point where they ended."""
    thetas, losses = [trace.theta], [trace.loss]
    gradients = [trace.gradient[1:], point.gradient[None]]
    left, count = max_steps - trace.n_steps, PLAIN_STEPS
    for _jump in range(MOST_JUMPS):
        if not (found := jump(point, rate, min(count, left))):
            return None
        theta, loss, gradient, error = found
        allowed = MOST_ERROR * np.linalg.norm(point.theta - trace.theta[0])
        # The error grows with the cube of the count. Aim at 0.8 of the count that it allows, but
        # change the count by a factor of 0.1 to 30. An error of NaN gives 0.1.
        factor = np.fmin(np.fmax(0.8 * (allowed / error) ** (1 / 3), 0.1), 30)
        count = max(int(len(theta) * factor), 1)
        if not error <= allowed:
            continue
        is_small = np.linalg.norm(gradient, axis=1) <= small_gradient
        end = int(is_small.argmax()) + 1 if is_small.any() else len(theta)
        thetas.append(theta[:end])
        losses.append(loss[:end])
        gradients.append(gradient[:end])
        point, left = point.objective.at(theta[end - 1]), left - end
        if is_small.any() or not left:
            whole = build_trace(np.vstack(thetas), np.hstack(losses), np.vstack(gradients), rate)
            return replace(whole, stop="converged") if is_small.any() else whole
    return None


def jump(point: Point, rate: float, count: int) -> tuple[Array, Array, Array, np.floating] | None:
    """Return theta, the loss and the gradient after each step, and the error of the quadratic.

    Return None if the steps would grow, because errors would then grow too.
    """
    curvature, axes = np.linalg.eigh(point.hessian)
    if not rate * curvature[-1] < 2:
        return None
    # Along an axis of curvature c, the gradient after t steps is g_t = (1 - alpha c)^t g_0.
    first = point.gradient @ axes
    gradients = first * np.cumprod(np.tile(1 - rate * curvature, (count, 1)), axis=0)
    moves = -rate * np.cumsum(np.vstack([first, gradients[:-1]]), axis=0)
    end = point.objective.at(point.theta + axes @ moves[-1])
    from_end = moves - moves[-1]  # Measured from the end, a tiny loss keeps its digits.
    losses = end.loss + from_end @ gradients[-1] + from_end**2 @ curvature / 2
    # The last gradient is wrong by e, which grew like t^2. How far is theta wrong? Along a flat
    # axis the errors of all steps add up, to alpha e count / 3. Along a steep axis theta is near
    # the minimum, and an error of e moves the minimum by e / c. One formula gives both. The path
    # is corrected by that much, and the size of the correction is returned as the error.
    gradient_error = end.gradient @ axes - gradients[-1]
    correction = -rate * gradient_error / (3 / count + rate * curvature)
    moves += (np.arange(1, count + 1)[:, None] / count) ** 3 * correction
    return point.theta + moves @ axes.T, losses, gradients @ axes.T, np.linalg.norm(correction)


def build_trace(theta: Array, loss: Array, gradient: Array, rate: float) -> Trace:
    """Return the trace of a run that used all its steps, from its values at each step."""
    steps = np.arange(len(theta))
    before, norms = np.maximum(steps - 1, 0), np.linalg.norm(gradient, axis=1)
    rates = rate * (steps > 0)
    return Trace("step_limit", loss, norms, steps, theta, theta[before], gradient[before], rates)
