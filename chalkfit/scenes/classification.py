"""Pictures of classes under a moving fit. `weights` has one entry per frame."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from algorithms.arrays import Array, Mask
from chalkfit.i18n import _

from . import marks, regions, style
from .marks import xy
from .model import Model
from .point_tools import can_edit
from .regions import moving
from .scene import Moving, Panel, Trace
from .style import literal
from .window import Window

#: The shading deepens where a class's probability passes each of these.
BANDS = (0.5, 0.7, 0.9)
GRID = 44


def mistakes(model: Model, weights: Array, cut: float | Array = 0) -> Mask:
    """For each frame, which drawn rows are misclassified. `cut` is the threshold's log-odds."""
    drawn = model.window.drawn
    eta = model.eta(model.data.X[drawn], weights)
    predicted = eta.argmax(axis=-1) if eta.ndim == 3 else eta > np.reshape(cut, (-1, 1))
    return predicted != model.data.y[drawn]


def ringed(places: Array, chosen: Mask, name: str, color: str = style.INK) -> Trace:
    """Rings around each frame's chosen points."""
    size, width = (16, 1.6) if len(places) <= 250 else (11, 0.9)
    return marks.rings(*moving([places[rows] for rows in chosen]), color, size, name, width)


def probability_axis(model: Model) -> dict[str, object]:
    """The probability of the positive class, with the classes at its ends."""
    return style.axis(f"P({literal(model.data.classes[1])})", (-0.08, 1.08), dtick=0.25)


def sigmoid_panel(
    model: Model, weights: Array, cut: float | Array = 0, extra: Sequence[Trace] = ()
) -> Panel:
    """Two classes at heights 0 and 1 along one feature, under the fitted probability."""
    window, data = model.window, model.data
    across = window.along(160)
    eta = model.eta(window.lift(across), weights)
    places = np.column_stack([window.places[:, 0], data.y[window.drawn]])
    gaps = np.broadcast_arrays(eta - np.reshape(cut, (-1, 1)), eta)[0]
    cuts = [
        marks.joined(np.array([[x, -1], [x, 2]]) for x in crossings(across, gap)) for gap in gaps
    ]
    traces = [
        marks.line(*moving(cuts), style.INK, 1.5, _("boundary")),
        marks.line(across, Moving(model.family.mean(eta)), style.RED, 3.5, "h(x)"),
        *extra,
        *window.points(*xy(places), can_edit(window), model.held_out, meta={"lock": "y"}),
        ringed(places, mistakes(model, weights, cut), _("misclassified")),
    ]
    frame = style.layout(_("The data and the fit"), window.axis(), probability_axis(model), True)
    return Panel(traces, frame, summary(window))


def score_panel(model: Model, weights: Array, best: Array, cut: float | Array = 0) -> Panel:
    """Each row's score against its label, under the sigmoid: exact for any number of features."""
    window, data = model.window, model.data
    X, y = data.X[window.drawn], data.y[window.drawn]
    eta = model.eta(X, weights)
    reach = float(np.clip(1.1 * np.abs(model.eta(X, best[None])).max(), 5, 60))
    across, cuts = np.linspace(-reach, reach, 200), np.broadcast_to(cut, len(weights))
    traces = [
        marks.line(Moving(np.column_stack([cuts, cuts])), [-1, 2], style.INK, 1.5, _("boundary")),
        marks.line(across, model.family.mean(across), style.RED, 3.5, "σ(θᵀx)"),
    ]
    for k, trace in enumerate(window.points(y, y, False, model.held_out)):
        traces.append(trace | {"x": Moving(eta[:, y == k])})
    wrong = Moving(np.where(mistakes(model, weights, cut), eta, np.nan))
    traces.append(marks.rings(wrong, y, size=16, name=_("misclassified")))
    x_axis = style.axis(_("the score θᵀx"), (-reach, reach))
    frame = style.layout(_("Every row at its score"), x_axis, probability_axis(model), True)
    return Panel(traces, frame, summary(window))


