"""Settings as text pairs, for links, lessons and saved files.

Only what differs from the page's defaults is written, so the defaults are part of the format.
"""

from collections.abc import Mapping
from typing import TypeVar

from algorithms.findings import Finding

from . import link_version1
from .base import Settings, kinds_of

VERSION = "2"

S = TypeVar("S", bound=Settings)


def encode(settings: Settings) -> dict[str, str]:
    """The version, and every setting that is not at its default."""
    defaults = type(settings)(data=settings.data_of(settings.view))
    changed = {
        name: kind.write(getattr(settings, name))
        for name, kind in kinds_of(type(settings)).items()
        if getattr(settings, name) != getattr(defaults, name)
    }
    return {"v": VERSION} | changed


def decode(page: type[S], pairs: Mapping[str, str]) -> tuple[S, list[str]]:
    """The settings, and whatever had to be ignored."""
    kinds, values, ignored = kinds_of(page), {}, []
    if pairs.get("v") == "1":
        pairs = link_version1.upgraded(page.page, pairs) | {"v": VERSION}
    for name, text in pairs.items():
        try:
            value = kinds[name].parse(text)
            page(**{name: value})
        except (KeyError, ValueError):
            if (name, text) != ("v", VERSION):
                ignored.append(f"{name}={text}"[:40])
        else:
            values[name] = value
    values.setdefault("data", page.data_of(values.get("view", page.view)))
    return page(**values), ignored


def ignoring(pairs: list[str]) -> Finding:
    """The message about parameters that could not be used."""
    return Finding(
        "ignored_settings",
        "Ignored, because they are unknown, damaged or beyond a limit: {settings}.",
        settings=pairs,
    )
