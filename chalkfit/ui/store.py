"""Where data and scenes come from, and which of them are shared between users.

Results on built-in data are shared, keyed by settings and language. Whatever derives from an
upload is kept on the upload itself, which lives in one session's state and goes with it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import streamlit as st

from chalkfit.data import DataError
from chalkfit.data.catalog import built_in
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing import prepare
from chalkfit.data.source import Source
from chalkfit.data.upload import Upload
from chalkfit.i18n import language
from chalkfit.player.packing import pack
from chalkfit.scenes.scene import Scene
from chalkfit.settings.base import DataSettings, Need, Settings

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
    key = (settings.selection, settings.need, language.get())
    if not settings.is_upload:
        return shared_dataset(*key)
    return own_upload(settings).datasets.get(key, lambda: prepare(source(settings), *key[:2]))


def shown(view: View, settings: Settings) -> Shown:
    """A view of the prepared table."""
    if not settings.uses_data:
        settings = replace(settings, **vars(type(settings)().selection))
    settings = replace(settings, lesson="", ask="")
    key = (view, settings, language.get())
    if not settings.is_upload:
        return shared_scene(*key)
    return own_upload(settings).scenes.get(key, lambda: Shown.of(view(dataset(settings), settings)))


@lru_cache(maxsize=64)
def shared_dataset(selection: DataSettings, need: Need, _language: str) -> Dataset:
    """A built-in set, prepared."""
    return prepare(built_in(selection), selection, need)


@lru_cache(maxsize=128)
def shared_scene(view: View, settings: Settings, _language: str) -> Shown:
    """A view of a built-in set."""
    return Shown.of(view(dataset(settings), settings))
