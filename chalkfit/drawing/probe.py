"""The probe: a marker that the user places in a picture, to see the prediction there."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.window import Window
from chalkfit.i18n import _
from chalkfit.settings.declaring import Changes

from . import marks, style
from .point_tools import rounded
from .scene import Handler, Tool, Trace


def probe_place(window: Window, chosen: Sequence[float]) -> Array:
    """Return the chosen place, or else one near the middle, where the classes usually meet."""
    if len(chosen) == len(window.axes):
        return np.array(chosen)
    pairs = zip(window.spans, (0.56, 0.6), strict=False)
    return np.array([rounded(low + at * (high - low), (low, high)) for (low, high), at in pairs])


def probe_mark(place: Array, height: float = 0) -> Trace:
    """Draw the probe, which can be dragged. With one feature it is drawn at `height`."""
    meta = {"drag": "probe", "reach": 16} | ({} if len(place) == 2 else {"lock": "y"})
    x, y = np.r_[place, height][:2, None]
    mark = marks.dots(
        x, y, style.INK, 22, "circle-cross-open", _("probe"), customdata=[0], meta=meta
    )
    mark["marker"]["line"]["width"] = 2.5
    return marks.for_term("query", mark)


def probe_tool() -> Tool:
    """Return the tool with which a click moves the probe."""
    return Tool("probe", _("Probe"))


def probe_handler(window: Window, also: Changes | None = None) -> Handler:
    """Return the handler that moves the probe to a gesture's place, with the changes `also`."""
    spans = window.spans
    return lambda _settings, g: {"probe": tuple(map(rounded, (g.x, g.y), spans))} | (also or {})
