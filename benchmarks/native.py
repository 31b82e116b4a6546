"""The baseline page: one of the app's scenes as native Plotly frames in `st.plotly_chart`."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import streamlit as st

from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.scene import Growing, Moving, Scene

sys.path.insert(0, str(Path(__file__).parents[1]))

from chalkfit.player.packing import numpy_to_json
from devtools.scenes import scene_of, settings_at

PLACES = [([0, 0.52], [0, 1]), ([0.6, 1], [0.45, 1]), ([0.6, 1], [0, 0.3])]


def native_figure(scene: Scene) -> dict[str, Any]:
    """The panels as subplots. Each frame holds only the traces that move."""
    traces, layout = [], {"height": 440, "showlegend": False, "margin": {"t": 10, "b": 10}}
    for i, (panel, (across, up)) in enumerate(zip(scene.panels, PLACES, strict=False)):
        n = str(i + 1) if i else ""
        traces += [trace | {"xaxis": f"x{n}", "yaxis": f"y{n}"} for trace in panel.traces]
        layout[f"xaxis{n}"] = panel.layout["xaxis"] | {"domain": across, "anchor": f"y{n}"}
        layout[f"yaxis{n}"] = panel.layout["yaxis"] | {
            "domain": up,
            "anchor": f"x{n}",
            "scaleanchor": None,
        }
    moving = [
        i
        for i, trace in enumerate(traces)
        if any(isinstance(trace[k], Moving | Growing) for k in "xy")
    ]
    frames = [
        {"traces": moving, "data": [in_frame({k: traces[i][k] for k in "xy"}, f) for i in moving]}
        for f in range(len(scene.timeline.labels))
    ]
    pace = {"frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    play = {"label": "Play", "method": "animate", "args": [None, pace]}
    layout["updatemenus"] = [{"type": "buttons", "buttons": [play]}]
    figure = {"data": [in_frame(trace, -1) for trace in traces], "layout": layout, "frames": frames}
    return json.loads(re.sub(r"var\(--\w+\)", "gray", json.dumps(figure, default=numpy_to_json)))


st.set_page_config(layout="wide")
settings = settings_at(st.query_params["scene"])
settings = settings.with_values(seed=st.sidebar.number_input("Seed", 0, 999))
st.plotly_chart(native_figure(scene_of(settings)))
