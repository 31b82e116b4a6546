"""Pictures of classes under a moving fit. `weights` has one entry per frame."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from algorithms.arrays import Array, Mask
from chalkfit.data.window import Window
from chalkfit.drawing import marks, regions, row_scores, style
from chalkfit.drawing.marks import xy
from chalkfit.drawing.points import (
    can_edit,
    class_summary,
    feature_axis,
    ringed,
    row_marks,
    rug,
    slice_title,
)
from chalkfit.drawing.regions import BANDS, crossings, moving
from chalkfit.drawing.scene import Moving, Panel, Trace
from chalkfit.drawing.style import literal
from chalkfit.i18n import _
from chalkfit.models.glm.specification import Specification

from .groups import observed_shares

GRID = 44
#: Between two frames, the boundary may miss the threshold by this much probability.
MOST_MISMATCH = 0.02
Axis = dict[str, object]


def mistakes(spec: Specification, weights: Array, cut: float | Array = 0) -> Mask:
    """Return which drawn rows each frame misclassifies. `cut` is the log-odds of the threshold."""
    drawn = spec.window.drawn
    eta = spec.eta(spec.data.X[drawn], weights)
    predicted = eta.argmax(axis=-1) if eta.ndim == 3 else eta > np.reshape(cut, (-1, 1))
    return predicted != spec.data.y[drawn]


def probability_axis(spec: Specification) -> Axis:
    """Return the axis for the probability of the positive class."""
    return style.axis(f"P({literal(spec.data.classes[1])})", (-0.08, 1.08), dtick=0.25)


def class_panel(window: Window, title: str, traces: list[Trace], x: Axis, y: Axis) -> Panel:
    """Return a picture of classes with a legend, and its description for a screen reader."""
    return Panel(traces, style.layout(title, x, y, legend=True), class_summary(window))


def sigmoid_panel(
    spec: Specification,
    weights: Array,
    cut: float | Array = 0,
    extra: Sequence[Trace] = (),
    color: str = style.RED,
) -> Panel:
    """Draw two classes at heights 0 and 1 along one feature, with the fitted probability."""
    window, data = spec.window, spec.data
    across = window.along(160)
    eta = spec.eta(window.rows_at(across), weights)
    places = np.column_stack([window.places[:, 0], data.y[window.drawn]])
    gaps = np.broadcast_arrays(eta - np.reshape(cut, (-1, 1)), eta)[0]
    boundaries = [crossings(across, gap) for gap in gaps]
    phi, thresholds = spec.family.mean(eta), np.broadcast_to(expit(cut), len(gaps))
    glide = [can_glide(across, phi, boundaries, thresholds, i) for i in range(len(phi) - 1)]
    cuts = [marks.joined(np.array([[x, -1], [x, 2]]) for x in found) for found in boundaries]
    x, y = (replace(coordinate, glide=glide) for coordinate in moving(cuts))
    curve = marks.line(across, Moving(phi, glide), color, 3.5, "h(x)")
    y_axis = probability_axis(spec)
    traces = [
        marks.for_term("boundary", marks.line(x, y, style.INK, 1.5, _("boundary"))),
        marks.for_term("hypothesis", curve),
        *extra,
        *row_marks(window, *xy(places), can_edit(window), spec.held_out, meta={"lock": "y"}),
        ringed(places, mistakes(spec, weights, cut), _("misclassified"), thin_above=50),
    ]
    if data.is_repeated:
        traces += observed_shares(data, data.X[:, window.axes[0]], None)
    return class_panel(window, _("The data and the fit"), traces, feature_axis(window), y_axis)


def can_glide(
    across: Array, phi: Array, boundaries: list[Array], thresholds: Array, frame: int
) -> bool:
    """Return whether the boundary meets the curve at the threshold, halfway to the next frame.

    The player moves the two separately, so after a large step they could disagree on the way.
    """
    pair = slice(frame, frame + 2)
    before, after = boundaries[pair]
    halfway = (before + after) / 2 if len(before) == len(after) else before
    heights = np.interp(halfway, across, phi[pair].mean(axis=0))
    return bool((np.abs(heights - thresholds[pair].mean()) < MOST_MISMATCH).all())


def score_panel(
    spec: Specification, weights: Array, best: Array, cut: float | Array = 0, color: str = style.RED
) -> Panel:
    """Draw each row's class against its score, with the sigmoid.

    This picture is exact for any number of features.
    """
    window, data = spec.window, spec.data
    X, y = data.X[window.drawn], data.y[window.drawn]
    eta = spec.eta(X, weights)
    reach = float(np.clip(1.1 * np.abs(spec.eta(X, best[None])).max(), 5, 60))
    across, cuts = np.linspace(-reach, reach, 200), np.broadcast_to(cut, len(weights))
    traces = [
        marks.line(Moving(np.column_stack([cuts, cuts])), [-1, 2], style.INK, 1.5, _("boundary")),
        marks.line(across, spec.family.mean(across), color, 3.5, "σ(θᵀx)"),
    ]
    for k, trace in enumerate(row_marks(window, y, y, False, spec.held_out)):
        traces.append(trace | {"x": Moving(eta[:, y == k])})
    wrong = Moving(np.where(mistakes(spec, weights, cut), eta, np.nan))
    traces.append(marks.rings(wrong, y, size=16, name=_("misclassified")))
    x_axis = style.axis(_("the score θᵀx"), (-reach, reach))
    return class_panel(window, _("Every row at its score"), traces, x_axis, probability_axis(spec))


def lead_panel(spec: Specification, weights: Array, best: Array) -> Panel:
    """Draw by how much each row's own class leads the best other class, in score."""
    window, X = spec.window, spec.data.X[spec.window.drawn]
    lead, at_best = (row_scores.leads(window, spec.eta(X, w)) for w in (weights, best[None]))
    span = row_scores.span_of_scores(np.r_[at_best[0], -2, 5])
    return row_scores.lead_panel(window, lead, span, spec.held_out, mistakes(spec, weights))


