"""The built-in course. The lessons themselves are data, in course.toml."""

import operator
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from chalkfit.i18n import _
from chalkfit.settings.base import Settings
from chalkfit.topics.catalog import split_link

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
        return split_link(self.address)[1] | {"lesson": self.id}

    def facts(self, facts_of: Callable[[Settings], Mapping[str, Any]]) -> dict[str, Any]:
        """What its own scene computes, and under their prefixes what the others do."""
        found: dict[str, Any] = {}
        for prefix, address in ({"": self.address} | self.others).items():
            topic, pairs = split_link(address)
            found.update(flattened(prefix, facts_of(topic.read(pairs)[0].settings)))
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


def question_of(settings: Settings) -> str:
    """What is asked above the pictures: the teacher's own question, or the lesson's."""
    asked = (_(lesson.question) for lesson in course() if lesson.id == settings.lesson)
    return settings.ask or next(asked, "")
