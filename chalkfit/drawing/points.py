"""The axes, the points and the captions of a picture of the data."""

from typing import Any

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window
from chalkfit.i18n import _
from chalkfit.i18n.formatting import comma_separated, plain, short

from . import marks, style
from .regions import moving
from .scene import Panel, Trace
from .style import literal


def axis_name(window: Window, axis: int = 0) -> str:
    """Return the name of the feature on an axis, escaped for a figure."""
    return literal(window.data.features[window.axes[axis]].title)


def slice_title(window: Window, usual: str) -> str:
    """Return the usual title, or a title that says that the picture is a slice."""
    if not window.is_slice:
        return usual
    return _("A slice through {count} features").format(count=len(window.held))


def feature_axis(window: Window, axis: int = 0, **more: Any) -> dict[str, Any]:
    """Return an axis that has its feature's name and range."""
    return style.axis(axis_name(window, axis), window.spans[axis], **more)


def row_marks(
    window: Window,
    x: Array,
    y: Array,
    drag: bool = True,
    hollow: Mask | None = None,
    meta: dict[str, str] | None = None,
) -> list[Trace]:
    """Draw the rows at these coordinates, one trace for each class. `hollow` marks test rows."""
    data = window.data
    size = 9 if len(window.drawn) <= 250 else 7
    groups = [(data.y[window.drawn] == k, literal(name, 18), data.styles[k])
              for k, name in enumerate(data.classes)]  # fmt: skip
    traces = []
    for rows, name, class_style in groups or [(np.ones(len(x), dtype=bool), "", 0)]:
        symbol: Any = style.shape(class_style)
        if hollow is not None and hollow.any():
            symbol = np.where(hollow[window.drawn][rows], f"{symbol}-open", symbol).tolist()
        hover = _("row {number}").format(number="%{customdata}") + ": %{x:.5g}, %{y:.5g}"
        trace = marks.dots(
            x[rows],
            y[rows],
            style.color(class_style),
            style.size(class_style, size),
            symbol,
            name,
            customdata=data.rows[window.drawn][rows],
            hovertemplate=f"{hover}<extra>{name}</extra>",
            hoverinfo="all",
            meta=({"drag": "move"} if drag else {}) | (meta or {}),
        )
        if isinstance(symbol, list):
            trace["marker"]["line"]["width"] = np.where(np.char.endswith(symbol, "open"), 2, 0.8)
        traces.append(trace)
    return traces


def drawn_rows(panel: Panel) -> tuple[Indices, Array]:
    """Return the numbers and the coordinates of the rows that do not move in a panel."""
    found = [t for t in panel.traces if "hovertemplate" in t and isinstance(t["x"], np.ndarray)]
    rows = [np.column_stack([t["customdata"], t["x"], t["y"]]) for t in found]
    table = np.vstack([np.empty((0, 3)), *rows])
    return table[:, 0].astype(int), table[:, 1:]


def left_out(window: Window, sliced: bool = True, has_rows: bool = True) -> list[str]:
    """Return the captions that say which features and rows the picture leaves out."""
    captions = []
    others = [j for j in range(len(window.held)) if j not in (*window.shown, *window.followers)]
    if sliced and window.followers:
        names = [short(window.data.names[j], 24) for j in window.followers]
        captions.append(_("Computed from the axes: {names}.").format(names=comma_separated(names)))
    if sliced and others:
        values = [f"{short(window.data.names[j], 24)}: {plain(window.held[j], 3)}" for j in others]
        sentence = _(
            "The model uses all {count} features. It is drawn with the others at their "
            "means ({values}), while each point keeps its own."
        )
        if not has_rows:
            sentence = _(
                "The model uses all {count} features. It is drawn with the others at their "
                "means ({values}). The rows have other values there, so they are not drawn on it."
            )
        listed = comma_separated(values[:3]) + (" …" if len(values) > 3 else "")
        captions.append(sentence.format(count=len(window.held), values=listed))
    if len(window.drawn) < len(window.data.y):
        sentence = _("{drawn:,} of {total:,} rows are drawn; the fit uses them all.")
        captions.append(sentence.format(drawn=len(window.drawn), total=len(window.data.y)))
    return captions + only_drawn(window.data)


def only_drawn(data: Dataset) -> list[str]:
    """Return a caption if the view fits fewer features than the user chose."""
    return [_("This view fits only the features that it draws.")] if data.narrowed else []


def ringed(
    places: Array, chosen: Mask, name: str, color: str = style.INK, thin_above: int = 250
) -> Trace:
    """Draw rings around each frame's chosen points. Among many points, the rings are thin."""
    size, width = (16, 1.6) if len(places) <= thin_above else (11, 0.9)
    rings = marks.rings(*moving([places[rows] for rows in chosen]), color, size, name, width)
    return marks.for_term("misclassified", rings) if name else rings


def rug(window: Window, height: float) -> list[Trace]:
    """Draw the points below a picture of this height, on one line for each class."""
    data = window.data
    depth = -height * (0.04 + 0.13 * data.y[window.drawn] / (len(data.classes) - 1))
    return row_marks(window, window.places[:, 0], depth, can_edit(window), meta={"lock": "y"})


def class_summary(window: Window) -> str:
    """Describe a picture of classes for a screen reader."""
    return _("{rows:,} rows in {count} classes of “{target}”, with the model's decision.").format(
        rows=len(window.data.y), count=len(window.data.classes), target=window.data.target.name
    )


def can_edit(window: Window) -> bool:
    """Whether points can be dragged. They cannot on a category's axis, or as cases or rates."""
    data = window.data
    is_plain = not (data.is_repeated or data.is_rate)
    return is_plain and not any(data.features[j].indicator for j in window.axes)


def class_dots(x: Any, y: Any, class_style: int, name: str) -> Trace:
    """Draw points of one class that are not rows of the data."""
    color, size, shape = (
        style.color(class_style),
        style.size(class_style, 8),
        style.shape(class_style),
    )
    return marks.dots(x, y, color, size, shape, literal(name, 18))


def solid_and_hollow(trace: Trace) -> list[Trace]:
    """Split the trace of a class into one of hollow markers and one of solid markers.

    A trace with a single symbol is much quicker to redraw when rows are added or removed.
    """
    marker = trace.get("marker", {})
    if not isinstance(marker.get("symbol"), list) or not isinstance(trace["x"], np.ndarray):
        return [trace]
    hollow = np.char.endswith(marker["symbol"], "open")
    shape = marker["symbol"][0].removesuffix("-open")
    return [
        trace
        | {key: trace[key][rows] for key in ("x", "y", "customdata")}
        | {"marker": marker | {"symbol": symbol, "line": marker["line"] | {"width": width}}}
        | {"showlegend": symbol == shape}
        for rows, symbol, width in ((hollow, f"{shape}-open", 2), (~hollow, shape, 0.8))
    ]


def jitter(count: int, width: float) -> Array:
    """Return seeded offsets that keep points at one place from hiding each other."""
    return np.random.default_rng(0).uniform(-width, width, count)
