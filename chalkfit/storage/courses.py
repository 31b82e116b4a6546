"""Courses as records. The draft has a record for each lesson, and any other course has one."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import PurePosixPath

from chalkfit.courses.course import Attachment, Course, Lesson
from chalkfit.courses.editing import unused
from chalkfit.courses.schema import entry_of, lesson_from, parse, written

from .records import Change, Record, Store

#: The draft, what it was before anything was last taken from it, and a students' copy.
MINE, BEFORE, GIVEN = "mine", "before", "given"
Attachments = Mapping[str, Attachment]


def records_of(store: Store, name: str) -> list[Record]:
    """All that one course is made of."""
    own = [store.records[key] for key in [f"course/{name}"] if key in store.records]
    return own + [record for _key, record in lesson_records(store)] if name == MINE else own


def lesson_records(store: Store) -> list[tuple[str, Record]]:
    """The draft's lessons, in order."""
    return sorted(store.under("lesson/"), key=lambda pair: (pair[1]["place"], pair[0]))


def read(store: Store, name: str, attachments: Attachments) -> Course | None:
    """The course, given its files by digest. A draft may hold mistakes."""
    if not (records := records_of(store, name)):
        return None
    if name != MINE:
        files = {file: attachments[digest] for file, digest in records[0]["files"].items()}
        return replace(parse(records[0]["text"]), files=files)
    lessons, files = list[Lesson](), dict[str, Attachment]()
    for _key, record in lesson_records(store):
        lesson = lesson_from(entry_of(Lesson(**fields_in(record))), len(lessons) + 1)
        # Two tabs may have given one name to different things.
        lesson = replace(lesson, id=unused(lesson.id, "", [one.id for one in lessons]))
        for field, digest in record["files"].items():
            path = PurePosixPath(getattr(lesson, field))
            others = [file for file, known in files.items() if known.digest != digest]
            files[file := unused(str(path.with_suffix("")), path.suffix, others)] = attachments[
                digest
            ]
            lesson = replace(lesson, **{field: file})  # type: ignore[arg-type]
        lessons.append(lesson)
    return Course(store.records.get(f"course/{MINE}", {}).get("title", ""), lessons, files)


def fields_in(record: Record) -> Record:
    """Those of the lesson itself."""
    return {key: value for key, value in record.items() if key not in ("place", "files", "blobs")}


def as_record(course: Course, lesson: Lesson, place: float) -> Record:
    """With every field, so that one which returns to its default is a change like any other."""
    named = {field: getattr(lesson, field) for field in ("file", "reading")}
    files = {field: course.files[name].digest for field, name in named.items() if name}
    fields = {key: [*v] if isinstance(v, tuple) else v for key, v in asdict(lesson).items()}
    return fields | {"place": place, "files": files, "blobs": [*files.values()]}


def draft_changes(store: Store, old: Course, new: Course) -> Iterator[Change]:
    """Only the fields that differ. `old` is the draft as the store has it."""
    if new.title != old.title or f"course/{MINE}" not in store.records:
        yield Change(f"course/{MINE}", {"title": new.title})
    stored = dict(zip([one.id for one in old.lessons], lesson_records(store), strict=True))
    gone, added = (
        [one.id for one in a.lessons if not b.lesson(one.id)] for a, b in ((old, new), (new, old))
    )
    if len(gone) == len(added) == 1:  # one lesson got another id
        stored[added[0]] = stored.pop(gone.pop())
    yield from (Change(f"lesson/{stored[id][0]}", None) for id in gone)
    places = in_order(
        [stored[one.id][1]["place"] if one.id in stored else None for one in new.lessons]
    )
    for lesson, place in zip(new.lessons, places, strict=True):
        key, before = stored.get(lesson.id, (secrets.token_hex(6), {}))
        record = as_record(new, lesson, place)
        if fields := {name: value for name, value in record.items() if before.get(name) != value}:
            yield Change(f"lesson/{key}", record, fields)


def in_order(places: list[float | None]) -> list[float]:
    """Rising numbers. Each keeps its old value where that is above the one before."""
    rising: list[float] = []
    for place in places:
        least = rising[-1] + 1 if rising else 0
        rising.append(least if place is None else max(place, least))
    return rising


def whole_change(name: str, course: Course) -> Change:
    """For a course that is never edited."""
    files = {file: attachment.digest for file, attachment in course.files.items()}
    record = {"text": written(course), "files": files, "blobs": [*files.values()]}
    return Change(f"course/{name}", record)


def blobs_of(*courses: Course) -> dict[str, bytes]:
    """Each distinct file, by its digest."""
    return {file.digest: file.content for course in courses for file in course.files.values()}


def saved_change(course: Course) -> Change:
    """The record which says that a file holds just this draft."""
    whole = repr([written(course), *sorted(blobs_of(course))])
    return Change(f"saved/{MINE}", {"of": hashlib.sha256(whole.encode()).hexdigest()[:16]})


def is_saved(store: Store, draft: Course) -> bool:
    """Whether nothing has changed since it was last saved or opened."""
    key, record, _fields = saved_change(draft)
    return not draft.lessons or store.records.get(key) == record
