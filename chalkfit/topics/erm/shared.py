"""What the views of a finite set of hypotheses have in common: the search, and its picture."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from algorithms.diagnostics import empirical_risk
from algorithms.lazy import lazy
from algorithms.scaling import with_ones
from chalkfit.controls.data import DATA, axes_shown
from chalkfit.controls.kinds import declared
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window, chosen_axes
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.points import class_summary, feature_axis, ringed, row_marks
from chalkfit.drawing.scene import Panel, Trace
from chalkfit.i18n import _
from chalkfit.models.search import FittedSearch

from .settings import ERMSettings

CONTROLS = (
    DATA,
    declared("picture", when=lambda now: len(now.data.features) > 1),
)


def drawn_axes(data: Dataset, settings: ERMSettings) -> tuple[int, ...]:
    """The features that the hypotheses see."""
    return chosen_axes(data, settings.axes, axes_shown(settings))


def search(subject: str, data: Dataset, settings: ERMSettings) -> FittedSearch:
    """Try every hypothesis on the features in the picture."""
    return FittedSearch.of(data.only(drawn_axes(data, settings)), _(subject))


@dataclass(frozen=True, eq=False)
class Picture:
    """Draws lines over two features, or thresholds on one."""

    data: Dataset

    @lazy
    def window(self) -> Window:
        """The picture."""
        return Window.on(self.data)

    def places(self, X: Array, y: Array) -> Array:
        """Where rows are drawn. Along one feature, each class has its own height."""
        return X if self.window.flat else np.column_stack([X[:, 0], y])

    def sides(self, thetas: Array) -> Array:
        """Each hypothesis's positive side, as four corners of which the first two are its line."""
        if self.window.flat:
            return regions.half_planes(
                self.window, thetas @ with_ones(regions.corner_rows(self.window)).T, 0
            )
        cut, far = (
            -thetas[:, 0] / thetas[:, 1],
            9 * np.ptp(self.window.spans[0]) * np.sign(thetas[:, 1]),
        )
        x = np.column_stack([cut, cut, cut + far, cut + far])
        return np.stack([x, np.tile([-1.0, 2, 2, -1], (len(x), 1))], axis=-1)

    def current(self, thetas: Array, name: str, glide: bool = False) -> list[Trace]:
        """Each frame's hypothesis, with its two sides in their classes' colors."""

        def frames(shapes: Array) -> tuple[object, object]:
            return regions.moving(shapes if glide else list(shapes))

        shades = [
            marks.area(*frames(self.sides(sign * thetas)), style.tint(style.color(look), 0.13))
            for sign, look in zip((-1, 1), self.data.styles, strict=True)
        ]
        line = marks.line(*frames(self.sides(thetas)[:, :2]), style.INK, 3, name)
        return [*shades, marks.for_term("hypothesis", line)]

    def points(self) -> list[Trace]:
        """The data."""
        rows = self.window.drawn
        places = self.places(self.data.X[rows], self.data.y[rows])
        return row_marks(
            self.window, *marks.xy(places), meta={} if self.window.flat else {"lock": "y"}
        )

    def panel(self, traces: list[Trace], title: str) -> Panel:
        """The window, with these layers."""
        window = self.window
        labels = style.ticks([0, 1], [style.literal(name, 12) for name in self.data.classes])
        y_axis = (
            feature_axis(window, 1, showgrid=False)
            if window.flat
            else style.axis("", (-0.5, 1.5), **labels)
        )
        return Panel(
            traces,
            style.layout(title, feature_axis(window, showgrid=False), y_axis, True),
            class_summary(window),
        )

    def wrong_rings(self, thetas: Array) -> Trace:
        """Rings on each frame's mistakes."""
        X, y = self.data.X[self.window.drawn], self.data.y[self.window.drawn]
        return ringed(
            self.places(X, y), empirical_risk.mistakes(thetas, X, y).T, _("misclassified")
        )
