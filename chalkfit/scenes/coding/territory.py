"""The map of which class a code gives each place."""

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.scenes import marks, regions, style
from chalkfit.scenes.classification import rug, summary
from chalkfit.scenes.marks import xy
from chalkfit.scenes.point_tools import can_edit
from chalkfit.scenes.scene import Panel, Trace
from chalkfit.scenes.window import Window

from .bench import Bench
from .table import NARROW


def grid_margins(bench: Bench, most: int = 200) -> Array:
    """Every classifier's margin across the picture. One feature is drawn as stripes."""
    window = bench.window
    count = int(np.clip(np.sqrt(3e7 / (bench.code.shape[1] * (len(window.held) + 30))), 40, most))
    if window.flat:
        return window.over_grid(count, bench.margins)
    return np.tile(bench.margins(window.lift(window.along(count))), (count, 1, 1))


def class_map(bench: Bench) -> list[Trace]:
    """Each class's region."""

    def draw() -> list[Trace]:
        winners = bench.decide(grid_margins(bench)).winner
        return regions.class_regions(bench.window, [regions.as_scores(winners, len(bench.code))])

    return bench.data.memo.get(("map", bench.key, bench.decoding, bench.window.axes), draw)


def contested(bench: Bench) -> tuple[list[Trace], dict[str, float]]:
    """Shading where no class or several claim the ground, and the shares of the picture.

    In one-vs-rest a class claims a place if its own classifier says yes. Otherwise it claims one
    if no class is nearer.
    """
    window, margins = bench.window, grid_margins(bench)
    claims = (margins > 0 if bench.settings.code == "ovr" else bench.decide(margins).nearest).sum(
        axis=-1
    )
    traces = [
        marks.area(*marks.xy(regions.above(window, 1.0 * where, 0.5)), style.tint(color, 0.4), name)
        for where, color, name in (
            (claims == 0, "#8c8c8c", _("none")),
            (claims > 1, style.VIOLET, _("several")),
        )
        if where.any()
    ]
    if margins.shape[-1] <= NARROW:
        lines = marks.joined(
            regions.level_line(window, column) for column in np.moveaxis(margins, -1, 0)
        )
        traces.append(marks.line(*marks.xy(lines), style.INK, 1))
    return traces, {"none": float(np.mean(claims == 0)), "several": float(np.mean(claims > 1))}


def data_points(window: Window, **meta: str) -> list[Trace]:
    """The rows, in their classes' colors."""
    if window.flat:
        return window.points(*xy(window.places), can_edit(window), meta=meta)
    return rug(window, 1)


def map_panel(window: Window, traces: list[Trace], title: str, click: str = "") -> Panel:
    """The window, with these layers."""
    y_axis = window.axis(1, showgrid=False) if window.flat else style.bare((-0.2, 1))
    legend = len(window.data.classes) <= 6
    frame = style.layout(window.title(title), window.axis(showgrid=False), y_axis, legend)
    return Panel(traces, frame, summary(window), click)
