"""Store courses as records. The draft has one for each lesson, and any other course has one."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import PurePosixPath

from chalkfit.courses.course import Attachment, Course, Lesson
from chalkfit.courses.editing import unused_name
from chalkfit.courses.schema import as_toml, entry_of, lesson_from, parse

from .records import Change, Record, Store

#: The stored courses are the draft, the draft before its last loss (for Undo), and a students'
#: copy.
MINE, BEFORE, GIVEN = "mine", "before", "given"
Attachments = Mapping[str, Attachment]


def records_of(store: Store, name: str) -> list[Record]:
    """Return all records of one course."""
    own = [store.records[key] for key in [f"course/{name}"] if key in store.records]
    return own + [record for _key, record in lesson_records(store)] if name == MINE else own


def lesson_records(store: Store) -> list[tuple[str, Record]]:
    """Return the keys and records of the draft's lessons, in order."""
    return sorted(store.under("lesson/"), key=lambda pair: (pair[1]["place"], pair[0]))


def read(store: Store, name: str, attachments: Attachments) -> Course | None:
    """Return a stored course, or None. `attachments` holds its files by digest.

    The course is not checked, because a draft may have mistakes.
    """
    if not (records := records_of(store, name)):
        return None
    if name != MINE:
        files = {file: attachments[digest] for file, digest in records[0]["files"].items()}
        return replace(parse(records[0]["text"]), files=files)
    lessons, files = list[Lesson](), dict[str, Attachment]()
    for _key, record in lesson_records(store):
        lesson = lesson_from(entry_of(Lesson(**lesson_fields(record))), len(lessons) + 1)
        # Two tabs may have given one name to different things.
        lesson = replace(lesson, id=unused_name(lesson.id, "", [one.id for one in lessons]))
        for field, digest in record["files"].items():
            path = PurePosixPath(getattr(lesson, field))
            others = [file for file, known in files.items() if known.digest != digest]
            file = unused_name(str(path.with_suffix("")), path.suffix, others)
            files[file] = attachments[digest]
            lesson = replace(lesson, **{field: file})  # type: ignore[arg-type]
        lessons.append(lesson)
    return Course(store.records.get(f"course/{MINE}", {}).get("title", ""), lessons, files)


def lesson_fields(record: Record) -> Record:
    """Return the fields of a record that belong to the `Lesson` itself."""
    return {key: value for key, value in record.items() if key not in ("place", "files", "blobs")}


def as_record(course: Course, lesson: Lesson, place: float) -> Record:
    """Return a lesson's record. It has every field, so a return to a default is a change too."""
    named = {field: getattr(lesson, field) for field in ("file", "reading")}
    files = {field: course.files[name].digest for field, name in named.items() if name}
    fields = {key: [*v] if isinstance(v, tuple) else v for key, v in asdict(lesson).items()}
    return fields | {"place": place, "files": files, "blobs": [*files.values()]}


def draft_changes(store: Store, old: Course, new: Course) -> Iterator[Change]:
    """Yield changes for only the fields that differ. `old` is the draft that the store has."""
    if new.title != old.title or f"course/{MINE}" not in store.records:
        yield Change(f"course/{MINE}", {"title": new.title})
    stored = dict(zip([one.id for one in old.lessons], lesson_records(store), strict=True))
    gone = [lesson.id for lesson in old.lessons if not new.lesson(lesson.id)]
    added = [lesson.id for lesson in new.lessons if not old.lesson(lesson.id)]
    if len(gone) == len(added) == 1:  # One lesson got another id.
        stored[added[0]] = stored.pop(gone.pop())
    yield from (Change(f"lesson/{stored[id][0]}", None) for id in gone)
    places = rising_places(
        [stored[one.id][1]["place"] if one.id in stored else None for one in new.lessons]
    )
    for lesson, place in zip(new.lessons, places, strict=True):
        key, before = stored.get(lesson.id, (secrets.token_hex(6), {}))
        record = as_record(new, lesson, place)
        if fields := {name: value for name, value in record.items() if before.get(name) != value}:
            yield Change(f"lesson/{key}", record, fields)


def rising_places(places: list[float | None]) -> list[float]:
    """Return rising positions. Each keeps its old value if that is above the one before."""
    rising: list[float] = []
    for place in places:
        least = rising[-1] + 1 if rising else 0
        rising.append(least if place is None else max(place, least))
    return rising


def course_change(name: str, course: Course) -> Change:
    """Return the change that stores a whole course in one record."""
    files = {file: attachment.digest for file, attachment in course.files.items()}
    record = {"text": as_toml(course), "files": files, "blobs": [*files.values()]}
    return Change(f"course/{name}", record)


def blobs_of(*courses: Course) -> dict[str, bytes]:
    """Return the content of each distinct file by its digest."""
    return {file.digest: file.content for course in courses for file in course.files.values()}


def saved_change(course: Course) -> Change:
    """Return the change which records that this draft was saved to a file."""
    whole = repr([as_toml(course), *sorted(blobs_of(course))])
    return Change(f"saved/{MINE}", {"of": hashlib.sha256(whole.encode()).hexdigest()[:16]})


def is_saved(store: Store, draft: Course) -> bool:
    """Return whether the draft is unchanged since it was last saved or opened."""
    key, record, _fields = saved_change(draft)
    return not draft.lessons or store.records.get(key) == record
