"""Where a lesson leads: its address and its data, for a class or for one student."""

import hashlib
import json
import unicodedata
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import urlencode

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.builtin.catalog import SETS
from chalkfit.data.preparing.pipeline import column_names
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.export.experiment import DAMAGE, Experiment, described
from chalkfit.export.locating import locate
from chalkfit.settings.data import UPLOAD
from chalkfit.settings.kinds import Edit
from chalkfit.topics.catalog import split_link

from .course import Course, Lesson, blaming, unknown

#: A student's own part of a fixed table lacks a tenth of the rows, but no more than this.
MOST_LEFT_OUT = 50


def upload_of(course: Course, lesson: Lesson) -> Upload | None:
    """The lesson's file, read as its teacher read it."""
    if not lesson.file:
        return None
    file = course.files[lesson.file]
    choices = course.files[lesson.reading].content if lesson.reading else b""
    if choices not in file.uploads:
        with blaming(lesson.id, "reading" if choices else "file"):
            file.uploads[choices] = read(PurePosixPath(lesson.file).name, file.content, choices)
    return file.uploads[choices]


def read(name: str, content: bytes, choices: bytes) -> Upload:
    """By today's guesses, or by stored choices."""
    if not choices:
        return Upload.read(name, content, {}).without_blocking_questions()
    try:
        return described(json.loads(choices), content)
    except DataError:
        raise
    except DAMAGE as error:
        raise DataError("damaged_file", "This file is damaged.") from error


def at_link(course: Course, lesson: Lesson, link: str) -> Experiment:
    """A link on the lesson's data. One that names its own data also has its own columns."""
    topic, pairs = split_link(link)
    data = pairs.get("data", "")
    elsewhere = data and not data.startswith(UPLOAD) and link != lesson.address
    upload = None if elsewhere else upload_of(course, lesson)
    named = link == lesson.address or not data
    target, features = (lesson.target or None, lesson.features or None) if named else (None, None)
    versioned = f"{topic.page}?{urlencode({'v': '1'} | pairs)}"  # a course is stored work
    address, upload, _messages = locate(versioned, upload, target, features)
    return Experiment(
        replace(address, settings=address.settings.without_lesson, language=None), upload
    )


def check_columns(course: Course, lesson: Lesson) -> None:
    """Refuse a target or a feature that the lesson's data lacks."""
    address, upload = at_link(course, replace(lesson, target="", features=()), lesson.address)
    names = column_names(source_of(address.settings.data, upload))
    for field, wanted in (
        ("target", [lesson.target] * bool(lesson.target)),
        ("features", lesson.features),
    ):
        for name in set(wanted) - set(names):
            with blaming(lesson.id, field):
                raise unknown(name, names)


def student_id(typed: str) -> str:
    """The same, whichever keyboard typed it."""
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def luck(*parts: object) -> int:
    """A number that depends on nothing but these, on any machine."""
    return int(hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest(), 16)


def opening(course: Course, lesson: Lesson, student: str = "", other: str = "") -> Experiment:
    """The lesson's own picture, or one of its others."""
    with blaming(lesson.id, "others" if other else "address"):
        address, upload = at_link(course, lesson, lesson.others[other] if other else lesson.address)
        if not (lesson.personal and student):
            return Experiment(address, upload)
        s = address.settings
        if s.data.id in SETS and SETS[s.data.id].size:
            return Experiment(address.with_values(seed=luck(student) % 10**6))
        rows, pick = source_of(s.data, upload).table.rows, luck(student)
        count = min(max(len(rows) // 10, 1), MOST_LEFT_OUT, limits.EDITS - len(s.data.edits))
        chosen = {int(rows[luck(pick, i) % len(rows)]) for i in range(count)}
        edits = (*s.data.edits, *(Edit("remove", row) for row in sorted(chosen)))
        return Experiment(address.with_values(edits=edits), upload)
