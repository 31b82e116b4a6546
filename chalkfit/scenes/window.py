"""The one or two features that a picture shows, and where the others are held."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.data.dataset import Dataset, Feature
from chalkfit.i18n import _

from . import marks, style
from .scene import Trace
from .style import Span, literal, plain


def chosen_axes(data: Dataset, wanted: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The user's axes where they exist, then measurements before indicators."""
    order = data.memo.get("axes", lambda: default_order(data))
    return tuple(dict.fromkeys([j for j in wanted if j < len(order)] + order))[:count]


def default_order(data: Dataset) -> list[int]:
    """Finely measured features first; of more than two, those that tell the classes apart."""
    telling = np.zeros(len(data.features))
    if data.classes and data.X.shape[1] > 2:
        means = np.array([data.X[data.y == k].mean(axis=0) for k in range(len(data.classes))])
        telling = means.std(axis=0) / np.maximum(data.X.std(axis=0), 1e-300)
    coarse = [len(telling) > 2 and len(np.unique(column)) < 8 for column in data.X[:300].T]
    return sorted(
        range(len(telling)), key=lambda j: (data.features[j].indicator, coarse[j], -telling[j])
    )


def span_of(feature: Feature, values: Array) -> Span:
    """The range before any edit, widened only for a point that was put outside it."""
    low, high = style.padded(feature.low, feature.high)
    if values.min() < low or values.max() > high:
        return style.padded(min(values.min(), feature.low), max(values.max(), feature.high))
    return low, high


@dataclass(frozen=True, eq=False)
class Window:
    """A slice through feature space, along `axes` and through the mean of everything else."""

    data: Dataset
    axes: tuple[int, ...]

    @classmethod
    def on(cls, data: Dataset, wanted: tuple[int, ...] = (), count: int = 2) -> "Window":
        """A window with up to `count` axes."""
        return cls(data, chosen_axes(data, wanted, count))

    @property
    def flat(self) -> bool:
        """Whether two features span the picture."""
        return len(self.axes) == 2

    @property
    def whole(self) -> bool:
        """Whether it shows every feature."""
        return len(self.axes) == len(self.data.features)

    @lazy
    def spans(self) -> list[Span]:
        """Each axis's range."""
        return [span_of(self.data.features[j], self.data.X[:, j]) for j in self.axes]

    @lazy
    def held(self) -> Array:
        """The mean row."""
        return self.data.X.mean(axis=0)

    @lazy
    def drawn(self) -> Indices:
        """The rows to draw: all, or a sample that keeps rare classes and the newest points."""
        m = len(self.data.y)
        if m <= limits.DRAWN:
            return np.arange(m)
        rank = np.random.default_rng(0).random(m)
        rank[-20:] = -1
        for k in range(len(self.data.classes)):
            rank[np.flatnonzero(self.data.y == k)[:3]] = -1
        return np.sort(np.argpartition(rank, limits.DRAWN)[: limits.DRAWN])

    @lazy
    def places(self) -> Array:
        """Where the drawn rows are, one column per axis."""
        return self.data.X[self.drawn][:, self.axes]

    def lift(self, places: Array) -> Array:
        """Full rows of features, for places in the picture."""
        rows = np.tile(self.held, (places.size // len(self.axes), 1))
        rows[:, self.axes] = places.reshape(len(rows), -1)
        return rows

    def along(self, count: int, axis: int = 0) -> Array:
        """Even steps across one axis."""
        return np.linspace(*self.spans[axis], count)

    def over_grid(self, count: int, compute: Callable[[Array], Array]) -> Array:
        """A function of full rows, on a count x count grid indexed [y, x]."""
        places = np.stack(np.meshgrid(self.along(count), self.along(count, 1)), -1).reshape(-1, 2)
        parts = np.array_split(places, 1 + len(places) * len(self.held) // 1_000_000)
        values = np.concatenate([compute(self.lift(part)) for part in parts])
        return values.reshape(count, count, *values.shape[1:])

    def name(self, axis: int = 0) -> str:
        """An axis's feature, safe for a figure."""
        return literal(self.data.features[self.axes[axis]].name)

    def title(self, usual: str) -> str:
        """A slice can put points in another class's color, so its title says what it is."""
        return (
            usual
            if self.whole
            else _("A slice through {count} features").format(count=len(self.held))
        )

    def axis(self, axis: int = 0, **more: Any) -> dict[str, Any]:
        """An axis under its feature's name."""
        return style.axis(self.name(axis), self.spans[axis], **more)

    def points(
        self,
        x: Array,
        y: Array,
        drag: bool = True,
        hollow: Mask | None = None,
        meta: dict[str, str] | None = None,
    ) -> list[Trace]:
        """The drawn rows at these coordinates, one trace per class. `hollow` marks test rows."""
        data, size = self.data, 9 if len(self.drawn) <= 250 else 7
        groups = [(data.y[self.drawn] == k, literal(name, 18), data.styles[k])
                  for k, name in enumerate(data.classes)]  # fmt: skip
        traces = []
        for rows, name, look in groups or [(np.ones(len(x), dtype=bool), "", 0)]:
            symbol: Any = style.shape(look)
            if hollow is not None and hollow.any():
                symbol = np.where(hollow[self.drawn][rows], f"{symbol}-open", symbol).tolist()
            hover = _("row {number}").format(number="%{customdata}") + ": %{x:.5g}, %{y:.5g}"
            trace = marks.dots(
                x[rows],
                y[rows],
                style.color(look),
                style.size(look, size),
                symbol,
                name,
                customdata=data.rows[self.drawn][rows],
                hovertemplate=f"{hover}<extra>{name}</extra>",
                hoverinfo="all",
                meta=({"drag": "move"} if drag else {}) | (meta or {}),
            )
            if isinstance(symbol, list):
                trace["marker"]["line"]["width"] = np.where(
                    np.char.endswith(symbol, "open"), 2, 0.8
                )
            traces.append(trace)
        return traces

    def captions(self, sliced: bool = True) -> list[str]:
        """What this picture leaves out."""
        said = []
        if sliced and not self.whole:
            others = [j for j in range(len(self.held)) if j not in self.axes]
            values = [
                f"{style.short(self.data.names[j], 24)}: {plain(self.held[j], 3)}" for j in others
            ]
            said.append(
                _(
                    "The model uses all {count} features. It is drawn with the others at their "
                    "means ({values}), while each point keeps its own."
                ).format(
                    count=len(self.held), values=", ".join(values[:3]) + " …" * (len(values) > 3)
                )
            )
        if len(self.drawn) < len(self.data.y):
            said.append(
                _("{drawn:,} of {total:,} rows are drawn; the fit uses them all.").format(
                    drawn=len(self.drawn), total=len(self.data.y)
                )
            )
        return said
