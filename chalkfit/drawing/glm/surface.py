"""The loss landscape as a surface in three dimensions. This one picture needs WebGL."""

from dataclasses import replace

import numpy as np

from chalkfit.drawing import style
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Growing, Panel
from chalkfit.i18n import _

from .landscape import Landscape


def surface_panel(land: Landscape, play: Playback, flat: Panel) -> Panel:
    """Draw the loss as a surface, with the path on it. Without WebGL, `flat` is shown."""
    center = land.place(land.anchor.theta[None])[0]
    x, y = (np.linspace(*span, 36) for span in land.spans)
    z = land.anchor.loss + land.rise(np.stack(np.meshgrid(x, y), axis=-1) - center)
    top = float(min(z.max(), 1e3 * (1 + land.scale)))
    path = land.place(play.trace.theta[play.path])
    height = land.anchor.loss + land.rise(path - center) + 0.01 * top  # slightly above the surface
    traces = [
        {
            "type": "surface",
            "x": x,
            "y": y,
            "z": np.minimum(z, top),
            "showscale": False,
            "colorscale": [[0, style.BLUE], [1, "#dcecf7"]],
            "opacity": 0.8,
            "hoverinfo": "skip",
        },
        {
            "type": "scatter3d",
            "mode": "lines+markers",
            "hoverinfo": "skip",
            "line": {"color": style.RED, "width": 5},
            "marker": {"color": style.RED, "size": 2},
        }
        | {
            key: Growing(values, play.counts)
            for key, values in zip("xyz", (*path.T, height), strict=True)
        },
    ]
    names = [title.partition(":")[0] for title in land.titles()]
    axes = {
        f"{key}axis": {
            "title": {"text": name},
            "range": span,
            "nticks": 4,
            "gridcolor": style.MUTED,
            "showbackground": False,
        }
        for key, name, span in zip("xyz", [*names, "J"], [*land.spans, (0, top)], strict=True)
    }
    frame = {key: flat.layout[key] for key in ("font", "paper_bgcolor", "showlegend")}
    frame["title"] = style.retitled(flat.layout, _("The loss J(θ). Drag to turn it"))["title"]
    frame["margin"] = {"l": 0, "r": 0, "t": 20, "b": 0}
    frame["scene"] = axes | {
        "aspectmode": "manual",
        "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.8},
        "camera": {"eye": {"x": 1.4, "y": -1.2, "z": 0.7}, "center": {"z": -0.2}},
    }
    fallback = replace(
        flat,
        invitation="",
        layout=style.retitled(flat.layout, _("No WebGL here, so the loss is shown from above")),
    )
    return Panel(traces, frame, flat.summary, weight=flat.weight, without_webgl=fallback)
