"""A student's id, and a record for each of their answers."""

import hashlib
import json
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from chalkfit.courses import answers
from chalkfit.courses.built_in import NAMES
from chalkfit.courses.course import Course, Lesson

from .records import Change, Record, Store


def student_in(store: Store) -> str:
    """The id that was last typed. Each id has its own answers."""
    return str(store.records.get("student", {}).get("id", ""))


def key_of(owner: str, exercise: str) -> str:
    """An answer's key, from a student and a course, and from what was asked."""
    return f"answer/{short_hash(owner)}/{short_hash(exercise)}"


def short_hash(text: str) -> str:
    """Keys stay short, however long a question is."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Homework:
    """The current student's answers to one course."""

    store: Store
    #: What a link calls the course.
    name: str
    course: Course

    @property
    def owner(self) -> str:
        """The student and the course."""
        return json.dumps(
            [student_in(self.store), self.name if self.name in NAMES else self.course.title]
        )

    def key(self, exercise: Lesson) -> str:
        """Next week's exercise may have the same id, but it asks something else."""
        asked = f"{exercise.id} {exercise.address} {exercise.question}"
        return key_of(self.owner, exercise.id if self.name in NAMES else asked)

    def answer(self, exercise: Lesson) -> str:
        """What was given, or nothing."""
        return str(self.store.records.get(self.key(exercise), {}).get("given", ""))

    def give(self, exercise: Lesson, given: str) -> None:
        """Write one answer. Giving it again repeats a write that failed."""
        if given != self.answer(exercise) or self.store.status(self.key(exercise)) == "failed":
            record = {"given": given, "time": time.time_ns() // 10**6}
            self.store.write([Change(self.key(exercise), record)])

    @property
    def given(self) -> dict[str, str]:
        """All answers, by exercise."""
        return {one.id: answer for one in self.course.exercises if (answer := self.answer(one))}

    @property
    def saved_mark(self) -> tuple[str, Record]:
        """The record which says that just these answers have been downloaded."""
        return f"saved/{short_hash(self.owner)}", {"of": short_hash(json.dumps(self.given))}

    @property
    def is_saved(self) -> bool:
        """Whether a downloaded file has all the answers."""
        key, mark = self.saved_mark
        return not self.given or self.store.records.get(key) == mark

    def as_file(self) -> bytes:
        """What the student hands in."""
        times = [
            self.store.records.get(self.key(one), {}).get("time", 0)
            for one in self.course.exercises
        ]
        changed = datetime.fromtimestamp(max(times, default=0) / 1000, UTC)
        return answers.save(
            answers.Answers(
                student_in(self.store), self.given, f"{changed:%Y-%m-%dT%H:%M:%SZ}",
                self.course.title, answers.fingerprints(self.course),
            )
        )  # fmt: skip
