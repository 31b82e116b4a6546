"""Boundaries and shaded regions in a window's plane."""

from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
import scipy

from algorithms.arrays import Array, Indices
from chalkfit.data.window import Window

from . import marks, style
from .scene import Moving, Trace

#: How far a half-plane is drawn, in widths of the picture.
FAR = 4
#: The shading deepens where a class's probability passes each of these.
BANDS = (0.5, 0.7, 0.9)


def half_planes(window: Window, corners: Array, level: float | Array) -> Array:
    """Return the region where a linear score exceeds `level`, as four (x, y) for each frame.

    `corners` holds each frame's score at the picture's lower left, lower right and upper left. The
    first two points of the result lie on the boundary.
    """
    slope = corners[:, 1:] - corners[:, :1]
    size = np.hypot(*marks.xy(slope))
    above = corners[:, 0] + slope.sum(axis=1) / 2 - level
    tilted = size > 1e-12 * np.maximum(np.abs(corners).max(axis=1), 1e-200)
    # A constant score has no direction. Use the next frame's, so that the region enters smoothly.
    normal = np.tile([1.0, 0.0], (len(size), 1))
    for f in reversed(range(len(size))):
        normal[f] = slope[f] / size[f] if tilted[f] else normal[min(f + 1, len(size) - 1)]
    distance = np.where(tilted, -above / np.where(tilted, size, 1), np.where(above > 0, -FAR, FAR))
    foot = 0.5 + np.clip(distance, -FAR / 2, FAR / 2)[:, None] * normal
    along = FAR * normal[:, ::-1] * [1, -1]
    unit = np.stack([foot - along, foot + along], axis=1)
    unit = np.concatenate([unit, unit[:, ::-1] + FAR * normal[:, None]], axis=1)
    low, high = np.array(window.spans).T
    return low + unit * (high - low)


def corner_rows(window: Window) -> Array:
    """Return the three rows whose scores `half_planes` needs."""
    (left, right), (bottom, top) = window.spans
    return window.rows_at(np.array([[left, bottom], [right, bottom], [left, top]]))


def contours_of(window: Window, values: Array) -> Any:
    """Return the contour generator for values on the window's grid."""
    x = window.along(len(values))
    y = window.along(len(values), 1) if window.has_two_axes else np.linspace(0, 1, len(values))
    z = np.clip(values, -1e30, 1e30)
    return contourpy.contour_generator(
        x, y, z, line_type="ChunkCombinedNan", fill_type="ChunkCombinedOffset"
    )


def above(window: Window, values: Array, level: float = 0) -> Array:
    """Return the outline of the region where the values on a grid exceed a level.

    A hole is outlined in the opposite direction, so it is not filled.
    """
    [points], [offsets] = contours_of(window, values).filled(level, np.inf)
    return marks.joined([] if points is None else np.split(points, offsets[1:-1]))


def level_line(window: Window, values: Array, level: float = 0) -> Array:
    """Return the line on which the values on a grid equal a level."""
    [[points]] = contours_of(window, values).lines(level)
    return np.empty((0, 2)) if points is None else points


def moving(shapes: Sequence[Array] | Array) -> tuple[Moving, Moving]:
    """Return each frame's (x, y) rows as the x and y of a trace.

    They move smoothly between frames only if `shapes` is a single array.
    """
    glide = isinstance(shapes, np.ndarray)
    return Moving([s[:, 0] for s in shapes], glide), Moving([s[:, 1] for s in shapes], glide)


def leads(scores: Array) -> Array:
    """Return how far the score of each class (last axis) is above the best of the other classes."""
    second, best = np.moveaxis(np.sort(scores, axis=-1)[..., -2:], -1, 0)[..., None]
    return scores - np.where(scores == best, second, best)


def borders(window: Window, scores: Array) -> Array:
    """Return the lines between the classes' regions.

    Each is included once, because two dashed lines on top of each other look solid.
    """
    margins, x, y = leads(scores), window.along(len(scores)), window.along(len(scores), 1)
    pieces = []
    for k in range(scores.shape[-1] - 1):
        line = level_line(window, margins[..., k]).copy()
        i, j = np.searchsorted(y[:-1], line[:, 1]), np.searchsorted(x[:-1], line[:, 0])
        others = np.where(np.arange(scores.shape[-1]) == k, -np.inf, scores[i, j])
        line[others.argmax(axis=-1) < k] = np.nan  # an earlier class has drawn this part
        pieces.append(line)
    return marks.joined(pieces)


def class_regions(window: Window, scores: Sequence[Array], edge: float = 1.5) -> list[Trace]:
    """Shade the region in which each class has the highest score.

    `scores` has a grid for each frame.
    """
    margins = [leads(grid) for grid in scores]
    return [
        marks.area(
            *moving([above(window, margin[..., k]) for margin in margins]),
            style.tint(style.color(class_style), 0.18), edge=style.MUTED, width=edge,
        )
        for k, class_style in enumerate(window.data.styles)
    ]  # fmt: skip


def as_scores(winners: Indices, n_classes: int) -> Array:
    """Turn a grid of predicted classes into scores, blurred a little to give smooth edges."""
    indicators = np.eye(n_classes, dtype=np.float32)[winners]
    return scipy.ndimage.gaussian_filter(indicators, 0.8, axes=(0, 1))


def crossings(x: Array, values: Array) -> Array:
    """Return the values of x at which a sampled curve passes through zero."""
    i = np.flatnonzero((values[:-1] > 0) != (values[1:] > 0))
    return x[i] + (x[i + 1] - x[i]) * values[i] / (values[i] - values[i + 1])
