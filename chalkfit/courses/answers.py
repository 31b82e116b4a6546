"""Read and write the file of answers that a student hands in."""

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from chalkfit import limits
from chalkfit.data import DataError

from .archives import Archive, is_zip
from .built_in import titles_in_all_languages
from .course import Course
from .lesson_data import student_id

FORMAT, VERSION = "chalkfit-answers", 1
MOST_BYTES = limits.ANSWERS_KB * 2**10
ID_CHARACTERS = 80
#: A file's name, with its content or with the error that kept it from being read.
Submission = tuple[str, bytes | DataError]


class Answers(NamedTuple):
    """One student's answers by exercise. Each is a typed number, or a link that meets a goal."""

    student: str
    answers: Mapping[str, Any]
    #: The time of the last change, in UTC. It decides which of a student's files is the latest.
    saved: str = ""
    #: The course's title and the `fingerprints` of its exercises. Both are optional in a file.
    course: str | None = None
    exercises: Mapping[str, Any] | None = None

    def is_for(self, course: Course) -> bool:
        """Return whether these answers belong to the course.

        Two weeks' homework can share ids or a title, so the title and one fingerprint must match.
        """
        own = fingerprints(course)
        if self.course is None or self.exercises is None:
            return not self.answers or bool(own.keys() & self.answers.keys())
        same = [id for id in own if self.exercises.get(id) == own[id]]
        return bool(same) and self.course in {course.title, *titles_in_all_languages(course.title)}


def fingerprints(course: Course) -> dict[str, str]:
    """Return a short hash of each exercise's address. Its wording can change without effect."""
    return {one.id: sha256(one.address.encode()).hexdigest()[:8] for one in course.exercises}


def save(handed: Answers) -> bytes:
    """Return the content of an answers file."""
    head = {"format": FORMAT, "version": VERSION}
    return json.dumps(head | handed._asdict(), ensure_ascii=False, indent=1).encode()


def load(content: bytes) -> Answers:
    """Read an answers file, or raise a `DataError`. Unknown keys are ignored."""
    if len(content) > MOST_BYTES:
        raise DataError("too_large", "An answers file can have {most} KB.", most=limits.ANSWERS_KB)
    damaged = DataError("damaged_file", "It is damaged, or is not a file of Chalkfit answers.")
    try:
        given = json.loads(content)
        ours, newer = given["format"] == FORMAT, given["version"] > VERSION
        student, answers = given.get("student"), given.get("answers")
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise damaged from error
    if ours and newer:
        raise DataError("newer_file", "This was saved by a newer Chalkfit. Update to open it.")
    if not (ours and type(student) in (str, int) and isinstance(answers, dict)):
        raise damaged
    student = student_id(str(student))
    if not 0 < len(student) <= ID_CHARACTERS or not student.isprintable():
        raise DataError(
            "no_student", "It has no student's id, of up to {most} characters.", most=ID_CHARACTERS
        )
    course, exercises = given.get("course"), given.get("exercises")
    if not (isinstance(course, str | None) and isinstance(exercises, dict | None)):
        raise damaged
    return Answers(student, answers, str(given.get("saved", ""))[:40], course, exercises)


def expand_zips(files: Iterable[Submission]) -> Iterator[Submission]:
    """Yield the same files, with each zip replaced by the files inside it."""
    for name, content in files:
        if isinstance(content, DataError) or not is_zip(content):
            yield name, content
            continue
        try:
            archive = Archive(content)
        except DataError as error:
            yield name, error
            continue
        for member in archive.members:
            try:
                yield f"{name}/{member}", archive.read(member, MOST_BYTES)
            except DataError as error:
                yield f"{name}/{member}", error
