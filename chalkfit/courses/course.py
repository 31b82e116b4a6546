"""A course as a value. docs/formats.md explains each field."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from algorithms.findings import Finding, Refusal
from algorithms.lazy import lazy
from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload

#: What a students' copy has in place of the fact that an exercise expects.
WITHHELD = "?"
#: A fact's name, a sign, and a constant or another fact's name.
Condition = Sequence[Any]


@dataclass(frozen=True)
class Lesson:
    """A demonstration or, with `expect` or `goal`, an exercise."""

    id: str
    address: str
    title: str = ""
    file: str = ""
    reading: str = ""
    target: str = ""
    features: Sequence[str] = ()
    question: str = ""
    answer: str = ""
    attempt: str = ""
    claims: Sequence[Condition] = ()
    others: Mapping[str, str] = field(default_factory=dict)
    expect: str = ""
    tolerance: float = 0.02
    goal: Sequence[Condition] = ()
    free: Sequence[str] = ()
    personal: bool = False

    @property
    def name(self) -> str:
        """What a list calls it."""
        return self.title or self.id

    @property
    def is_exercise(self) -> bool:
        """Whether it is marked."""
        return bool(self.expect or self.goal)


@dataclass(frozen=True, eq=False)
class Attachment:
    """A file beside the course. Every later state of a draft shares it, and so reads it once."""

    content: bytes
    #: By the stored choices that it was read with.
    uploads: dict[bytes, Upload] = field(default_factory=dict)

    @lazy
    def digest(self) -> str:
        """A name for its content."""
        return hashlib.sha256(self.content).hexdigest()[:20]


@dataclass(frozen=True)
class Course:
    """Lessons in teaching order, with the files that they name."""

    title: str = ""
    lessons: Sequence[Lesson] = ()
    files: Mapping[str, Attachment] = field(default_factory=dict)
    #: Whether the exercises' answers have been taken out.
    for_students: bool = False

    @property
    def exercises(self) -> list[Lesson]:
        """The lessons that are marked."""
        return [lesson for lesson in self.lessons if lesson.is_exercise]

    def lesson(self, id: str) -> Lesson | None:
        """The one with this id."""
        return next((lesson for lesson in self.lessons if lesson.id == id), None)


def unknown(name: object, names: Sequence[str]) -> DataError:
    """The error about a name that is none of these."""
    name = str(name)[:60]
    words = [word for word in re.split(r"[\W_]+", name) if word in names]
    if (
        nearest := get_close_matches(name, [*names], 1, 0.75)
        or words[-1:]
        or get_close_matches(name, [*names], 1, 0)
    ):
        return DataError(
            "unknown_name", "{name} is unknown. The nearest valid name is {nearest}.",
            name=[name], nearest=nearest,
        )  # fmt: skip
    return DataError("unknown_name", "{name} is unknown.", name=[name])


@contextmanager
def blaming(lesson: str | int, field: str) -> Iterator[None]:
    """Say in which lesson and field anything inside the block was refused."""
    try:
        yield
    except Refusal as refusal:
        if refusal.kind == "in_lesson":
            raise
        reason: Finding = refusal.finding
        raise DataError(
            "in_lesson", "Lesson {lesson}, field {field}: {reason}",
            lesson=[lesson], field=[field], reason=reason,
        ) from refusal  # fmt: skip
