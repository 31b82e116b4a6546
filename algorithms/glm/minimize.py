"""The one loop that runs every update rule on every objective."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import isfinite
from typing import NamedTuple

import numpy as np

from algorithms.arrays import EPSILON
from algorithms.findings import Refusal

from .objective import Point
from .speedup import in_groups
from .trace import Recorder, Stop, Trace
from .update_rule import Move, UpdateRule

#: A run has diverged if its loss grows by this factor.
MOST_GROWTH = 1e8
#: It has also diverged if it ends above its first loss, after rising this many steps in a row.
STEADY_RISE = 8


def steps(point: Point, rule: UpdateRule) -> Iterator[Move]:
    """Yield one step of the rule after another, without end."""
    state = rule.first_state(point)
    while True:
        move, state = rule.step(point, state)
        point = move.to
        yield move


class Run(NamedTuple):
    """A trace with its last two points, which keep all that was computed at them."""

    trace: Trace
    before: Point
    end: Point


@np.errstate(all="ignore")  # an overflow is reported as divergence
def minimize(
    start: Point,
    rule: UpdateRule,
    max_steps: int,
    tol: float,
    most_growth: float = MOST_GROWTH,
    on_progress: Callable[[float], object] = float,
) -> Run:
    """Record steps until the gradient is `tol` times its first length, or until the run fails.

    `on_progress` is called with the share of `max_steps` that has been used.
    """
    if not isfinite(start.loss + start.gradient_norm):
        raise Refusal(
            "overflow",
            "The loss at the start is too large to compute. "
            "Start nearer to zero, or give the data smaller units.",
        )
    zero = start.objective.at(0 * start.theta) if start.theta.any() else start
    largest_loss = most_growth * max(start.loss, zero.loss)
    small_gradient = converged_gradient(start, tol)

    recorder = Recorder(start, max_steps)

    def stopped(reason: Stop) -> Run:
        return Run(recorder.finish(reason), recorder.before, recorder.end)

    if start.gradient_norm <= small_gradient:
        return stopped("converged")
    moves = islice(steps(start, rule), max_steps)
    for group in in_groups(moves, start.objective, rule):
        on_progress(recorder.n_steps / max_steps)
        for move in group:
            point = move.to
            if not isfinite(point.loss + point.gradient_norm):
                return stopped("diverged")
            recorder.add(move)
            if point.loss > largest_loss:
                return stopped("diverged")
            if point.gradient_norm <= small_gradient:
                return stopped("converged")
    is_rising = (np.diff(recorder.loss[-STEADY_RISE - 1 :]) >= 0).all()
    return stopped("diverged" if is_rising and recorder.end.loss > start.loss else "step_limit")


def converged_gradient(start: Point, tol: float) -> float:
    """Return the length of the gradient at which a run from `start` has converged."""
    return max(tol * start.gradient_norm, rounding_noise(start))


def rounding_noise(point: Point) -> float:
    """Return the length below which a gradient is only rounding error."""
    J = point.objective
    return 4 * EPSILON * float(np.linalg.norm(J.X) * (np.linalg.norm(J.y) + 1e-150)) / len(J.y)
