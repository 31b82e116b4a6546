"""The kinds of Plotly trace that scenes are drawn with.

Text that comes from the user must first be escaped with `style.literal`.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array

from .scene import Moving, Staged, Trace
from .style import INK, PAPER, RED


def scatter(x: Any, y: Any, mode: str, name: str, **more: Any) -> Trace:
    """Return a scatter trace. If it has a name, it appears in the legend."""
    base = {"type": "scatter", "x": x, "y": y, "mode": mode, "hoverinfo": "skip"}
    return base | {"name": name, "showlegend": bool(name)} | more


def line(
    x: Any,
    y: Any,
    color: Any = INK,
    width: float = 2.5,
    name: str = "",
    dash: str = "solid",
    **more: Any,
) -> Trace:
    """Draw a line.

    A moving line should be solid, because dashes are very slow to paint when the line leaves the
    screen.
    """
    style = {"color": color, "width": width, "dash": dash, "simplify": False}
    return scatter(x, y, "lines", name, line=style, **more)


def area(x: Any, y: Any, color: Any, name: str = "", edge: str = INK, width: float = 0) -> Trace:
    """Draw filled polygons."""
    return line(x, y, edge, width, name, fill="toself", fillcolor=color)


def dots(
    x: Any,
    y: Any,
    color: Any = INK,
    size: Any = 9,
    symbol: Any = "circle",
    name: str = "",
    **more: Any,
) -> Trace:
    """Draw markers, each with a thin outline that separates it from those that it overlaps."""
    outline = {"color": PAPER, "width": 0.8}
    marker = {"color": color, "size": size, "symbol": symbol, "line": outline}
    return scatter(x, y, "markers", name, marker=marker, **more)


def moving_dot(x: Array, y: Array, color: str, size: float, **more: Any) -> Trace:
    """Draw one dot, which is at (x[i], y[i]) in frame i."""
    return dots(Moving(x[:, None]), Moving(y[:, None]), color, size, **more)


def rings(
    x: Any, y: Any, color: str = INK, size: float = 17, name: str = "", width: float = 1.6
) -> Trace:
    """Draw open circles, which highlight some points."""
    marker = {"color": color, "size": size, "symbol": "circle-open", "line": {"width": width}}
    return scatter(x, y, "markers", name, marker=marker)


def words(
    x: Any,
    y: Any,
    text: Any,
    color: Any = INK,
    size: Any = 13,
    at: Any = "middle center",
    **more: Any,
) -> Trace:
    """Draw a text label at each point."""
    if isinstance(text, Staged):  # once a label has been empty, Plotly never fills it again
        text = Staged([[label or " " for label in frame] for frame in text.frames])
    font = {"color": color, "size": size}
    return scatter(x, y, "text", "", text=text, textfont=font, textposition=at, **more)


def outlined(labels: Trace) -> Trace:
    """Give labels an outline in the background color, so that they can be read over lines."""
    rim = ", ".join(f"{x}px {y}px 0 {PAPER}" for x in (-1.5, 0, 1.5) for y in (-1.5, 0, 1.5))
    return labels | {"textfont": labels["textfont"] | {"shadow": rim}}


def for_term(term: str, trace: Trace) -> Trace:
    """Link a trace to a term of the glossary.

    The term takes the color of the trace, and pointing at either one highlights the other.
    """
    return trace | {"legendgroup": term}


def segments(start: ArrayLike, end: ArrayLike) -> Array:
    """Return one coordinate of many separate segments: start, end and NaN along the last axis."""
    first, second = np.broadcast_arrays(start, end)
    triples = np.stack([first, second, np.full(first.shape, np.nan)], axis=-1)
    return triples.reshape(*first.shape[:-1], -1)


def boxes(
    left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike
) -> tuple[Array, Array]:
    """Return the x and y of many rectangles, along the last axis.

    Unlike Plotly's bars, these can move smoothly between frames.
    """
    shape = np.broadcast(left, right, bottom, top).shape
    x, y = np.full((2, *shape, 6), np.nan)
    outline = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    for i, corner in enumerate(outline):
        x[..., i], y[..., i] = corner
    flat = *shape[:-1], 6 * shape[-1]
    return x.reshape(flat), y.reshape(flat)


def joined(pieces: Iterable[Array]) -> Array:
    """Join several paths of (x, y) rows into one, with a row of NaN after each."""
    gap = np.full((1, 2), np.nan)
    return np.vstack([np.empty((0, 2)), *(part for piece in pieces for part in (piece, gap))])


def xy(points: Array) -> tuple[Array, Array]:
    """Split rows of (x, y) into the x and the y of a trace."""
    return points[:, 0], points[:, 1]


def curve_with_dot(
    x: Array, y: Array, color: str = RED, name: str = "", term: str = ""
) -> list[Trace]:
    """Draw a curve with one point for each frame, and a dot at the current frame."""
    both = [line(x, y, color, name=name), moving_dot(x, y, color, 11)]
    return [for_term(term, trace) for trace in both] if term else both


def ellipse(mean: Array, covariance: Array, radius: float) -> Array:
    """Return the points at this Mahalanobis distance from the mean."""
    sd = np.sqrt(np.diag(covariance))
    shift = np.arccos(np.clip(covariance[0, 1] / sd.prod(), -1, 1))
    angle = np.linspace(0, 2 * np.pi, 73)
    return mean + radius * sd * np.column_stack([np.cos(angle), np.cos(angle - shift)])


def sideways_bells(x: Array, width: float, means: Array, sigma: float) -> tuple[Array, Moving]:
    """Return the x and y of a sideways normal density at each x.

    `means` is indexed [frame, place].
    """
    z = np.r_[np.linspace(-3.2, 3.2, 33), -3.2, np.nan]
    across = (x[:, None] + width * np.exp(-(z**2) / 2)).ravel()
    return across, Moving((means[..., None] + sigma * z).reshape(len(means), -1))
