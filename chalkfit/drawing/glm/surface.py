"""The loss landscape as a surface in three dimensions. This one picture needs WebGL."""

from dataclasses import replace

import numpy as np

from chalkfit.drawing import style
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Growing, Panel, Trace
from chalkfit.i18n import _

from .landscape import Landscape


def surface_panel(landscape: Landscape, play: Playback, flat: Panel) -> Panel:
    """Draw the loss as a surface, with the path on it. Without WebGL, `flat` is shown."""
    center = landscape.center
    x, y = (np.linspace(*span, 36) for span in landscape.spans)
    z = landscape.anchor.loss + landscape.rise(np.stack(np.meshgrid(x, y), axis=-1) - center)
    top = float(min(z.max(), 1e3 * (1 + landscape.scale)))
    path = landscape.place(play.trace.theta[play.path])
    height = (
        landscape.anchor.loss + landscape.rise(path - center) + 0.01 * top
    )  # slightly above the surface
    surface = {"type": "surface", "x": x, "y": y, "z": np.minimum(z, top), "hoverinfo": "skip"}
    surface |= {"showscale": False, "colorscale": [[0, style.BLUE], [1, "#dcecf7"]], "opacity": 0.8}
    line: Trace = {"type": "scatter3d", "mode": "lines+markers", "hoverinfo": "skip"}
    line |= {"line": {"color": style.RED, "width": 5}, "marker": {"color": style.RED, "size": 2}}
    for key, values in zip("xyz", (*path.T, height), strict=True):
        line[key] = Growing(values, play.counts)
    names = [title.partition(":")[0] for title in landscape.titles()]
    axis_style = {"nticks": 4, "gridcolor": style.MUTED, "showbackground": False}
    axes = {
        f"{key}axis": {"title": {"text": name}, "range": span} | axis_style
        for key, name, span in zip("xyz", [*names, "J"], [*landscape.spans, (0, top)], strict=True)
    }
    layout = {key: flat.layout[key] for key in ("font", "paper_bgcolor", "showlegend")}
    layout["title"] = style.retitled(flat.layout, _("The loss J(θ). Drag to turn it"))["title"]
    layout["margin"] = {"l": 0, "r": 0, "t": 20, "b": 0}
    layout["scene"] = axes | {
        "aspectmode": "manual",
        "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.8},
        "camera": {"eye": {"x": 1.4, "y": -1.2, "z": 0.7}, "center": {"z": -0.2}},
    }
    from_above = style.retitled(flat.layout, _("No WebGL here, so the loss is shown from above"))
    fallback = replace(flat, invitation="", layout=from_above)
    return Panel([surface, line], layout, flat.summary, weight=flat.weight, without_webgl=fallback)
