"""Convert the draft and the answers that version 1 stored: a JSON text and a zip of files.

This migration is frozen, and its results must never change.
"""

import json
from dataclasses import replace

from chalkfit.courses.archives import Archive
from chalkfit.courses.course import Attachment, Course
from chalkfit.courses.files import DATA_BYTES
from chalkfit.courses.schema import parse

from .answers import answer_key
from .courses import MINE, as_record, blobs_of, course_change
from .records import Change, Store

#: The browser passes the old work in the record with this key. Its blobs are the text and the zip.
OLD_WORK = "version-1"


def migrate(store: Store, text: bytes, zipped: bytes) -> None:
    """Write the old work as records. Two tabs that do this at once write the same records."""
    old, archive = json.loads(text), Archive(zipped)
    changes, courses = [Change(OLD_WORK, None)], list[Course]()
    for name, stored in old["courses"].items():
        files = {n: Attachment(archive.read(d, DATA_BYTES)) for n, d in stored["files"].items()}
        courses.append(course := replace(parse(stored["text"]), files=files))
        if name == MINE:
            changes.append(Change(f"course/{MINE}", {"title": course.title}, {}))
            for i, lesson in enumerate(course.lessons):
                changes.append(Change(f"lesson/old-{i}", as_record(course, lesson, i), {}))
        else:
            changes.append(course_change(name, course)._replace(fields={}))
    if old["student"]:
        changes.append(Change("student", {"id": old["student"]}, {}))
    for owner, answers in old["work"].items():
        for exercise, given in answers.items():
            record = {"given": given, "time": old["time"], "not_downloaded": json.loads(owner)}
            changes.append(Change(answer_key(owner, exercise), record, {}))
    store.write(changes, blobs_of(*courses))
