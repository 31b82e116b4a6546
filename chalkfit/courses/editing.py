"""What a teacher does to a draft. Each step gives a new course, which can always be saved."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlencode

from chalkfit.data.uploads.upload import Upload
from chalkfit.export.experiment import Experiment, description, spelled_out
from chalkfit.settings.address import Address
from chalkfit.settings.codec import encode

from .course import Attachment, Course, Lesson
from .files import DATA_BYTES, check_text, too_much_data
from .schema import check_count, entry_of, lesson_from, written


def link_of(address: Address) -> str:
    """From its page on, with its frame and zoom, in no one language."""
    pairs = encode(address.settings.without_lesson) | address.position
    return f"{address.settings.page}?{urlencode(pairs)}"


def with_lessons(course: Course, lessons: Sequence[Lesson]) -> Course:
    """With just the files that these need, if all that is within the limits."""
    check_count(len(lessons))
    needed = {name for lesson in lessons for name in (lesson.file, lesson.reading)}
    files = {name: file for name, file in course.files.items() if name in needed}
    if sum(len(file.content) for file in files.values()) > DATA_BYTES:
        raise too_much_data()
    course = replace(course, lessons=list(lessons), files=files)
    check_text(len(written(course).encode()))
    return course


def unused(stem: str, suffix: str, taken: Iterable[str]) -> str:
    """This name, or else this with a number. Some systems do not tell capitals apart."""
    taken = {name.casefold() for name in taken}
    names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def attached(course: Course, name: str, content: bytes) -> tuple[Course, str]:
    """With this file among its own, and the file's name there."""
    for known, file in course.files.items():
        if file.content == content:
            return course, known
    path = PurePosixPath(
        re.sub(r'[\\/:*?"<>|\0-\x1f]|^\.|\.(?=toml$)', "_", name[-100:], flags=re.I) or "data"
    )
    name = unused(path.stem, path.suffix, course.files)
    return replace(course, files={**course.files, name: Attachment(content)}), name


def with_upload(course: Course, upload: Upload) -> tuple[Course, dict[str, str]]:
    """With the file and every choice in reading it, and the fields that name them."""
    course, file = attached(course, upload.name, upload.content)
    choices = json.dumps(description(upload), ensure_ascii=False, indent=1).encode()
    course, reading = attached(course, f"{PurePosixPath(file).stem}.reading.json", choices)
    course.files[file].uploads[choices] = upload
    return course, {"file": file, "reading": reading}


def showing(course: Course, lesson: Lesson, experiment: Experiment) -> tuple[Course, Lesson]:
    """The lesson with another picture, and the course with that picture's data."""
    (address, upload), data = experiment, {"file": "", "reading": ""}
    if upload:
        address = spelled_out(address, upload.source)
        course, data = with_upload(course, upload)
    fields: dict[str, Any] = data | {"address": link_of(address), "target": "", "features": ()}
    return course, replace(lesson, **fields)


def inserted(course: Course, lesson: Lesson, place: int | None = None) -> Course:
    """With one more lesson, under an id of its own; by default at the end."""
    lessons = list(course.lessons)
    id = unused(re.sub(r"-\d+$", "", lesson.id)[:35], "", [one.id for one in lessons])
    lessons.insert(len(lessons) if place is None else place, replace(lesson, id=id))
    return with_lessons(course, lessons)


def rewritten(course: Course, old: Lesson, new: Lesson) -> Course:
    """With one lesson in place of another."""
    new = lesson_from(entry_of(new), course.lessons.index(old) + 1)
    if new.id != old.id:
        new = replace(new, id=unused(new.id, "", [one.id for one in course.lessons]))
    return with_lessons(course, [new if one.id == old.id else one for one in course.lessons])


def moved(course: Course, lesson: Lesson, by: int) -> Course:
    """With a lesson so many places later."""
    lessons, place = list(course.lessons), course.lessons.index(lesson)
    lessons.insert(max(place + by, 0), lessons.pop(place))
    return with_lessons(course, lessons)


def removed(course: Course, lesson: Lesson) -> Course:
    """Without a lesson."""
    return with_lessons(course, [one for one in course.lessons if one.id != lesson.id])
