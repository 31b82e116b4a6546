"""The facts (numbers and words) that a lesson quotes and checks."""

from collections.abc import Iterator, Mapping
from typing import Any

from chalkfit.data import DataError
from chalkfit.i18n import _
from chalkfit.remedies import Compute
from chalkfit.topics.catalog import split_link, view_of
from chalkfit.topics.declaration import View

from .course import Course, Lesson, errors_in, unknown_name_error
from .lesson_data import lesson_experiment
from .markdown import as_html


def view_at(link: str) -> View:
    """Return the view that a link opens."""
    topic, pairs = split_link(link)
    return view_of(topic.read(pairs)[0].settings)


def split_name(lesson: Lesson, name: str) -> tuple[str, str]:
    """Return the name of the other picture that a fact belongs to (or ""), and its name there."""
    other, _mark, rest = name.partition("_")
    return (other, rest) if other in lesson.others and rest else ("", name)


def meaning(lesson: Lesson, name: str) -> str:
    """Return the description of a fact. Raise a `DataError` if its view does not declare it."""
    other, fact = split_name(lesson, name)
    if description := view_at(lesson.others.get(other, lesson.address)).meaning_of(fact):
        return _(description)
    links = {"": lesson.address} | {f"{other}_": link for other, link in lesson.others.items()}
    raise unknown_name_error(
        name, [prefix + fact for prefix, link in links.items() for fact in view_at(link).facts]
    )


class Facts(Mapping[str, Any]):
    """A lesson's facts by name. A picture is computed when one of its facts is first needed."""

    def __init__(self, course: Course, lesson: Lesson, compute: Compute, student: str = "") -> None:
        self.course, self.lesson, self.compute, self.student = course, lesson, compute, student
        self.pictures: dict[str, dict[str, Any]] = {}

    def of(self, other: str) -> dict[str, Any]:
        """Return the facts of one of the other pictures or, for "", of the lesson's own."""
        if other not in self.pictures:
            address, upload = lesson_experiment(self.course, self.lesson, self.student, other)
            with errors_in(self.lesson.id, "others" if other else "address"):
                self.pictures[other] = self.compute(address.settings, upload).facts_at(address)
        return self.pictures[other]

    def __getitem__(self, name: str) -> Any:
        other, fact = split_name(self.lesson, name)
        return self.of(other)[fact]

    def __iter__(self) -> Iterator[str]:
        for other in ("", *self.lesson.others):
            yield from (f"{other}_{fact}" if other else fact for fact in self.of(other))

    def __len__(self) -> int:
        return sum(1 for _name in self)

    def needed(self, name: str) -> Any:
        """Return a fact, or raise a `DataError` if these settings do not give it."""
        if name not in self:
            raise DataError(
                "no_fact", "These settings give no {name}, which is {meaning}.",
                name=[name], meaning=meaning(self.lesson, name),
            )  # fmt: skip
        return self[name]

    def html(self, field: str) -> str:
        """Return one of the lesson's texts as HTML, with its facts filled in."""
        with errors_in(self.lesson.id, field):
            return as_html(
                getattr(self.lesson, field),
                lambda name: (self.needed(name), split_name(self.lesson, name)[0]),
            )
