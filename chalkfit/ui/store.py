"""Where data and scenes come from, and which of them are shared between users.

Results on built-in data are shared, keyed by settings and language. Whatever derives from an
upload is kept in the memo of that upload, which lives in one session's state and goes with it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import streamlit as st

from chalkfit.data import DataError
from chalkfit.data.catalog import built_in
from chalkfit.data.dataset import Dataset
from chalkfit.data.memo import Memo, Shelf
from chalkfit.data.preparing import prepare
from chalkfit.data.source import Source
from chalkfit.data.upload import Upload
from chalkfit.export.models import Trained, train
from chalkfit.i18n import language
from chalkfit.player.packing import pack
from chalkfit.scenes.scene import Scene
from chalkfit.settings.base import DataSettings, Settings

from .turns import Turns

T = TypeVar("T")
TURNS = Turns(seconds=0.5)

View = Callable[[Dataset, Any], Scene]


@dataclass(frozen=True)
class Shown:
    """A scene as the page needs it: packed for the player, and without its bulky arrays."""

    packed: str
    scene: Scene

    @classmethod
    def of(cls, scene: Scene) -> "Shown":
        """Pack a scene."""
        return cls(pack(scene), replace(scene, panels=[], formulas=[]))


def upload() -> Upload | None:
    """This session's file."""
    return st.session_state.get("upload")


def own_upload(settings: DataSettings) -> Upload:
    """This session's file, which the settings say is in use."""
    if (found := upload()) and found.id == settings.data:
        return found
    raise DataError(
        "upload_lost",
        "These settings are for an uploaded file that this session does not have. An upload is "
        "kept only in memory, so a reload, a shared link or a restart of the server leaves it "
        "behind. Upload it again on the Data page.",
    )


def source(settings: DataSettings) -> Source:
    """The table that these settings name."""
    return own_upload(settings).source if settings.is_upload else built_in(settings)


def dataset(settings: Settings) -> Dataset:
    """The table, prepared for this page."""
    table, selection, need = source(settings), settings.selection, settings.need
    return table.memo.get(
        (selection, need, language.get()), lambda: prepare(table, selection, need)
    )


def shown(view: View, settings: Settings) -> Shown:
    """A view of the prepared table."""
    if not settings.uses_data:
        settings = replace(settings, **vars(type(settings)().selection))
    settings = replace(settings, lesson="", ask="")
    key, memo = (view, settings, language.get()), source(settings).memo
    return in_turn(memo, key, lambda: Shown.of(view(dataset(settings), settings)))


def trained(settings: Settings) -> tuple[Dataset, Trained]:
    """The prepared table, and the page's model trained on it."""
    data = dataset(settings)
    return data, in_turn(data.memo, settings, lambda: train(data, settings))


def in_turn(memo: Memo | Shelf, key: Hashable, compute: Callable[[], T]) -> T:
    """A cached result. Only the session that has to compute it joins the line."""
    return memo.get(key, TURNS.take()(compute))
