"""Newton's method in one variable: follow the tangent to where it meets zero."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from algorithms.arrays import Array

Function = Callable[[Array], Array]


class Walk(NamedTuple):
    """The values of x, and why the method stopped."""

    x: Array
    stop: Literal["converged", "cycle", "flat", "diverged", "step_limit"]


@np.errstate(all="ignore")
def follow_tangents(f: Function, slope: Function, start: float, max_steps: int = 40) -> Walk:
    """x <- x - f(x) / f'(x). With f = l', a root where l'' < 0 is a maximum of l."""
    x = np.array([start], dtype=float)
    for _ in range(max_steps):
        here = x[-1:]
        if abs(f(here)[0]) < 1e-14:
            return Walk(x, "converged")
        if len(x) > 4 and abs(x[-1] - x[-3]) < 1e-9 < abs(x[-1] - x[-2]):
            return Walk(x, "cycle")
        step = f(here) / slope(here)
        if not np.isfinite(step[0]):
            return Walk(x, "flat")
        x = np.r_[x, here - step]
        if abs(x[-1]) > 1e4:
            return Walk(x, "diverged")
    return Walk(x, "step_limit")


def correct_digits(error: Array) -> Array:
    """How many decimal digits an error leaves right, up to the 16 that a computer holds."""
    return np.log10(1 / np.clip(error, 1e-16, 1))
