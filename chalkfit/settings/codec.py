"""Settings as text pairs, for links, lessons and saved files.

Only what differs from the page's defaults is written, so the defaults are part of the format.
"""

from collections.abc import Mapping
from typing import TypeVar

from algorithms.findings import Finding

from . import link_version1
from .kinds import parsed
from .page import Settings

VERSION = "2"

S = TypeVar("S", bound=Settings)


def encode(settings: Settings) -> dict[str, str]:
    """Return the version, and every setting that is not at its default."""
    defaults = settings.of(data=settings.data_of(settings.view)).values
    declared = settings.declarations()
    return {"v": VERSION} | {
        name: declared[name].kind.write(value)
        for name, value in settings.values.items()
        if value != defaults[name]
    }


def decode(page: type[S], pairs: Mapping[str, str]) -> tuple[S, list[str]]:
    """Return the settings that these pairs give, and the pairs that had to be ignored."""
    if pairs.get("v") == "1":
        pairs = link_version1.upgraded(page.page, pairs) | {"v": VERSION}
    values, ignored = {}, []
    for name, text in pairs.items():
        try:
            values[name] = parsed(page.declarations()[name].kind, text)
        except (KeyError, ValueError):
            if (name, text) != ("v", VERSION):
                ignored.append(f"{name}={text}"[:40])
    values.setdefault("data", page.data_of(values.get("view", page.view)))
    return page.of(**values), ignored


def ignoring(pairs: list[str]) -> Finding:
    """Return the message about parameters that could not be used."""
    return Finding(
        "ignored_settings",
        "Ignored, because they are unknown, damaged or beyond a limit: {settings}.",
        settings=pairs,
    )
