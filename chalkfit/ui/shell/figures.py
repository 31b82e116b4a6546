"""Figures outside the player, which do not move."""

import json
import re

import streamlit as st

from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.scene import Panel
from chalkfit.player.packing import numpy_to_json

#: Colors that show on a light page and on a dark one. Streamlit's theme supplies the text's.
NEUTRAL = {
    "ink": "null",
    "paper": '"rgba(0,0,0,0)"',
    "muted": '"gray"',
    "faint": '"rgba(128,128,128,0.2)"',
}


def static_figure(panel: Panel, key: str, height: int) -> None:
    """Show the last frame of a panel, with Streamlit's own chart."""
    traces = [in_frame(trace, -1) for trace in panel.traces]
    figure = json.dumps({"data": traces, "layout": panel.layout}, default=numpy_to_json)
    figure = re.sub(r'(?<=color": )"var\(--(\w+)\)"', lambda color: NEUTRAL[color[1]], figure)
    config = {"displaylogo": False, "showSendToCloud": False, "modeBarButtons": [["toImage"]]}
    st.plotly_chart(json.loads(figure), height=height, key=key, config=config)
