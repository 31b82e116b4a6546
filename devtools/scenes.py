"""Scenes without a server, and their frames as ordinary Plotly figures."""

from typing import Any

from chalkfit.data.uploads.upload import Upload
from chalkfit.drawing.scene import Scene
from chalkfit.settings.address import Address
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import TOPICS, Result, compute, split_link


def address_at(link: str) -> Address:
    """The address of a link such as "linear?rate=0.8". Nothing in it may be ignored."""
    topic, pairs = split_link(link)
    address, ignored = topic.read(pairs)
    if ignored:
        raise ValueError(str(ignored[0]))
    return address


def settings_at(link: str) -> Any:
    """A link's settings."""
    return address_at(link).settings


def result_of(settings: Settings | str, upload: Upload | None = None) -> Result:
    """What a page computes for these settings or this link, on its own data or on an upload."""
    chosen = settings_at(settings) if isinstance(settings, str) else settings
    return compute(chosen.with_values(data=upload.id) if upload else chosen, upload)


def scene_of(settings: Settings | str, upload: Upload | None = None) -> Scene:
    """What it draws."""
    return result_of(settings, upload).scene


def facts_of(link: str) -> dict[str, Any]:
    """What a lesson at this link may quote."""
    return result_of(link).facts_at(address_at(link))


def every_view() -> list[str]:
    """The address of each view of each model page."""
    return [
        f"{page}?view={view}"
        for page, topic in TOPICS.items()
        if topic.mathematics
        for view in topic.views
    ]
