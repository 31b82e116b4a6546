"""Pictures of a numeric target under a moving fit. `weights` has one row per frame."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import _

from . import marks, style
from .model import Model
from .point_tools import can_edit
from .scene import Moving, Panel, Trace
from .style import literal
from .window import span_of


def predictions(model: Model, X: Array, weights: Array) -> Array:
    """h(x) for these rows, in each frame."""
    with np.errstate(over="ignore"):
        return model.family.mean(model.eta(X, weights))


def residual_marks(x: Array, y: Array, to_x: Array, to_y: Array) -> Trace:
    """A thin line from each point to its prediction, which moves."""
    xs, ys = marks.segments(x, to_x), marks.segments(y, to_y)
    across, up = [Moving(v) if v.ndim == 2 else v for v in (xs, ys)]
    return marks.line(across, up, color=style.MUTED, width=1, name=_("residuals"))


def line_panel(
    model: Model, weights: Array, exact: Array | None, under: Sequence[Trace] = ()
) -> Panel:
    """The target against one feature."""
    window, data = model.window, model.data
    x, y = window.places[:, 0], data.y[window.drawn]
    across = window.along(2 if model.is_straight else 120)
    rows, traces = window.lift(across), [*under]
    if window.whole and not under:
        traces.append(residual_marks(x, y, x, predictions(model, data.X[window.drawn], weights)))
    if exact is not None:
        best = predictions(model, rows, exact[None])[0]
        traces.append(marks.line(across, best, style.INK, 1.5, model.optimum_name, "dash"))
    traces += window.points(x, y, can_edit(window), model.held_out)
    traces.append(
        marks.line(across, Moving(predictions(model, rows, weights)), style.RED, 3.5, "h(x)")
    )
    low, high = span_of(data.target, data.y)
    span = (min(low, -0.03 * high), high) if 0 < low < 0.4 * high else (low, high)
    frame = style.layout(
        _("The data and the fit"), window.axis(), style.axis(literal(data.target.name), span), True
    )
    return Panel(traces, frame, summary(model))


def predicted_panel(model: Model, weights: Array) -> Panel:
    """Each row's prediction against its true value, which is exact for any number of features."""
    window, data = model.window, model.data
    y, span = data.y[window.drawn], span_of(data.target, data.y)
    h = predictions(model, data.X[window.drawn], weights)
    traces = [
        residual_marks(y, y, y, h),
        marks.line(span, span, style.INK, 1.5, _("a perfect prediction"), "dash"),
        marks.dots(y, Moving(h), style.BLUE, 8),
    ]
    name = literal(data.target.name)
    axes = style.axis(name, span), style.axis(_("predicted: h(x)"), span)
    return Panel(traces, style.layout(_("Predicted against actual"), *axes, True), summary(model))


def summary(model: Model) -> str:
    """The picture in words."""
    return _("{rows:,} rows of “{target}”, with the model's prediction.").format(
        rows=len(model.data.y), target=model.data.target.name
    )
