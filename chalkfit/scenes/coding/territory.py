"""The map of which class a code gives each place."""

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.scenes import regions, style
from chalkfit.scenes.classification import rug, summary
from chalkfit.scenes.marks import xy
from chalkfit.scenes.point_tools import can_edit
from chalkfit.scenes.scene import Panel, Trace
from chalkfit.scenes.window import Window

from .bench import Bench


def grid_margins(bench: Bench) -> Array:
    """Every classifier's margin across the picture. One feature is drawn as stripes."""
    window = bench.window
    count = int(np.clip(np.sqrt(3e7 / (bench.code.shape[1] * (len(window.held) + 30))), 40, 200))
    if window.flat:
        return window.over_grid(count, bench.margins)
    return np.tile(bench.margins(window.lift(window.along(count))), (count, 1, 1))


def class_map(bench: Bench) -> list[Trace]:
    """Each class's region."""

    def draw() -> list[Trace]:
        winners = bench.decide(grid_margins(bench)).winner
        return regions.class_regions(bench.window, [regions.as_scores(winners, len(bench.code))])

    return bench.data.memo.get(("map", bench.key, bench.decoding, bench.window.axes), draw)


def data_points(window: Window, **meta: str) -> list[Trace]:
    """The rows, in their classes' colors."""
    if window.flat:
        return window.points(*xy(window.places), can_edit(window), meta=meta)
    return rug(window, 1)


def map_panel(window: Window, traces: list[Trace], title: str = "", click: str = "") -> Panel:
    """The window, with these layers."""
    y_axis = window.axis(1, showgrid=False) if window.flat else style.bare((-0.2, 1))
    legend = len(window.data.classes) <= 6
    frame = style.layout(
        title or _("Each class's region"), window.axis(showgrid=False), y_axis, legend
    )
    return Panel(traces, frame, summary(window), click)
