"""The one loop that runs every update rule on every objective."""

from math import isfinite
from typing import NamedTuple

import numpy as np

from algorithms.arrays import EPSILON
from algorithms.findings import Refusal

from .objective import Point
from .trace import Recorder, Stop, Trace
from .updates import UpdateRule

#: A loss this many times its first value has exploded.
EXPLOSION = 1e8
#: So has one that ends above its first value, after rising this many steps in a row.
STEADY_RISE = 8


class Run(NamedTuple):
    """A trace with its last two points, which still hold all that was computed at them."""

    trace: Trace
    before: Point
    end: Point


@np.errstate(all="ignore")  # overflow is an outcome here, which the loop names
def minimize(
    start: Point, rule: UpdateRule, max_steps: int, tol: float, explosion: float = EXPLOSION
) -> Run:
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
    ceiling = explosion * max(start.loss, zero.loss)

    before = here = start
    for t in range(max_steps):
        if here.slope <= flat:
            break
        move = rule.move(here, before.theta, t)
        if not isfinite(move.to.loss + move.to.slope):
            return Run(record.finish("diverged"), before, here)
        record.add(here.theta, move)
        before, here = here, move.to
        if here.loss > ceiling:
            return Run(record.finish("diverged"), before, here)

    if here.slope <= flat:
        return Run(record.finish("converged"), before, here)
    still_rising = (np.diff(record.loss[-STEADY_RISE - 1 :]) >= 0).all()
    stop: Stop = "diverged" if still_rising and here.loss > start.loss else "step_limit"
    return Run(record.finish(stop), before, here)


def rounding_noise(point: Point) -> float:
    """A gradient this small is zero to the computer. It lets a run that starts at its goal end."""
    J = point.objective
    return 4 * EPSILON * float(np.linalg.norm(J.X) * (np.linalg.norm(J.y) + 1e-150)) / len(J.y)
