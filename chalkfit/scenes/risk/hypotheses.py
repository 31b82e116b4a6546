"""A finite set of hypotheses on the features in the picture, and how to draw them."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from algorithms.diagnostics import empirical_risk
from algorithms.lazy import lazy
from algorithms.scaling import with_ones
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes import marks, regions, style
from chalkfit.scenes.classification import summary
from chalkfit.scenes.scene import Panel, Trace
from chalkfit.scenes.window import Window
from chalkfit.settings.pages import ERMSettings


@dataclass(frozen=True, eq=False)
class Hypotheses:
    """Lines over two features, or thresholds on one."""

    whole: Dataset
    settings: ERMSettings

    @lazy
    def axes(self) -> tuple[int, ...]:
        """The features that the hypotheses see."""
        return Window.on(
            self.whole, self.settings.axes, 1 if self.settings.picture == "one" else 2
        ).axes

    @lazy
    def data(self) -> Dataset:
        """The rows, with those features alone."""
        return self.whole.only(self.axes)

    @lazy
    def window(self) -> Window:
        """The picture."""
        return Window.on(self.data)

    @lazy
    def thetas(self) -> Array:
        """One hypothesis per row."""
        return empirical_risk.candidates(self.data.X)

    @lazy
    def errors(self) -> Array:
        """Each one's training error."""
        return empirical_risk.mistakes(self.thetas, self.data.X, self.data.y).mean(axis=0)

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
        return [*shades, marks.line(*frames(self.sides(thetas)[:, :2]), style.INK, 3, name)]

    def points(self) -> list[Trace]:
        """The data."""
        rows = self.window.drawn
        places = self.places(self.data.X[rows], self.data.y[rows])
        return self.window.points(*marks.xy(places), meta={} if self.window.flat else {"lock": "y"})

    def panel(self, traces: list[Trace], title: str) -> Panel:
        """The window, with these layers."""
        window = self.window
        labels = style.ticks([0, 1], [style.literal(name, 12) for name in self.data.classes])
        y_axis = (
            window.axis(1, showgrid=False) if window.flat else style.axis("", (-0.5, 1.5), **labels)
        )
        return Panel(
            traces, style.layout(title, window.axis(showgrid=False), y_axis, True), summary(window)
        )

    def captions(self) -> list[str]:
        """What the picture leaves out."""
        smaller = len(self.axes) < len(self.whole.features)
        return (
            self.window.captions()
            + [_("This view fits only the features that it draws.")] * smaller
        )
