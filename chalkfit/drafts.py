"""Drafts: the one frame that is on screen while the user drags something.

A draft is the full scene with some details left out. This module decides which.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .data.uploads.upload import Upload
from .drawing.frames import in_frame
from .drawing.scene import Detail, Moving, Panel, Scene, Trace
from .models.frames import Frames
from .settings.page import Settings
from .topics.catalog import compute

#: These gestures change the loss itself, so its contours cannot be taken from the cache.
NEW_LANDSCAPE = ("move", "noise", "l2")


class DraftRequest(NamedTuple):
    """What the player has on screen."""

    #: The name of its timeline, and the position on it; None stands for the end.
    timeline: str
    position: float | None
    #: The name of the gesture. The player sends it only if it wants a partial draft.
    gesture: str = ""
    #: Whether the screen is known to be wider than a phone's.
    wide: bool = False

    @property
    def is_partial(self) -> bool:
        """Whether the draft has only the main pictures, and no text."""
        return bool(self.gesture)

    @property
    def leave_out(self) -> list[Detail]:
        """The details that this draft leaves out."""
        details: dict[Detail, bool] = {
            "sweep": True, "findings": True, "phone": self.wide, "curve": self.is_partial,
            "exact_fit": self.is_partial, "landscape": self.gesture in NEW_LANDSCAPE,
        }  # fmt: skip
        return [detail for detail, is_left_out in details.items() if is_left_out]


def draft(settings: Settings, upload: Upload | None, request: DraftRequest) -> Scene:
    """Return the scene for these settings, with only the frame that is on screen."""
    frames = Frames(True, request.position)
    scene = compute(settings, upload, frames, request.leave_out).scene
    whole = scene.timeline
    is_same = whole.name == request.timeline
    frame = frames.among(whole.positions).start if is_same else whole.frame_at(None)
    one = slice(frame, frame + 1)
    timeline = replace(whole, labels=whole.labels[one], positions=whole.positions[one], seconds=[1])
    panels = [panel_in_frame(panel, frame) for panel in scene.panels]
    if request.is_partial:
        return Scene(panels, replace(timeline, labels=[""]))
    return replace(
        scene,
        panels=panels,
        timeline=timeline,
        formulas=scene.formulas[one] or scene.formulas,
        narration=scene.narration[one] or scene.narration,
        in_play="",
    )


def panel_in_frame(panel: Panel, frame: int) -> Panel:
    """Return one frame of a panel. A picture in three dimensions is too slow to follow a drag."""
    if panel.without_webgl:
        return Panel([], {}, "")

    def still(trace: Trace) -> Trace:
        trace = in_frame(trace, frame)
        # Coordinates in a track are packed as bytes, which is faster than a list in JSON.
        return trace | {k: Moving([np.asarray(trace[k], float)]) for k in "xy" if "mode" in trace}

    narrow = panel.on_a_phone and panel_in_frame(panel.on_a_phone, frame)
    return replace(panel, traces=[*map(still, panel.traces)], on_a_phone=narrow)
