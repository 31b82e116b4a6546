"""A result as a page needs it."""

from dataclasses import replace
from typing import NamedTuple

from chalkfit.data.uploads.upload import Upload
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, compute

from .packing import pack


class Served(NamedTuple):
    """Packed for the player, and without its scene's bulky arrays."""

    packed: str
    result: Result


def serve(settings: Settings, upload: Upload | None) -> Served:
    """Compute and pack."""
    result = compute(settings, upload)
    scene = replace(result.scene, panels=[], formulas=[])
    return Served(pack(result.scene), replace(result, scene=scene))
