"""A course as TOML text, and back."""

import math
import re
import tomllib
from collections.abc import Callable
from dataclasses import fields
from pathlib import PurePosixPath
from typing import Any

import tomli_w

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data import DataError

from .conditions import RELATIONS
from .course import Course, Lesson, blaming, unknown

FORMAT, VERSION = "chalkfit-course", 1
#: The other columns of the table of marks.
RESERVED = ("student", "total")
SINGLE_QUOTES = Finding("quotes", "Put text with a backslash between single quotes.")

Shape = tuple[Callable[[Any], object], Finding]


def is_text(value: Any, most: int = limits.FIELD_CHARACTERS) -> bool:
    """Text, and not too much."""
    return isinstance(value, str) and len(value) <= most


def is_link(value: Any) -> bool:
    """An address may be as long as any that the player holds."""
    return is_text(value, limits.MESSAGE_CHARACTERS)


def is_number(value: Any) -> bool:
    """A finite one, and no truth value."""
    return type(value) in (int, float) and abs(value) < 1e300 and math.isfinite(value)


def is_inside(value: Any) -> bool:
    """A path that cannot leave the course's folder, on any system."""
    plain = is_text(value, 200) and re.fullmatch(r"[^/\\:\0][^\\:\0]*", value)
    return bool(plain) and ".." not in PurePosixPath(value).parts


def is_condition(value: Any) -> bool:
    """A name, a sign and a value."""
    if not (isinstance(value, list) and len(value) == 3 and all(is_text(v, 80) for v in value[:2])):
        return False
    if value[1] not in RELATIONS:
        raise unknown(value[1], [*RELATIONS])
    return is_text(value[2], 200) or is_number(value[2]) or isinstance(value[2], bool)


def is_others(value: Any) -> bool:
    """Addresses, by the prefixes of their facts."""
    few = isinstance(value, dict) and len(value) <= limits.OTHERS
    return few and all(
        re.fullmatch("[A-Za-z][A-Za-z0-9]{0,19}", k) and is_link(v) for k, v in value.items()
    )


def list_of(test: Callable[[Any], bool], most: int) -> Callable[[Any], bool]:
    """The test of a list."""
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(test, value))


TEXT: Shape = (
    is_text,
    Finding(
        "shape",
        "It takes text in quotes, of up to {most:,} characters.",
        most=limits.FIELD_CHARACTERS,
    ),
)
NAMES: Shape = (
    list_of(is_text, limits.COLUMNS),
    Finding("shape", "It takes a list of names in quotes."),
)
PATH: Shape = is_inside, Finding("shape", "It takes the name of a file inside the course's folder.")
CONDITIONS: Shape = list_of(is_condition, limits.CONDITIONS), Finding(
    "shape", "It takes a list of up to {most} conditions, such as {example}.",
    most=limits.CONDITIONS, example='[["steps", "<", 500]]',
)  # fmt: skip
SHAPES: dict[str, Shape] = {
    "id": (
        lambda value: (
            is_text(value) and re.fullmatch(r"\w[\w.-]{0,39}", value) and value not in RESERVED
        ),
        Finding(
            "shape",
            "It takes up to 40 letters, digits and hyphens, but not {names}.",
            names=RESERVED,
        ),
    ),
    "address": (is_link, Finding("shape", "It takes a link in quotes.")),
    **dict.fromkeys(("title", "target", "question", "answer", "attempt", "expect"), TEXT),
    "file": PATH,
    "reading": PATH,
    "features": NAMES,
    "free": NAMES,
    "claims": CONDITIONS,
    "goal": CONDITIONS,
    "others": (
        is_others,
        Finding(
            "shape",
            "It takes up to {most} links, each under a name of letters and digits.",
            most=limits.OTHERS,
        ),
    ),
    "tolerance": (
        lambda value: is_number(value) and 0 <= value <= 1,
        Finding("shape", "It takes a share from 0 to 1, such as 0.02."),
    ),
    "personal": (
        lambda value: isinstance(value, bool),
        Finding("shape", "It takes true or false."),
    ),
}


def parse(text: str) -> Course:
    """The course, as yet without its files. What its names refer to is not checked here."""
    try:
        given = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DataError(
            "not_toml",
            "This is not valid TOML: {error}. {advice}",
            error=str(error)[:120],
            advice=SINGLE_QUOTES if "\\" in str(error) else "",
        ) from error
    if (
        given.get("format") != FORMAT
        or type(given.get("version")) is not int
        or given["version"] < 1
    ):
        raise DataError(
            "not_a_course", "A course begins with the lines {format} and {version}.",
            format=f'format = "{FORMAT}"', version=f"version = {VERSION}",
        )  # fmt: skip
    if given["version"] > VERSION:
        raise DataError("newer_file", "This was saved by a newer Chalkfit. Update to open it.")
    for key in given.keys() - (keys := ["format", "version", "title", "for_students", "lesson"]):
        raise unknown(key, keys)
    title, entries = given.get("title", ""), given.get("lesson", [])
    if not (
        is_text(title) and isinstance(entries, list) and all(isinstance(e, dict) for e in entries)
    ):
        raise DataError(
            "not_a_course", "A course has a title in quotes, and [[lesson]] above each lesson."
        )
    check_count(len(entries))
    lessons = [lesson_from(entry, number) for number, entry in enumerate(entries, 1)]
    for i, lesson in enumerate(lessons):
        if lesson.id in (earlier.id for earlier in lessons[:i]):
            with blaming(lesson.id, "id"):
                raise DataError("same_id", "An earlier lesson has the same id.")
    return Course(title, lessons, for_students=given.get("for_students") is True)


def check_count(lessons: int) -> None:
    """Refuse too many."""
    if lessons > limits.LESSONS:
        raise DataError(
            "too_many_lessons", "A course can have {most} lessons. Split it.", most=limits.LESSONS
        )


def lesson_from(entry: dict[str, Any], number: int) -> Lesson:
    """One [[lesson]]. Until it has an id, its number names it."""
    name = entry["id"] if SHAPES["id"][0](entry.get("id")) else number
    for key in [*entry, "id", "address"]:
        with blaming(name, key[:60]):
            if key not in SHAPES:
                raise unknown(key, [*SHAPES])
            if key not in entry:
                raise DataError("missing_field", "It is missing.")
            if not SHAPES[key][0](entry[key]):
                shape = SHAPES[key][1]
                raise DataError(shape.kind, shape.sentence, **shape.fields)
    return Lesson(**{key: value for key, value in entry.items() if value != []})


def entry_of(lesson: Lesson) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    blank, given = Lesson("", ""), {f.name: getattr(lesson, f.name) for f in fields(lesson)}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in given.items()
        if name == "address" or value not in (getattr(blank, name), [])
    }


def written(course: Course) -> str:
    """The text, with a [[lesson]] for each lesson however short it is."""
    head = {"format": FORMAT, "version": VERSION, "title": course.title}
    parts = [tomli_w.dumps(head | ({"for_students": True} if course.for_students else {}))]
    for lesson in course.lessons:
        entry = entry_of(lesson)
        others = entry.pop("others", {})
        parts.append("[[lesson]]\n" + tomli_w.dumps(entry, multiline_strings=True))
        parts += ["[lesson.others]\n" + tomli_w.dumps(others)] * bool(others)
    return "\n".join(parts)
