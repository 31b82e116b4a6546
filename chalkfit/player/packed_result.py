"""Compute a scene and pack it for the player. These are the jobs that the server schedules."""

from dataclasses import replace
from typing import NamedTuple

from chalkfit.data.uploads.upload import Upload
from chalkfit.drafts import DraftRequest, draft
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, compute

from .packing import pack


class PackedResult(NamedTuple):
    """The scene as JSON for the player, and the result without the arrays that the JSON holds."""

    packed: str
    result: Result


def compute_packed(settings: Settings, upload: Upload | None) -> PackedResult:
    """Compute the result for these settings, and pack its scene."""
    result = compute(settings, upload)
    scene = replace(result.scene, panels=[], formulas=[])
    return PackedResult(pack(result.scene), replace(result, scene=scene))


def draft_packed(settings: Settings, upload: Upload | None, focus: DraftRequest) -> str:
    """Compute only the frame that is on the screen, and pack it."""
    return pack(draft(settings, upload, focus))
