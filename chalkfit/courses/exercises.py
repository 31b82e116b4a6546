"""Whether an exercise is answered rightly. The app and the marking both ask here."""

from dataclasses import replace
from typing import Any, NamedTuple

from algorithms.findings import Refusal
from chalkfit.settings.address import Address
from chalkfit.topics.catalog import split_link, view_of

from .conditions import holds
from .course import Condition, Lesson, blaming
from .facts import Facts
from .opening import at_link, opening
from .typed_numbers import readings


class Attempt(NamedTuple):
    """A try at a goal."""

    #: The settings that it changes though they are not free.
    strays: list[str]
    #: The parts of the goal that it misses, each with its fact's value.
    unmet: list[tuple[Condition, Any]]

    @property
    def counts(self) -> bool:
        """Whether it earns the mark."""
        return not self.strays and not self.unmet


def allowed(lesson: Lesson, start: Address, tried: Address) -> Address:
    """The start, with just the free part of a try."""
    free = {name: value for name, value in tried.settings.values.items() if name in lesson.free}
    settings = start.settings.changed(**free)
    moves = {"step", view_of(settings).sweeps} & set(lesson.free)
    return replace(start, settings=settings, frame=tried.frame if moves else start.frame)


def strays(lesson: Lesson, start: Address, tried: Address) -> list[str]:
    """A setting may be as it was, or as a change to the free ones leaves it."""
    if tried.settings.page != start.settings.page:
        return ["page"]
    before, after = start.settings.values, allowed(lesson, start, tried).settings.values
    return [
        name
        for name, value in tried.settings.without_lesson.values.items()
        if name != "cleared" and value not in (before[name], after[name])
    ]


def attempt(facts: Facts, tried: Address) -> Attempt:
    """Fit the try, unless it breaks the rules."""
    lesson, (start, upload) = facts.lesson, opening(facts.course, facts.lesson, facts.student)
    if broken := strays(lesson, start, tried):
        return Attempt(broken, [])
    address = replace(allowed(lesson, start, tried), settings=tried.settings.without_lesson)
    now = Facts(facts.course, lesson, facts.compute, facts.student)
    now.pictures[""] = facts.compute(address.settings, upload).facts_at(address)
    return Attempt([], [(goal, now.get(goal[0])) for goal in lesson.goal if not holds(goal, now)])


def handed_in(facts: Facts, link: str) -> Address:
    """The address in an answer. What makes the data personal may be left unsaid."""
    lesson, (topic, pairs) = facts.lesson, split_link(link)
    for ignored in topic.read(pairs)[1]:
        raise Refusal(ignored.kind, ignored.sentence, **ignored.fields)
    tried = at_link(facts.course, lesson, link).address
    start = opening(facts.course, lesson, facts.student).address.settings
    unsaid = {name: start.values[name] for name in ("seed", "edits") if name not in pairs}
    return tried.with_values(**unsaid) if lesson.personal else tried


def is_right(facts: Facts, answer: Any) -> bool:
    """Recomputed from the lesson. Only a mistake of the course's own is raised."""
    lesson = facts.lesson
    if lesson.expect:
        if not (values := readings(answer)):
            return False
        with blaming(lesson.id, "expect"):
            truth = facts.needed(lesson.expect)
        return any(
            abs(v - truth) <= (lesson.tolerance + 1e-9) * abs(truth) + 1e-15 < 1e300 for v in values
        )
    try:
        return isinstance(answer, str) and attempt(facts, handed_in(facts, answer)).counts
    except Refusal as refusal:
        if refusal.kind == "in_lesson":
            raise
        return False
