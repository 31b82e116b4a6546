"""The one loop that runs every update rule on every objective."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from math import isfinite
from typing import NamedTuple

import numpy as np

from algorithms.arrays import EPSILON
from algorithms.findings import Refusal

from .objective import Point
from .trace import Recorder, Stop, Trace
from .updates import Move, UpdateRule

#: A loss this many times its first value has exploded.
EXPLOSION = 1e8
#: So has one that ends above its first value, after rising this many steps in a row.
STEADY_RISE = 8
#: On few rows, calling NumPy costs more than its arithmetic. So cheap steps are taken this many at
#: a time, and measured together. Any that went past the end of the run are dropped.
STRIDE, FEW_ROWS = 64, 400


class Run(NamedTuple):
    """A trace with its last two points, which still hold all that was computed at them."""

    trace: Trace
    before: Point
    end: Point


def walk(start: Point, rule: UpdateRule) -> Iterator[Move]:
    """Every optimizer is this: take a step, and from there the next."""
    before = here = start
    for t in count():
        yield (move := rule.move(here, before.theta, t))
        before, here = here, move.to


@np.errstate(all="ignore")  # overflow is an outcome here, which the loop names
def minimize(
    start: Point,
    rule: UpdateRule,
    max_steps: int,
    tol: float,
    explosion: float = EXPLOSION,
    watch: Callable[[float], object] = float,
) -> Run:
    """Walk until the gradient falls to `tol` of its first size, or the run fails.

    `watch` is told from time to time which share of the steps has been used.
    """
    if not isfinite(start.loss + start.slope):
        raise Refusal(
            "overflow",
            "The loss at the start is too large to compute. "
            "Start nearer to zero, or give the data smaller units.",
        )
    J, record, moves = start.objective, Recorder(start, max_steps), walk(start, rule)
    flat = max(tol * start.slope, rounding_noise(start))
    ceiling = explosion * max(
        start.loss, (J.at(0 * start.theta) if start.theta.any() else start).loss
    )
    stride = STRIDE if rule.is_cheap and J.y.size <= FEW_ROWS else 1

    stop: Stop | None = "converged" if start.slope <= flat else None
    while not stop and record.n_steps < max_steps:
        watch(record.n_steps / max_steps)
        stretch = list(islice(moves, min(stride, max_steps - record.n_steps)))
        loss, slope = J.measure([move.to for move in stretch])
        taken, stop = ending(loss, slope, ceiling, flat)
        record.add(stretch[:taken], loss[:taken], slope[:taken])
    if not stop:
        still_rising = (np.diff(record.loss[-STEADY_RISE - 1 :]) >= 0).all()
        stop = "diverged" if still_rising and record.loss[-1] > start.loss else "step_limit"
    return Run(record.finish(stop), record.before, record.end)


def ending(
    loss: list[float], slope: list[float], ceiling: float, flat: float
) -> tuple[int, Stop | None]:
    """How many of these steps belong to the run, and why it ends there if it does."""
    for i, (height, steepness) in enumerate(zip(loss, slope, strict=True)):
        if not isfinite(height + steepness):
            return i, "diverged"
        if height > ceiling or steepness <= flat:
            return i + 1, "diverged" if height > ceiling else "converged"
    return len(loss), None


def rounding_noise(point: Point) -> float:
    """A gradient this small is zero to the computer. It lets a run that starts at its goal end."""
    J = point.objective
    return 4 * EPSILON * float(np.linalg.norm(J.X) * (np.linalg.norm(J.y) + 1e-150)) / len(J.y)