def boundary_panel(
    spec: Specification, weights: Array, cut: float | Array = 0, extra: Sequence[Trace] = ()
) -> Panel:
    """Draw classes over two features, with the decision boundary and bands of probability."""
    window = spec.window
    if weights.ndim == 3:
        grid = window.over_grid(GRID, lambda rows: np.moveaxis(spec.eta(rows, weights), 0, 1))
        traces = regions.class_regions(window, list(np.moveaxis(grid, 2, 0)))
    else:
        traces = bands(spec, weights, cut)
    traces += [
        *extra,
        *row_marks(window, *xy(window.places), can_edit(window), spec.held_out),
        ringed(window.places, mistakes(spec, weights, cut), _("misclassified")),
    ]
    title = _("The data and the fit")
    if weights.ndim == 2:
        title = _("The boundary. Shades deepen at probability 0.7 and 0.9")
    axes = feature_axis(window, showgrid=False), feature_axis(window, 1, showgrid=False)
    return class_panel(window, slice_title(window, title), traces, *axes)


def bands(spec: Specification, weights: Array, cut: float | Array) -> list[Trace]:
    """Draw the boundary at the log-odds `cut`, and shade each side by its probability."""
    window = spec.window
    cuts = np.broadcast_to(cut, len(weights))
    colors = map(style.color, spec.data.styles)
    if spec.terms.is_linear and not window.followers:
        corners = spec.eta(regions.corner_rows(window), weights)
        edge: Sequence[Array] | Array = regions.half_planes(window, corners, cuts)[:, :2]

        def beyond(sign: int, levels: Array) -> Sequence[Array] | Array:
            return regions.half_planes(window, sign * corners, levels)
    else:
        grids = np.moveaxis(window.over_grid(GRID, lambda rows: spec.eta(rows, weights).T), 2, 0)
        edge = [regions.level_line(window, grid, c) for grid, c in zip(grids, cuts, strict=True)]

        def beyond(sign: int, levels: Array) -> Sequence[Array] | Array:
            return [
                regions.above(window, sign * g, at) for g, at in zip(grids, levels, strict=True)
            ]

    shades = [
        marks.area(*moving(beyond(sign, np.maximum(sign * cuts, level))), style.tint(color, 0.1))
        for sign, color in zip((-1, 1), colors, strict=True)
        for level in (-np.inf, *logit(BANDS[1:]))
    ]
    line = marks.line(*moving(edge), style.INK, 3, _("boundary"))
    return [*shades, marks.for_term("boundary", line)]


def curves_panel(spec: Specification, weights: Array) -> Panel:
    """Draw the fitted probability of each of many classes along one feature."""
    window = spec.window
    across = window.along(100)
    phi = spec.family.mean(spec.eta(window.rows_at(across), weights))
    return shares_panel(window, across, phi, _("The data and the fit"))


def shares_panel(window: Window, across: Array, phi: Array, title: str) -> Panel:
    """Draw probabilities that are indexed [frame, place, class], with the points below them."""
    traces = [
        marks.line(across, Moving(phi[..., k]), style.color(class_style), 3)
        for k, class_style in enumerate(window.data.styles)
    ]
    traces += rug(window, 1)
    y_axis = style.axis(_("probability"), (-0.2, 1.05), tickvals=[0, 0.25, 0.5, 0.75, 1])
    return class_panel(window, title, traces, feature_axis(window), y_axis)
