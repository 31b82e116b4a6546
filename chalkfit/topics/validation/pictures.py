"""Fits over the data, and errors along a sweep or by fold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.arrays import Array, Mask
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window, span_of
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.points import can_edit, feature_axis, row_marks, slice_title
from chalkfit.drawing.scene import Moving, Panel, Trace
from chalkfit.drawing.style import literal
from chalkfit.i18n import _
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.validation.candidates import Candidate, Predictor, predictor

from .settings import ValidationSettings

TRAINING, VALIDATION, TEST = style.BLUE, style.GREEN, style.VIOLET
GRID = 44


def window_of(data: Dataset, s: ValidationSettings) -> Window:
    """Classes are drawn over two features, and numbers over one."""
    return Window.on(data, s.axes, 2 if data.classes else 1, follows=True)


def predictor_of(fit: FittedGLM) -> Predictor:
    """A fit, as the pictures take it."""
    return predictor(fit.spec.terms, fit.run.fit.weights, bool(fit.data.classes))


def asked(window: Window, predictor: Predictor) -> Array:
    """Its answers across the picture."""
    return (
        window.over_grid(GRID, predictor)
        if window.flat
        else predictor(window.lift(window.along(120)))
    )


def outline(window: Window, answers: Array) -> Array:
    """The curve or the boundary that those give. On one axis: the last class's share."""
    if window.flat:
        return regions.borders(window, np.log(np.maximum(answers, 1e-300)))
    return np.column_stack(
        [window.along(len(answers)), answers[:, -1] if answers.ndim == 2 else answers]
    )


def fit_trace(
    window: Window, frames: Sequence[Predictor], color: str = style.RED, name: str = "h(x)"
) -> Trace:
    """Each frame's fit."""
    shapes = [outline(window, asked(window, predictor)) for predictor in frames]
    label = _("boundary") if window.flat and name == "h(x)" else name
    return marks.line(*regions.moving(shapes), color, 3, label)


def places_of(window: Window) -> Array:
    """Where the drawn rows are."""
    y, classes = window.data.y[window.drawn], window.data.classes
    return (
        window.places
        if window.flat
        else np.column_stack([window.places, y == len(classes) - 1 if classes else y])
    )


def lit(window: Window, frames: Sequence[Mask], color: str, name: str, term: str) -> Trace:
    """Halos on each frame's rows."""
    places = places_of(window)
    chosen = regions.moving([places[rows[window.drawn]] for rows in frames])
    size = 22 if len(places) <= 250 else 13
    return marks.for_term(term, marks.dots(*chosen, style.tint(color, 0.45), size, name=name))


def is_editable(window: Window) -> bool:
    """Whether a point's place says all that an edit needs."""
    return can_edit(window) and (window.flat or not window.data.classes)


def data_panel(
    window: Window, title: str, under: Sequence[Trace], over: Sequence[Trace], drag: bool = False
) -> Panel:
    """The rows, between these traces."""
    data = window.data
    points = row_marks(window, *marks.xy(places_of(window)), drag and is_editable(window))
    if window.flat:
        y_axis = feature_axis(window, 1)
    elif data.classes:
        y_axis = style.axis(f"P({literal(data.classes[-1])})", (-0.08, 1.08))
    else:
        y_axis = style.axis(literal(data.target.title), span_of(data.target, data.y))
    return style.chart(
        slice_title(window, title), [*under, *points, *over], feature_axis(window), y_axis, True
    )


def sweep_axis(tried: Sequence[Candidate], s: ValidationSettings) -> tuple[Array, dict[str, Any]]:
    """Each candidate's place, and an axis on which the freer ones are to the right."""
    if s.sweep == "l2":
        x = np.array([candidate.l2 for candidate in tried])
        return x, style.axis(_("L2 penalty λ"), (2 * x[0], x[-1] / 2), log=True, dtick=2)
    x = np.array([candidate.degree for candidate in tried], float)
    return x, style.axis(
        _("Polynomial degree"), (0.5, x[-1] + 0.5), dtick=1 + (len(x) > 8), tick0=1
    )


class ErrorAxis:
    """Errors that explode would flatten the rest, so they are drawn at the edge."""

    def __init__(self, data: Dataset, errors: Any, log: bool = True) -> None:
        values, self.is_rate = np.ravel(errors), bool(data.classes)
        self.log = log and not self.is_rate
        worst = 1 if self.is_rate else 4 * max(float(data.y.var()), values.min())
        self.top = max(min(values.max(), worst), 0.02 if self.is_rate else 1e-20)
        self.floor = min(max(values.min(), self.top / 1e4), self.top / 1.2) if self.log else 0
        self.cuts = bool(values.max() > self.top or values.min() < self.floor)

    def at(self, errors: Any) -> Array:
        """Where these are drawn."""
        return np.clip(errors, self.floor, self.top)

    def axis(self, title: str = "") -> dict[str, Any]:
        """The axis itself."""
        room = max(self.top / self.floor, 2) ** 0.1 if self.log else 0
        span = (
            (self.floor / room, self.top * room)
            if self.log
            else (-0.03 * self.top, 1.08 * self.top)
        )
        if self.is_rate:
            return style.axis(title, span, tickformat=".0%" if self.top > 0.06 else ".1%")
        if self.log and self.top < 300 * self.floor and self.top > 4 * self.floor:
            marked = [
                v * 10.0**p
                for p in range(int(np.log10(self.floor)) - 1, int(np.log10(self.top)) + 2)
                for v in (1, 2, 5)
            ]
            return style.axis(
                title, span, log=True, **style.ticks(marked, [f"{v:g}" for v in marked])
            )
        return style.axis(title, span, log=self.log and self.top > 4 * self.floor)

    @property
    def captions(self) -> list[str]:
        """Say so, if some are."""
        return [_("Errors beyond their axis are drawn at its end.")] * self.cuts


def curve(x: Array, y: Array, color: str, name: str, term: str) -> Trace:
    """Errors along a sweep."""
    trace = marks.line(x, y, color, name=name) | {
        "mode": "lines+markers",
        "marker": {"size": 6, "color": color, "symbol": "circle"},
    }
    return marks.for_term(term, trace)


def cursor(x: Array, span: tuple[float, float]) -> Trace:
    """An upright line at each frame's place."""
    return marks.line(Moving(np.column_stack([x, x])), list(span), style.MUTED, 1.5)
