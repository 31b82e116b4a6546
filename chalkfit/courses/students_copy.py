"""The course that students get. It has no exercise's answer, and no data that no lesson uses."""

from collections import defaultdict
from dataclasses import replace

from chalkfit.data.preparing.selection import chosen_columns
from chalkfit.data.uploads.hiding import with_only
from chalkfit.data.uploads.upload import Upload, source_of

from . import editing
from .course import Course, Lesson
from .files import without_answers
from .lesson_data import lesson_experiment, upload_of

#: A student who may change one of these settings can choose among the columns.
COLUMN_CHOICES = {"target", "features", "derived", "roles"}


def students_copy(course: Course) -> Course:
    """Return the course to hand out. A teacher's file often holds names, ids or other sheets."""
    course, used = without_answers(course), defaultdict[Upload, set[int]](set)
    for lesson in course.lessons:
        if upload := upload_of(course, lesson):
            used[upload] |= columns_of(course, lesson)
    copy, fields = replace(course, files={}), {}
    for upload, columns in used.items():
        copy, fields[upload] = editing.attach_upload(copy, with_only(upload, columns))
    lessons = [
        replace(lesson, file=fields[upload]["file"], reading=fields[upload]["reading"])
        if (upload := upload_of(course, lesson))
        else lesson
        for lesson in course.lessons
    ]
    return editing.with_lessons(copy, lessons)


def columns_of(course: Course, lesson: Lesson) -> set[int]:
    """Return the columns of the lesson's file that it uses, or that a student may choose."""
    used = set()
    for other in ("", *lesson.others):
        address, upload = lesson_experiment(course, lesson, other=other)
        if upload:
            data = address.settings.data
            source = source_of(data, upload)
            target, features = chosen_columns(source, data, address.settings.need)
            used |= {target, *features, *dict(data.roles)}
            used |= {parent for rule in data.derived for parent in rule.parents}
            used |= {*source.usable} if COLUMN_CHOICES & {*lesson.free} else set()
    return used
