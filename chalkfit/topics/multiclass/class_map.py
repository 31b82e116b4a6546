"""Drawing the class that a code predicts at each place of the picture."""

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.window import Window
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.points import (
    can_edit,
    class_summary,
    feature_axis,
    row_marks,
    rug,
)
from chalkfit.drawing.scene import Panel, Trace
from chalkfit.i18n import _
from chalkfit.models.multiclass import FittedCode

from .code_table import MOST_NARROW_COLUMNS

#: The regions are smoothed, so a coarser grid serves than for measuring their shares.
MAP_GRID = 150


def grid_margins(fitted: FittedCode, window: Window, most: int = 200) -> Array:
    """Return every classifier's margin on a grid. With one feature, the grid repeats one row."""
    count = int(np.clip(np.sqrt(3e7 / (fitted.code.shape[1] * (len(window.held) + 30))), 40, most))
    if window.has_two_axes:
        return window.over_grid(count, fitted.margins)
    return np.tile(fitted.margins(window.rows_at(window.along(count))), (count, 1, 1))


def class_map(fitted: FittedCode, window: Window) -> list[Trace]:
    """Draw each class's region."""

    def draw() -> list[Trace]:
        winners = fitted.decide(grid_margins(fitted, window, MAP_GRID)).winner
        return regions.class_regions(window, [regions.as_scores(winners, len(fitted.code))])

    return fitted.data.cache.get(("map", fitted.key, fitted.decoding, window.axes), draw)


def contested(fitted: FittedCode, window: Window) -> tuple[list[Trace], dict[str, float]]:
    """Shade the places that no class or several classes claim, and return their shares.

    In one-vs-rest, a class claims a place if its own classifier says yes. Otherwise it claims a
    place if no class is nearer.
    """
    margins = grid_margins(fitted, window)
    is_claimed = margins > 0 if fitted.settings.code == "ovr" else fitted.decide(margins).nearest
    claims = is_claimed.sum(axis=-1)
    traces = [
        marks.area(*marks.xy(regions.above(window, 1.0 * where, 0.5)), style.tint(color, 0.4), name)
        for where, color, name in (
            (claims == 0, "#8c8c8c", _("none")),
            (claims > 1, style.VIOLET, _("several")),
        )
        if where.any()
    ]
    if margins.shape[-1] <= MOST_NARROW_COLUMNS:
        lines = marks.joined(
            regions.level_line(window, column) for column in np.moveaxis(margins, -1, 0)
        )
        traces.append(marks.line(*marks.xy(lines), style.INK, 1))
    return traces, {"unclaimed": np.mean(claims == 0), "contested": np.mean(claims > 1)}


def data_points(window: Window, **meta: str) -> list[Trace]:
    """Draw the rows in the colors of their classes."""
    if window.has_two_axes:
        return row_marks(window, *marks.xy(window.places), can_edit(window), meta=meta)
    return rug(window, 1)


def map_panel(window: Window, traces: list[Trace], title: str, click: str = "") -> Panel:
    """Return a panel that shows these traces over the window's features."""
    y_axis = (
        feature_axis(window, 1, showgrid=False) if window.has_two_axes else style.bare((-0.2, 1))
    )
    legend = len(window.data.classes) <= 6
    frame = style.layout(title, feature_axis(window, showgrid=False), y_axis, legend)
    return Panel(traces, frame, class_summary(window), click)
