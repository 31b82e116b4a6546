"""The course that students get. It has only the data that lessons use, and no answers."""

from collections import defaultdict
from dataclasses import replace

from chalkfit.data import DataError
from chalkfit.data.preparing.selection import chosen_columns
from chalkfit.data.source import Source
from chalkfit.data.uploads.hiding import with_only_columns
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.settings.data import Need
from chalkfit.topics.catalog import view_of

from . import editing
from .course import Course, Lesson, errors_in
from .files import without_answers
from .lesson_data import lesson_experiment, upload_of

#: A student who may change one of these settings can choose among the columns.
COLUMN_CHOICES = {"target", "features", "derived", "roles"}


def students_copy(course: Course) -> Course:
    """Return the course without its answers, and with the unused columns of its files hidden."""
    used: dict[Upload, set[int]] = defaultdict(set)
    for lesson in course.lessons:
        if upload := upload_of(course, lesson):
            used[upload] |= columns_of(course, lesson)
    copy, lessons = replace(course, files={}), []
    reduced = {upload: with_only_columns(upload, columns) for upload, columns in used.items()}
    for lesson in course.lessons:
        if upload := upload_of(course, lesson):
            copy, names = editing.attach_upload(copy, reduced[upload])
            copied = replace(lesson, file=names["file"], reading=names["reading"])
            require_same_columns(course, lesson, copy, copied)
            lessons.append(copied)
        else:
            lessons.append(lesson)
    return without_answers(editing.with_lessons(copy, lessons))


def columns_of(course: Course, lesson: Lesson) -> set[int]:
    """Return the columns of the lesson's file that it uses, or that a student may choose."""
    used: set[int] = set()
    for picture in ("", *lesson.others):  # "" is the lesson's own picture.
        used.update(columns_in_picture(course, lesson, picture))
    choices = COLUMN_CHOICES.intersection([*lesson.free, *(lesson.controls or ())])
    address, upload = lesson_experiment(course, lesson)
    if upload and choices:
        used |= choosable_columns(upload.source, "roles" in choices)
        if address.settings.need is Need.TEXT:
            used.update(upload.source.texts)
    return used


def columns_in_picture(course: Course, lesson: Lesson, picture: str) -> list[int]:
    """Return the target, the features, and the other columns of the file that a picture needs."""
    address, upload = lesson_experiment(course, lesson, other=picture)
    settings, data = address.settings, address.settings.data
    if not (upload and lesson.has_picture and view_of(settings).uses_data(settings)):
        return []
    with errors_in(lesson.id, "others" if picture else "address"):
        target, features = chosen_columns(source_of(data, upload), data, settings.need)
    with_roles = [column for column, _role in data.roles]
    parents = [parent for rule in data.derived for parent in rule.parents]
    return [target, *features, *with_roles, *parents]


def choosable_columns(source: Source, may_group: bool) -> set[int]:
    """Return every column but names and ids. The ids of subjects are needed to form groups."""
    private = source.left_out_as("ids", "names")
    if not may_group:
        private += source.left_out_as("subjects")
    return {j for j, name in enumerate(source.table.frame) if name not in private}


def require_same_columns(course: Course, lesson: Lesson, copy: Course, copied: Lesson) -> None:
    """Refuse a lesson that leaves its columns to a guess, if the guess differs in the copy."""
    for picture in ("", *lesson.others):
        if columns_in_picture(course, lesson, picture) != columns_in_picture(copy, copied, picture):
            with errors_in(lesson.id, "features"):
                raise DataError(
                    "guessed_columns",
                    "Name its target and features. Otherwise the students' copy would use others.",
                )
