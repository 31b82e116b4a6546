"""One person's courses and answers. Their browser keeps a copy, and the server nothing."""

import json
import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from chalkfit.courses.archives import Archive, zipped
from chalkfit.courses.built_in import NAMES, built_in
from chalkfit.courses.course import Attachment, Course
from chalkfit.courses.files import DATA_BYTES
from chalkfit.courses.schema import parse, written
from chalkfit.data import DataError
from chalkfit.export.experiment import DAMAGE

from .budget import BUDGET

#: The draft, what it was before anything was last taken from it, and a students' copy.
MINE, BEFORE, GIVEN = "mine", "before", "given"
#: A table takes about so many times its file's size, with that file.
WHEN_READ = 3


@dataclass(eq=False)
class Desk:
    """Every change goes through a method, which notes its time."""

    courses: dict[str, Course] = field(default_factory=dict)
    student: str = ""
    #: By student and course, then by exercise.
    work: dict[str, dict[str, str]] = field(default_factory=dict)
    time: int = 0
    token: str = field(default_factory=secrets.token_urlsafe)

    def __post_init__(self) -> None:
        DESKS[self.token] = self

    def course(self, name: str) -> Course | None:
        """What a link's `course` names."""
        return built_in(name) if name in NAMES else self.courses.get(name)

    def put(self, **courses: Course) -> None:
        """Take these in, if the server has room for their data."""
        BUDGET.hold(self, WHEN_READ * sum(map(len, contents(self.courses | courses).values())))
        self.courses = self.courses | courses
        self.touch()

    def sign(self, student: str) -> None:
        """Go on under this id. Each id keeps its own answers."""
        self.student = student
        self.touch()

    def page_of(self, name: str) -> str:
        """Under which this student's answers to a course are kept."""
        return json.dumps([self.student, name if name in NAMES else self.courses[name].title])

    def answers(self, name: str) -> dict[str, str]:
        """This student's, to a course."""
        page, keys = self.work.get(self.page_of(name), {}), self.keys_of(name)
        return {exercise: page[key] for exercise, key in keys.items() if key in page}

    def keys_of(self, name: str) -> dict[str, str]:
        """By exercise. Next week's may have the same title and id, but asks something else."""
        if name in NAMES:
            return {one.id: one.id for one in built_in(name).lessons}
        return {
            one.id: f"{one.id} {one.address} {one.question}" for one in self.courses[name].lessons
        }

    def answer(self, name: str, exercise: str, given: str) -> None:
        """Note one answer."""
        if given != self.answers(name).get(exercise, ""):
            page, key = self.page_of(name), self.keys_of(name)[exercise]
            self.work = self.work | {page: self.work.get(page, {}) | {key: given}}
            self.touch()

    def touch(self) -> None:
        """In milliseconds, and later than the last time even if the clock has been set back."""
        self.time = max(self.time + 1, time.time_ns() // 10**6)

    def text(self) -> bytes:
        """All but the data, on one line. Its `version` changes when the data does."""
        now, courses = self.time, self.courses
        kept = {
            name: {"text": written(course), "files": {n: f.digest for n, f in course.files.items()}}
            for name, course in courses.items()
        }
        head = {"time": now, "version": " ".join(sorted(contents(courses)))}
        return json.dumps(
            head | {"courses": kept, "student": self.student, "work": self.work}
        ).encode()

    def attachments(self) -> bytes:
        """The data, as a zip."""
        return zipped(contents(self.courses), level=1)

    def restore(self, kept: bytes) -> None:
        """Become what a browser kept, unless that is older. A draft may hold mistakes."""
        line, _break, data = kept.partition(b"\n")
        try:
            given = json.loads(line)
            if given["time"] > self.time:
                work = {
                    k: {e: str(a) for e, a in page.items()} for k, page in given["work"].items()
                }
                self.put(**courses_in(given["courses"], Archive(data), self.courses))
                self.student, self.work, self.time = str(given["student"]), work, int(given["time"])
        except DataError:
            raise
        except DAMAGE as error:
            raise DataError("damaged_file", "What this browser kept of it is damaged.") from error


def contents(courses: dict[str, Course]) -> dict[str, bytes]:
    """Each distinct file, by its digest."""
    return {f.digest: f.content for course in courses.values() for f in course.files.values()}


def courses_in(
    kept: dict[str, Any], archive: Archive, known: dict[str, Course]
) -> dict[str, Course]:
    """A file that the session has already is not unpacked or read again."""
    files = {file.digest: file for course in known.values() for file in course.files.values()}
    found = {}
    for name in {MINE, BEFORE, GIVEN} & kept.keys():
        room, digests = DATA_BYTES, kept[name]["files"]
        for digest in set(digests.values()) - files.keys():
            files[digest] = Attachment(archive.read(digest, max(room, 0)))
            room -= len(files[digest].content)
        found[name] = replace(
            parse(kept[name]["text"]), files={n: files[d] for n, d in digests.items()}
        )
    return found


#: By token, for as long as their sessions keep them.
DESKS: WeakValueDictionary[str, Desk] = WeakValueDictionary()
