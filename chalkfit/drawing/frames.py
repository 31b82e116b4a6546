"""One frame of a scene, as a scene."""

from dataclasses import replace
from typing import Any

import numpy as np

from chalkfit.models.focus import Focus

from .scene import SKIPPED, Growing, Moving, Panel, Scene, Staged, Trace


def in_frame(value: Any, frame: int) -> Any:
    """A trace, or any part of one, as it is in one frame."""
    if isinstance(value, dict):
        return {key: in_frame(item, frame) for key, item in value.items()}
    if isinstance(value, Moving | Staged):
        return value.frames[frame if len(value.frames) > 1 else 0]
    if isinstance(value, Growing):
        return np.asarray(value.values)[: np.asarray(value.counts)[frame]]
    return value


def draft_of(scene: Scene, focus: Focus) -> Scene:
    """Just what the player shows of it while the finger is down."""
    whole = scene.timeline
    frame = focus.frame(whole.positions) if whole.name == focus.timeline else whole.frame_at(None)

    def still(trace: Trace) -> Trace:
        trace = in_frame(trace, frame)
        return trace | {k: Moving([np.asarray(trace[k], float)]) for k in "xy" if "mode" in trace}

    def stopped(panel: Panel) -> Panel:
        narrow = panel.on_a_phone and stopped(panel.on_a_phone)
        return replace(panel, traces=[*map(still, panel.traces)], on_a_phone=narrow)

    one = slice(frame, frame + 1)
    return replace(
        scene,
        panels=[SKIPPED if p.without_webgl else stopped(p) for p in scene.panels],
        timeline=replace(
            whole, labels=whole.labels[one], positions=whole.positions[one], seconds=[1]
        ),
        formulas=scene.formulas[one] or scene.formulas,
        narration=scene.narration[one] or scene.narration,
        in_play="",
    )
