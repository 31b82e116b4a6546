"""The search over a finite set of hypotheses, and the picture that all three views draw of it."""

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

CONTROLS = (DATA, declared("picture", when=lambda now: len(now.data.features) > 1))


def drawn_axes(data: Dataset, settings: ERMSettings) -> tuple[int, ...]:
    """Return the features that the hypotheses use."""
    return chosen_axes(data, settings.axes, axes_shown(settings))


def search(subject: str, data: Dataset, settings: ERMSettings) -> FittedSearch:
    """Try every hypothesis on the features in the picture."""
    return FittedSearch.of(data.only(drawn_axes(data, settings)), _(subject))


@dataclass(frozen=True, eq=False)
class Picture:
    """Draws hypotheses as lines over two features, or as thresholds on one."""

    data: Dataset

    @lazy
    def window(self) -> Window:
        """The part of the feature space that is drawn."""
        return Window.on(self.data)

    def places(self, X: Array, y: Array) -> Array:
        """Return where rows are drawn. With one feature, each class has its own height."""
        return X if self.window.has_two_axes else np.column_stack([X[:, 0], y])

    def sides(self, thetas: Array) -> Array:
        """Return the four corners of each hypothesis's positive side, its line's ends first."""
        if self.window.has_two_axes:
            return regions.half_planes(
                self.window, thetas @ with_ones(regions.corner_rows(self.window)).T, 0
            )
        cut = -thetas[:, 0] / thetas[:, 1]
        far = 9 * np.ptp(self.window.spans[0]) * np.sign(thetas[:, 1])
        x = np.column_stack([cut, cut, cut + far, cut + far])
        return np.stack([x, np.tile([-1.0, 2, 2, -1], (len(x), 1))], axis=-1)

    def current(self, thetas: Array, name: str, glide: bool = False) -> list[Trace]:
        """Draw each frame's hypothesis, and shade its two sides in their classes' colors."""

        def frames(shapes: Array) -> tuple[object, object]:
            return regions.moving(shapes if glide else list(shapes))

        shades = [
            marks.area(
                *frames(self.sides(sign * thetas)), style.tint(style.color(style_index), 0.13)
            )
            for sign, style_index in zip((-1, 1), self.data.styles, strict=True)
        ]
        line = marks.line(*frames(self.sides(thetas)[:, :2]), style.INK, 3, name)
        return [*shades, marks.for_term("hypothesis", line)]

    def points(self) -> list[Trace]:
        """Draw the rows of the data."""
        rows = self.window.drawn
        places = self.places(self.data.X[rows], self.data.y[rows])
        return row_marks(
            self.window, *marks.xy(places), meta={} if self.window.has_two_axes else {"lock": "y"}
        )

    def panel(self, traces: list[Trace], title: str) -> Panel:
        """Return a panel that shows these traces over the window's features."""
        window = self.window
        labels = style.ticks([0, 1], [style.literal(name, 12) for name in self.data.classes])
        y_axis = style.axis("", (-0.5, 1.5), **labels)
        if window.has_two_axes:
            y_axis = feature_axis(window, 1, showgrid=False)
        frame = style.layout(title, feature_axis(window, showgrid=False), y_axis, True)
        return Panel(traces, frame, class_summary(window))

    def wrong_rings(self, thetas: Array) -> Trace:
        """Draw rings on the rows that each frame's hypothesis misclassifies."""
        X, y = self.data.X[self.window.drawn], self.data.y[self.window.drawn]
        return ringed(
            self.places(X, y), empirical_risk.mistakes(thetas, X, y).T, _("misclassified")
        )
