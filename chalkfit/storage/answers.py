"""Store a student's id, and one record for each of their answers."""

import hashlib
import json
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from chalkfit.courses import answers
from chalkfit.courses.built_in import NAMES
from chalkfit.courses.course import Course, Lesson

from .records import Change, Store


def current_student(store: Store) -> str:
    """Return the id that was typed last. Each id has its own answers."""
    return str(store.records.get("student", {}).get("id", ""))


def not_downloaded(store: Store) -> list[tuple[str, str]]:
    """Return each pair of a student and a course's title with answers that are in no file yet."""
    marks = [
        record.get("not_downloaded") for _key, record in store.under("answer/") if record["given"]
    ]
    return sorted({(mark[0], mark[1]) for mark in marks if mark})


def answer_key(owner: str, exercise: str) -> str:
    """Return the key of an answer's record. `owner` names the student and the course."""
    return f"answer/{short_hash(owner)}/{short_hash(exercise)}"


def short_hash(text: str) -> str:
    """Return a short hash, so that a key stays short however long a question is."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Homework:
    """The current student's answers to one course."""

    store: Store
    #: The value of the `course` parameter in a link.
    name: str
    course: Course

    @property
    def owner(self) -> str:
        """Return a text that identifies the student and the course."""
        return json.dumps(
            [current_student(self.store), self.name if self.name in NAMES else self.course.title]
        )

    def key(self, exercise: Lesson) -> str:
        """Return an answer's key.

        It depends on the question, since another week may reuse the id.
        """
        asked = f"{exercise.id} {exercise.address} {exercise.question}"
        return answer_key(self.owner, exercise.id if self.name in NAMES else asked)

    def answer(self, exercise: Lesson) -> str:
        """Return the stored answer, or "" if there is none."""
        return str(self.store.records.get(self.key(exercise), {}).get("given", ""))

    def give(self, exercise: Lesson, given: str) -> None:
        """Store one answer. Giving the same answer again repeats a write that failed."""
        if given != self.answer(exercise) or self.store.status(self.key(exercise)) == "failed":
            record = {
                "given": given, "time": time.time_ns() // 10**6,
                "not_downloaded": [current_student(self.store), self.course.title],
            }  # fmt: skip
            self.store.write([Change(self.key(exercise), record)])

    @property
    def given(self) -> dict[str, str]:
        """Return all stored answers by the id of their exercise."""
        return {one.id: answer for one in self.course.exercises if (answer := self.answer(one))}

    def mark_downloaded(self) -> None:
        """Note that a file holds the current answers."""
        keys = [self.key(exercise) for exercise in self.course.exercises]
        self.store.write(Change(key, None, {"not_downloaded": None}) for key in keys)

    def as_file(self) -> bytes:
        """Return the content of the file that the student hands in."""
        records = [self.store.records.get(self.key(one), {}) for one in self.course.exercises]
        times = [record.get("time", 0) for record in records]
        changed = datetime.fromtimestamp(max(times, default=0) / 1000, UTC)
        return answers.save(
            answers.Answers(
                current_student(self.store), self.given, f"{changed:%Y-%m-%dT%H:%M:%SZ}",
                self.course.title, answers.fingerprints(self.course),
            )
        )  # fmt: skip
