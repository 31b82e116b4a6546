import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from chalkfit.i18n import worded
from chalkfit.player.packing import constant, pack
from chalkfit.scenes.scene import Growing, Moving, Staged
from devtools.scenes import in_frame


def check_scene(scene, plotly=False):
    """It packs, every track has every frame, and no NaN reaches a reader."""
    frames = len(scene.timeline.labels)
    packed = json.loads(pack(scene))
    assert len(scene.formulas) in (0, frames)
    shown = [packed[key] for key in ("timeline", "formulas", "captions")]
    shown += [
        [panel["layout"], panel["summary"], [t.get("text") for t in panel["traces"]]]
        for panel in packed["panels"]
    ]
    shown += [worded(notice.finding) for notice in scene.notices]
    assert not re.search(r"\bnan\b|\binf\b", json.dumps(shown), re.IGNORECASE)
    for panel in scene.panels:
        assert panel.traces
        for name in ("xaxis", "yaxis"):
            low, high = panel.layout.get(name, {}).get("range", (0, 1))
            assert low != high
        for trace in panel.traces:
            for value in trace.values():
                if isinstance(value, Moving | Staged | Growing):
                    count = len(value.counts if isinstance(value, Growing) else value.frames)
                    assert count == frames or (count == 1 and isinstance(value, Moving))
            last = in_frame(trace, -1)
            if last["type"] == "scatter":
                assert np.shape(last["x"]) == np.shape(last["y"])
        if plotly:
            figure = {"data": [in_frame(t, -1) for t in panel.traces], "layout": panel.layout}
            go.Figure(json.loads(json.dumps(figure, default=constant)))


@pytest.fixture(scope="session")
def check():
    return check_scene
