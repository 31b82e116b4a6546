"""What must hold of any scene."""

import json
import re
import runpy
from functools import partial
from unittest.mock import patch

import numpy as np
import plotly.graph_objects as go
import pytest

from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.scene import Growing, Moving, Staged
from chalkfit.export.script import DATA_FILE, data_table, script
from chalkfit.export.tables import as_csv
from chalkfit.i18n import worded
from chalkfit.player.packing import numpy_to_json, pack


def strictly_packed(scene):
    """Only an array may have gaps. The app's own encoder would write any NaN as null."""
    strict = partial(json.dumps, default=numpy_to_json, allow_nan=False)
    with patch("chalkfit.player.packing.to_json", strict):
        pack(scene)
    return json.loads(pack(scene))


def check_scene(scene, plotly=False):
    """It packs, every track has every frame, and no NaN reaches a reader."""
    frames = len(scene.timeline.labels)
    packed = strictly_packed(scene)
    assert len(scene.formulas) in (0, frames)
    assert len(scene.narration) == frames or not scene.glossary
    assert all(scene.narration)
    shown = [packed[key] for key in ("timeline", "formulas", "captions", "narration")]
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
                    assert count == frames or (count == 1 and isinstance(value, Moving | Staged))
            last = in_frame(trace, -1)
            if last["type"] == "scatter":
                assert np.shape(last["x"]) == np.shape(last["y"])
        if plotly:
            figure = {"data": [in_frame(t, -1) for t in panel.traces], "layout": panel.layout}
            go.Figure(json.loads(json.dumps(figure, default=numpy_to_json)))


@pytest.fixture(scope="session")
def check():
    return check_scene


def lacking(shown, expected, rtol=1e-5):
    """Those of the expected numbers that no table of a view holds."""
    cells = [cell for table in shown.tables.values() for cell in table.to_numpy().ravel()]
    found = [cell for cell in cells if isinstance(cell, float | int)]
    return [x for x in expected if not np.isclose(found, x, rtol=rtol, atol=1e-14).any()]


def run_script(fit, folder, monkeypatch):
    """Download a fit's script and data, run it, and give its variables."""
    recipe = fit.recipe()
    monkeypatch.chdir(folder)
    (folder / DATA_FILE).write_bytes(as_csv(data_table(recipe, fit.data.classes)))
    (folder / "fit.py").write_text(script(recipe, fit.data.classes), "utf-8")
    return runpy.run_path("fit.py")
