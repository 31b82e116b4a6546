"""Scenes without a server, and their frames as ordinary Plotly figures."""

from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from chalkfit.data.catalog import built_in
from chalkfit.data.preparing import prepare
from chalkfit.data.source import Source
from chalkfit.scenes.scene import Growing, Moving, Scene, Staged
from chalkfit.scenes.views import view_of
from chalkfit.settings.base import Settings, kinds_of
from chalkfit.settings.codec import decode
from chalkfit.settings.pages import PAGES


def settings_at(address: str) -> Any:
    """The settings of an address such as "linear?rate=0.8". Nothing in it may be ignored."""
    page, _, query = address.partition("?")
    settings, ignored = decode(PAGES[page], dict(parse_qsl(query, keep_blank_values=True)))
    if ignored:
        raise ValueError(str(ignored[0]))
    return settings


def scene_of(settings: Settings | str, source: Source | None = None) -> Scene:
    """What a page shows for these settings, or at this address."""
    chosen = settings_at(settings) if isinstance(settings, str) else settings
    view = view_of(chosen.page)
    return view(prepare(source or built_in(chosen), chosen, chosen.need), chosen)


def in_frame(value: Any, frame: int) -> Any:
    """A trace, or any part of one, as it is in one frame."""
    if isinstance(value, dict):
        return {key: in_frame(item, frame) for key, item in value.items()}
    if isinstance(value, Moving | Staged):
        return value.frames[frame if len(value.frames) > 1 else 0]
    if isinstance(value, Growing):
        return np.asarray(value.values)[: np.asarray(value.counts)[frame]]
    return value


def every_view() -> list[str]:
    """The address of each view of each model page."""
    kinds: dict[str, Any] = {
        page: kinds_of(kind).get("view") for page, kind in PAGES.items() if page
    }
    return [f"{page}?view={view}" for page, kind in kinds.items() if kind for view in kind.options]
