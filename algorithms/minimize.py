"""The one loop that runs every update rule on every objective."""

from math import isfinite

import numpy as np

from .arrays import EPSILON
from .findings import Refusal
from .objective import Point
from .trace import Recorder, Trace
from .updates import UpdateRule

#: A loss this many times its first value has exploded.
EXPLOSION = 1e8
#: So has one that ends above its first value, after rising this many steps in a row.
STEADY_RISE = 8


@np.errstate(all="ignore")  # overflow is an outcome here, which the loop names
def minimize(start: Point, rule: UpdateRule, max_steps: int, tol: float) -> Trace:
    """Follow `rule` until the gradient falls to `tol` of its first size, or the run fails."""
    if not isfinite(start.loss + start.slope):
        raise Refusal(
            "overflow",
            "The loss at the start is too large to compute. "
            "Start nearer to zero, or give the data smaller units.",
        )
    record = Recorder(start, max_steps)
    flat = max(tol * start.slope, rounding_noise(start))
    zero = start.objective.at(0 * start.theta) if start.theta.any() else start
    ceiling = EXPLOSION * max(start.loss, zero.loss)

    here, previous = start, start.theta
    for t in range(max_steps):
        if here.slope <= flat:
            break
        move = rule.move(here, previous, t)
        if not isfinite(move.to.loss + move.to.slope):
            return record.finish("diverged")
        record.add(here.theta, move)
        here, previous = move.to, here.theta
        if here.loss > ceiling:
            return record.finish("diverged")

    if here.slope <= flat:
        return record.finish("converged")
    still_rising = (np.diff(record.loss[-STEADY_RISE - 1 :]) >= 0).all()
    return record.finish("diverged" if still_rising and here.loss > start.loss else "step_limit")


def rounding_noise(point: Point) -> float:
    """A gradient this small is zero to the computer. It lets a run that starts at its goal end."""
    J = point.objective
    return 4 * EPSILON * float(np.linalg.norm(J.X) * (np.linalg.norm(J.y) + 1e-150)) / len(J.y)
