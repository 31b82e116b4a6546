"""Export a course or one view as an HTML file that plays without a server."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from algorithms.findings import Finding, Refusal
from chalkfit.data import DataError
from chalkfit.export.offline import Picture, RecordedLesson, offline_page
from chalkfit.i18n import _
from chalkfit.models.progress import tracked
from chalkfit.player.packed_result import ComputePacked, compute_packed
from chalkfit.settings.address import Address
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import TOPICS, all_terms
from chalkfit.topics.mathematics import first_explanation, in_steps

from . import answers
from .course import Course, Lesson, errors_in
from .editing import link_of
from .facts import Facts, split_name
from .files import without_answers
from .lesson_data import lesson_experiment
from .markdown import MARKDOWN, quoted_facts
from .offline_dials import dial_combinations, goal_works_offline
from .shared_fits import with_cache
from .slides import reveal, slide, typed_question


def one_view(packed: str, address: Address, question: str) -> str:
    """Return the HTML for one view, at the frame and zoom of its address."""
    lesson = RecordedLesson(typed_question(question), {"": Picture(packed, address)})
    return offline_page(_(TOPICS[address.settings.page].question), [lesson])


def whole_course(course: Course, compute: ComputePacked = compute_packed, student: str = "") -> str:
    """Return the HTML for a course, without any exercise's answer. It may be one student's copy."""
    if not course.lessons:
        raise DataError("no_lessons", "This course has no lesson.")
    course, compute = without_answers(course), with_cache(compute)
    lessons = [
        recorded(course, lesson, compute, student)
        for lesson in tracked(course.lessons, len(course.lessons))
    ]
    terms = sorted({_(term.name): _(term.definition) for term in all_terms()}.items())
    more: dict[str, Any] = {"terms": terms, "words": offline_words()}
    if course.exercises:
        more["homework"] = {
            "format": answers.FORMAT, "version": answers.VERSION, "student": student,
            "course": course.title, "exercises": answers.fingerprints(course),
        }  # fmt: skip
    return offline_page(course.title or "Chalkfit", lessons, more)


def recorded(
    course: Course, lesson: Lesson, compute: ComputePacked, student: str
) -> RecordedLesson:
    """Return a lesson with the pictures that its texts quote, and those of its dials."""
    facts, pictures = Facts(course, lesson, lambda *asked: compute(*asked).result, student), {}
    names = [name for _field, text in lesson.texts for name in quoted_facts(text)]
    for other in sorted({"", *(split_name(lesson, name)[0] for name in names)}):
        address, upload = lesson_experiment(course, lesson, student, other)
        with errors_in(lesson.id, "others" if other else "address"):
            pictures[other] = Picture(compute(address.settings, upload).packed, address)
    shown, (address, upload) = slide(facts, compute), lesson_experiment(course, lesson, student)
    shown["reveal"] = reveal(facts, live=False)
    if lesson.is_exercise and "cover" in shown:  # The whole scene could hold the answer.
        pictures = {"": Picture(shown["cover"], address)}
    if lesson.is_exercise and why_not_offline(course, lesson, bool(student), compute):
        shown |= {"is_read_only": True, "note": _("Answer it in the app.")}
    elif lesson.is_exercise:
        shown |= {"exercise": lesson.id, "is_goal": bool(lesson.goal)}
    variants = []
    scene = compute(address.settings, upload).result.scene
    for values in dial_combinations(lesson, address, scene):
        with suppress(Refusal):  # The dial then skips this stop.
            there = replace(address, settings=address.settings.changed(**values), frame=None)
            variants.append((values, compute(there.settings, upload).packed, link_of(there)))
    return RecordedLesson(shown, pictures, variants, mathematics(address.settings))


def mathematics(settings: Settings) -> str:
    """Return the mathematics of a view as HTML."""
    topic = TOPICS[settings.page]
    text = f"{first_explanation(topic, settings.view)}\n\n{in_steps(topic.mathematics)}"
    return str(MARKDOWN.render(text))


def why_not_offline(
    course: Course, lesson: Lesson, has_roster: bool, compute: ComputePacked
) -> Finding | None:
    """Return why an exercise cannot be done in the exported file, or None if it can."""
    if lesson.asks_for_a_program:
        return Finding("offline", "Checking a program needs the app.")
    address, upload = lesson_experiment(course, lesson)
    if lesson.goal and not goal_works_offline(
        lesson, address, compute(address.settings, upload).result.scene
    ):
        return Finding("offline", "Its free settings are not a few dials or the timeline.")
    if lesson.personal and not has_roster:
        return Finding("offline", "It has personal data. Export it with --roster.")
    return None


def unavailable(
    course: Course, has_roster: bool, compute: ComputePacked = compute_packed
) -> Iterator[Finding]:
    """Name each exercise that cannot be done in the exported file."""
    for lesson in course.exercises:
        if reason := why_not_offline(course, lesson, has_roster, compute):
            yield Finding(
                "not_offline", "{exercise} cannot be done in this file. {reason}",
                exercise=[lesson.id], reason=reason,
            )  # fmt: skip


def offline_words() -> dict[str, str]:
    """Return the translated texts that only an exported course needs."""
    return {
        "mathematics": _("The mathematics"),
        "terms": _("Terms and symbols"),
        "turned": _("The dials are not at the lesson's values, so the numbers may differ."),
        "student": _("Your student id"),
        "download": _("Download my answers"),
        "count": _(
            "{done} of {total} exercises are answered. This browser keeps them; hand in the file."
        ),
        "unsigned": _("To answer, first type your id at the top."),
        "type": _("Type a number, and press Enter."),
        "choose": _("Choose one."),
        "read": _("Kept, and read as {value}."),
        "chosen": _("Your choice is kept."),
        "goal": _(
            "Meet the goal, and then keep the settings. They are checked when your work is marked."
        ),
        "settings": _("These settings are kept as your answer."),
        "earlier": _("Your earlier answer is still kept."),
        "lost": _("This browser could not keep it. Download your answers before you reload."),
    }
