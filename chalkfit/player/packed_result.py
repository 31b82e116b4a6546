"""Compute a scene and pack it for the player."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from chalkfit.data.uploads.upload import Upload
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, compute

from .packing import pack


class PackedResult(NamedTuple):
    """The scene as JSON for the player, and the result that it belongs to."""

    packed: str
    result: Result


#: The type of `compute_packed`, so that a caller can pass a version with its own cache.
ComputePacked = Callable[[Settings, Upload | None], PackedResult]


def compute_packed(settings: Settings, upload: Upload | None) -> PackedResult:
    """Compute the result for these settings, and pack its scene.

    The figures, formulas, narration and glossary are then only in the JSON.
    """
    result = compute(settings, upload)
    scene = replace(result.scene, panels=[], formulas=[], narration=[], in_play="", glossary=())
    return PackedResult(pack(result.scene), replace(result, scene=scene))
