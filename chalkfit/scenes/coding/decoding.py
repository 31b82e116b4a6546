"""The view that decodes one case."""

from dataclasses import replace

from chalkfit.i18n import _
from chalkfit.scenes.point_tools import point_tools
from chalkfit.scenes.probe import probe_handler, probe_mark, probe_tool
from chalkfit.scenes.scene import Changes, Gesture, Scene
from chalkfit.scenes.style import percent
from chalkfit.settings.pages import MulticlassSettings

from .bench import Bench
from .distances import Distances
from .presets import measures_for
from .table import NARROW
from .territory import class_map, contested, data_points, map_panel


def flip(now: MulticlassSettings, gesture: Gesture) -> Changes:
    """Turn one answer wrong, or right again."""
    return {"flips": tuple(sorted({*now.flips} ^ {gesture.mark}))}


def distances_of(bench: Bench, still: int = 0) -> Distances:
    """The table of the chosen case."""
    data, s = bench.data, bench.settings
    margins = bench.margins(bench.case)[0]
    return Distances(
        bench.code,
        data.classes,
        data.styles,
        margins,
        bench.decoding,
        s.flips,
        measures_for(s),
        still,
    )


def decoding_scene(bench: Bench) -> Scene:
    """The regions with a probe, and the probe's distance table."""
    data, window, s = bench.data, bench.window, bench.settings
    table, (doubts, claims) = distances_of(bench), contested(bench) if s.shade else ([], {})
    wide = bench.code.shape[1] > NARROW
    # Where the picture hides features, a click on a point must mean that row, not that place.
    pick = {} if window.whole else {"click": "row"}
    layers = [
        *class_map(bench),
        *doubts,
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
    if s.code == "ovo" and not wide:
        captions.insert(0, table.votes())
    if claims:
        shares = {name: percent(share) for name, share in claims.items()}
        both = _("Of the picture, no class claims {none} and several claim {several}.")
        captions.append(
            (both if s.code == "ovr" else _("Ties cover {several} of the picture.")).format(
                **shares
            )
        )
    if s.row in data.rows:
        truth = data.classes[data.index[data.rows == s.row][0]]
        captions.insert(0, _("Row {row} is “{name}”.").format(row=s.row, name=truth))
    scene = Scene(
        [picture, table.panel()], table.timeline(), table.formulas(), captions, 0.42,
        notices=bench.notices(), sheets=[table.sheet()], facts=claims, **parts,
    )  # fmt: skip
    return replace(scene, panels=scene.panels[::-1], split=0.75, tools=[]) if wide else scene
