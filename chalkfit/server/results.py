"""Where results come from, and which of them are shared between users.

Results on built-in data are shared, keyed by settings and language. Whatever derives from an
upload is kept in the memo of that upload, which lives in one session's state and goes with it.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from chalkfit.data.memo import Memo, Shelf
from chalkfit.data.upload import Upload, source_of
from chalkfit.i18n import language
from chalkfit.player.packing import pack
from chalkfit.settings.base import Settings
from chalkfit.topics.catalog import Result, compute, view_of

from .waiting_line import Turns

T = TypeVar("T")

TURNS = Turns(seconds=0.5)


class Served(NamedTuple):
    """A result as a page needs it: packed for the player, and without its scene's bulky arrays."""

    packed: str
    result: Result


def served(settings: Settings, upload: Upload | None) -> Served:
    """The result for these settings, in the current language."""
    if not view_of(settings).uses_data(settings):
        settings = replace(settings, **vars(type(settings)().selection))
    settings = replace(settings, lesson="", ask="")

    def serve() -> Served:
        result = compute(settings, upload)
        scene = replace(result.scene, panels=[], formulas=[])
        return Served(pack(result.scene), replace(result, scene=scene))

    return in_turn(source_of(settings, upload).memo, (settings, language.get()), serve)


def in_turn(memo: Memo | Shelf, key: Hashable, compute: Callable[[], T]) -> T:
    """A cached result. Only the session that has to compute it joins the line."""
    return memo.get(key, TURNS.take()(compute))
