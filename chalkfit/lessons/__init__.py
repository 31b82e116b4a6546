"""The course. The lessons themselves are data, in course.toml."""

import operator
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from chalkfit.i18n import _
from chalkfit.settings.base import Settings
from chalkfit.settings.codec import decode
from chalkfit.settings.pages import PAGES

RELATIONS = {"<": operator.lt, ">": operator.gt, "=": operator.eq}


@dataclass(frozen=True)
class Lesson:
    """course.toml explains each field."""

    id: str
    title: str
    address: str
    question: str
    answer: str
    attempt: str
    claims: list[list[Any]]
    others: dict[str, str] = field(default_factory=dict)

    @property
    def page(self) -> str:
        """The page that it opens."""
        return self.address.partition("?")[0]

    @property
    def query(self) -> dict[str, str]:
        """The link parameters that open it."""
        return dict(parse_qsl(self.address.partition("?")[2])) | {"lesson": self.id}

    def facts(self, facts_of: Callable[[Settings], Mapping[str, Any]]) -> dict[str, Any]:
        """What its own scene computes, and under their prefixes what the others do."""
        found: dict[str, Any] = {}
        for prefix, address in ({"": self.address} | self.others).items():
            page, _mark, query = address.partition("?")
            settings = decode(PAGES[page], {k: v for k, v in parse_qsl(query) if k != "step"})[0]
            found.update(flattened(prefix, facts_of(settings)))
        return found

    def explanation(self, facts: Mapping[str, Any]) -> str:
        """The answer, with the numbers in it."""
        return _(self.answer).format(**facts)

    def holds(self, facts: Mapping[str, Any]) -> bool:
        """Whether these numbers bear out every claim."""
        return all(
            RELATIONS[sign](facts[name], facts.get(other, other))
            for name, sign, other in self.claims
        )


def flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Nested facts under names such as m10_true or errors_2."""
    if not isinstance(value, dict | list):
        yield name, value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from flattened(f"{name}_{key}".lstrip("_"), item)


@cache
def course() -> list[Lesson]:
    """The lessons, in teaching order."""
    text = (Path(__file__).parent / "course.toml").read_text("utf-8")
    return [Lesson(**entry) for entry in tomllib.loads(text)["lesson"]]
