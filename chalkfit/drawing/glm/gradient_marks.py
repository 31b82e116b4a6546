"""Marks for the gradient: an arrow in the landscape, and halos on the rows that add most to it."""

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.problem import Fit
from chalkfit.drawing import marks, style
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.points import drawn_rows
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Panel, Trace, during
from chalkfit.models.glm.specification import Specification

from .landscape import Landscape

#: The arrow's length as a share of the picture, and the number of rows with a halo.
LENGTH, HALOS = 0.24, 3
HALO_COLOR = style.tint(style.GREEN, 0.3)
#: The points of an arrow of length 1: its shaft, and then the two sides of its head.
OUTLINE = np.array([[0, 0], [1, 0], [0.75, 0.12], [1, 0], [0.75, -0.12]])


@np.errstate(all="ignore")
def arrow(landscape: Landscape, fit: Fit, play: Playback) -> Trace:
    """Draw an arrow from each frame's weights against the gradient.

    It shows only the direction. It is shortened near the optimum, so as not to reach past it.
    """
    unit = landscape.units * (np.ptp(landscape.spans, axis=1) / landscape.units).max()
    frames, known = [], []
    for i, here in zip(play.kept, landscape.place(play.theta), strict=True):
        gradient = fit.trace.next_gradient(i) if fit.rule else None
        down = np.zeros(2) if gradient is None else landscape.downhill(gradient) / unit
        known.append(0 < (size := np.hypot(*down)) < np.inf)
        length = LENGTH
        if landscape.spec.has_optimum:
            length = min(LENGTH, np.hypot(*(landscape.center - here) / unit))
        x, y = length * down / size if known[-1] else (0, 0)
        frames.append(here + unit * (OUTLINE @ [[x, y], [-y, x]]))
    line = marks.for_term("gradient", marks.line(*moving(frames), style.GREEN, 3))
    return during([line], known)[0]


@np.errstate(all="ignore")
def halos(spec: Specification, fit: Fit, play: Playback, panel: Panel) -> list[Trace]:
    """Draw halos around the drawn rows whose terms of the gradient, (h - y) x, are the longest."""
    numbers, places = drawn_rows(panel)
    if not len(numbers) or fit.rule is None or fit.rule.uses_batches or spec.data.is_repeated:
        return []
    fitted, J = spec.data.rows[spec.training], spec.objective
    rows = np.minimum(fitted.searchsorted(numbers), len(fitted) - 1)
    X, y = J.X[rows], J.y[rows]
    is_trained = fitted[rows] == numbers
    lengths = J.weighted(np.linalg.norm(X, axis=1), rows) * is_trained

    def largest(theta: Array) -> Array:
        sizes = np.linalg.norm((J.family.mean(X @ theta) - y).reshape(len(y), -1), axis=1) * lengths
        return places[np.argsort(-sizes)[:HALOS]]

    halo = marks.dots(*moving([largest(theta) for theta in play.theta]), HALO_COLOR, 26)
    return during([marks.for_term("gradient", halo)], (play.steps < fit.trace.n_steps).tolist())
