"""The view that decodes one case."""

from dataclasses import replace

from chalkfit.i18n import _
from chalkfit.scenes.point_tools import point_tools
from chalkfit.scenes.probe import probe_handler, probe_mark, probe_tool
from chalkfit.scenes.scene import Changes, Gesture, Scene
from chalkfit.settings.pages import MulticlassSettings

from .bench import Bench
from .distances import Distances
from .table import NARROW
from .territory import class_map, data_points, map_panel


def flip(now: MulticlassSettings, gesture: Gesture) -> Changes:
    """Turn one answer wrong, or right again."""
    return {"flips": tuple(sorted({*now.flips} ^ {gesture.mark}))}


def measures(bench: Bench) -> list[str]:
    """What to show beside each class."""
    return ["hamming", "euclidean"] + ["loss"] * (bench.decoding == "loss")


def decoding_scene(bench: Bench) -> Scene:
    """The regions with a probe, and the probe's distance table."""
    data, window, s = bench.data, bench.window, bench.settings
    margins = bench.margins(bench.case)[0]
    table = Distances(
        bench.code, data.classes, data.styles, margins, bench.decoding, s.flips, measures(bench)
    )
    wide = bench.code.shape[1] > NARROW
    # Where the picture hides features, a click on a point must mean that row, not that place.
    pick = {} if window.whole else {"click": "row"}
    layers = [
        *class_map(bench),
        *data_points(window, **pick),
        probe_mark(bench.case[0, list(window.axes)], 0.5),
    ]
    picture = map_panel(window, layers, _("Click to decode a point"), "probe")
    parts = point_tools(window, s, first=[probe_tool()])
    parts["handlers"] |= {
        "probe": probe_handler(window, {"row": 0, "flips": ()}),
        "row": lambda _now, gesture: {"row": gesture.mark, "flips": ()},
        "flip": flip,
    }
    captions = [table.verdict(), *window.captions()]
    if s.row in data.rows:
        truth = data.classes[data.index[data.rows == s.row][0]]
        captions.insert(0, _("Row {row} is “{name}”.").format(row=s.row, name=truth))
    scene = Scene(
        [picture, table.panel()], table.timeline(), table.formulas(), captions, 0.42,
        notices=bench.notices(), sheets=[table.sheet()], **parts,
    )  # fmt: skip
    return replace(scene, panels=scene.panels[::-1], split=0.75, tools=[]) if wide else scene