def crossings(x: Array, values: Array) -> Array:
    """Where a sampled curve passes through zero."""
    i = np.flatnonzero((values[:-1] > 0) != (values[1:] > 0))
    return x[i] + (x[i + 1] - x[i]) * values[i] / (values[i] - values[i + 1])


def boundary_panel(
    model: Model, weights: Array, cut: float | Array = 0, extra: Sequence[Trace] = ()
) -> Panel:
    """Classes over two features, with the decision boundary and bands of probability."""
    window = model.window
    if weights.ndim == 3:
        grid = window.over_grid(GRID, lambda rows: np.moveaxis(model.eta(rows, weights), 0, 1))
        traces = regions.class_regions(window, list(np.moveaxis(grid, 2, 0)))
    else:
        traces = bands(model, weights, cut)
    traces += [
        *extra,
        *window.points(*xy(window.places), can_edit(window), model.held_out),
        ringed(window.places, mistakes(model, weights, cut), _("misclassified")),
    ]
    title = _("The data and the fit")
    if weights.ndim == 2:
        title = _("The boundary. Shades deepen at probability 0.5, 0.7 and 0.9")
    axes = window.axis(showgrid=False), window.axis(1, showgrid=False)
    return Panel(traces, style.layout(window.title(title), *axes, True), summary(window))


def bands(model: Model, weights: Array, cut: float | Array) -> list[Trace]:
    """Nested see-through regions for each class, and the boundary at `cut`."""
    window = model.window
    cuts = np.broadcast_to(cut, len(weights))
    sides = [
        (sign, style.color(look)) for sign, look in zip((-1, 1), model.data.styles, strict=True)
    ]
    if model.degree == 1:
        corners = model.eta(regions.corner_rows(window), weights)
        edge: Sequence[Array] | Array = regions.half_planes(window, corners, cuts)[:, :2]

        def beyond(sign: int, level: float) -> Sequence[Array] | Array:
            return regions.half_planes(window, sign * corners, level)
    else:
        grids = np.moveaxis(window.over_grid(GRID, lambda rows: model.eta(rows, weights).T), 2, 0)
        edge = [regions.level_line(window, grid, c) for grid, c in zip(grids, cuts, strict=True)]

        def beyond(sign: int, level: float) -> Sequence[Array] | Array:
            return [regions.above(window, sign * grid, level) for grid in grids]

    shades = [
        marks.area(*moving(beyond(sign, logit(p))), style.tint(color, 0.1))
        for sign, color in sides
        for p in BANDS
    ]
    return [*shades, marks.line(*moving(edge), style.INK, 3, _("boundary"))]


def curves_panel(model: Model, weights: Array) -> Panel:
    """Many classes along one feature: each one's probability."""
    window = model.window
    across = window.along(100)
    phi = model.family.mean(model.eta(window.lift(across), weights))
    return shares_panel(window, across, phi, _("The data and the fit"))


def shares_panel(window: Window, across: Array, phi: Array, title: str) -> Panel:
    """Probabilities indexed [frame, place, class], above a rug of the points."""
    traces = [
        marks.line(across, Moving(phi[..., k]), style.color(look), 3)
        for k, look in enumerate(window.data.styles)
    ]
    traces += rug(window, 1)
    y_axis = style.axis(_("probability"), (-0.2, 1.05), tickvals=[0, 0.25, 0.5, 0.75, 1])
    return Panel(traces, style.layout(title, window.axis(), y_axis, True), summary(window))


def rug(window: Window, height: float) -> list[Trace]:
    """The points under a picture of this height, in one row per class."""
    data = window.data
    depth = -height * (0.04 + 0.13 * data.y[window.drawn] / (len(data.classes) - 1))
    return window.points(window.places[:, 0], depth, can_edit(window), meta={"lock": "y"})


def summary(window: Window) -> str:
    """The picture in words."""
    return _("{rows:,} rows in {count} classes of “{target}”, with the model's decision.").format(
        rows=len(window.data.y), count=len(window.data.classes), target=window.data.target.name
    )
