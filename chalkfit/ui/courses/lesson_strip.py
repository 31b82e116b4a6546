"""What the player's strip shows of the open lesson."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit.controls.kinds import Context, all_controls
from chalkfit.courses import editing
from chalkfit.courses.built_in import NAMES
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.exercises import (
    attempt,
    forbidden_changes,
    knows_the_answer,
    mark_answer,
    slip_message,
)
from chalkfit.courses.facts import Facts
from chalkfit.courses.goal_messages import describe_unmet
from chalkfit.courses.lesson_data import lesson_experiment, upload_of
from chalkfit.courses.slides import Slide, outline, reveal, slide, typed_question
from chalkfit.courses.typed_numbers import possible_values
from chalkfit.drawing.scene import Notice
from chalkfit.i18n import N_, _, worded
from chalkfit.i18n.formatting import in_quotes, plain, sentences
from chalkfit.server.results import packed_result_of
from chalkfit.settings.address import Address
from chalkfit.settings.codec import ignoring
from chalkfit.settings.page import Settings
from chalkfit.storage.answers import Homework
from chalkfit.storage.courses import MINE
from chalkfit.topics.catalog import TOPICS, view_of
from chalkfit.ui.session.courses import course_named, draft, facts_of, homework_of
from chalkfit.ui.session.state import Session
from chalkfit.ui.session.uploads import use_and_keep_once
from chalkfit.ui.shell import text
from chalkfit.ui.shell.page import Page

#: The settings that are changed in the picture, and not by one control.
GESTURES = {
    "hand": N_("your handles"),
    "threshold": N_("threshold"),
    "step": N_("step"),
    "matrix": N_("the code"),
    "code": N_("the code"),
    "probe": N_("probe"),
    "edits": N_("the points"),
    "output": N_("your output"),
}


def lesson_at(session: Session, settings: Settings) -> tuple[Course, Lesson] | None:
    """Return the course and the lesson that these settings name."""
    with suppress(Refusal):
        course = course_named(session, settings.course)
        if course and (lesson := course.lesson(settings.lesson)):
            return course, lesson
    return None


def use_lessons_file(session: Session) -> None:
    """If the open lesson is on a file of its course, make that the session's upload."""
    s, has_it = session.settings, session.upload and session.upload.id == session.settings.data.id
    if s.is_upload and not has_it and (found := lesson_at(session, s)):
        with suppress(Refusal):
            facts_of(session, *found)
            if (file := upload_of(*found)) and file.id == s.data.id:
                use_and_keep_once(session, file)


def lesson_notices(page: Page) -> None:
    """Say so if the address names an unknown lesson, or if this picture has just been added."""
    session, s = page.session, page.settings
    if s.lesson and not lesson_at(session, s):
        finding = Finding(
            "no_course", "This link is to a lesson of a course that this browser does not have. "
            "Open the course's file on the Lessons page.",
        )  # fmt: skip
        try:
            course_named(session, s.course)
        except Refusal as refusal:
            finding = refusal.finding
        page.notice(Notice(ignoring([f"lesson={s.lesson}"]) if s.course in NAMES else finding))
    if (id := session.lesson.added) and not (session.store.pending or session.store.failed):
        with suppress(Refusal, ValueError):  # another tab may have removed it
            number = 1 + [lesson.id for lesson in draft(session).lessons].index(id)
            there = Address(TOPICS["lessons"].settings.of(course=MINE, lesson=id))
            with page.notice_box():
                text.message(_("Added to your course, as lesson {number}.").format(number=number))
                st.button(_("Write its question"), on_click=session.on_click(session.visit, there))


def slide_for(session: Session) -> Slide | None:
    """Return what the strip shows. For a lesson with a mistake, that is the message."""
    s = session.settings
    if not (found := lesson_at(session, s)):
        return typed_question(s.ask)
    try:
        facts = facts_of(session, *found)
        shown = slide(facts, packed_result_of) | note_on_changes(session, facts)
        if facts.lesson.is_exercise:
            if facts.student:  # A student is not shown the answer, nor a run that would give it.
                shown |= {"revealable": False, "plays": shown["plays"] and "cover" not in shown}
            shown |= answer_note(session, facts)
        if shown["revealable"] and session.lesson.revealed == (s.course, s.lesson):
            shown["reveal"] = reveal(facts, live=True)
    except Refusal as refusal:
        shown = outline(*found) | {"note": worded(refusal.finding)}
    if shown.get("is_done"):
        shown.pop("cover", None)
    return shown | ({"question": escape(s.ask)} if s.ask else {})


def labeled(session: Session, settings: Sequence[str]) -> str:
    """Name these settings, by the labels of their controls where they have any."""
    view, labels = view_of(session.settings), {name: _(label) for name, label in GESTURES.items()}
    now = Context(session.settings, session.upload)
    for control in all_controls([*view.controls, *view.dials], now):
        labels.setdefault(control.setting, control.label)
    return in_quotes([*dict.fromkeys(labels.get(name, name) for name in settings)])


def note_on_changes(session: Session, facts: Facts) -> Slide:
    """Return what the strip says if the picture is not the lesson's own."""
    course, lesson, here = facts.course, facts.lesson, session.address
    start = lesson_experiment(course, lesson, facts.student).address
    pressed = session.lesson.other
    if (
        pressed in lesson.others
        and lesson_experiment(course, lesson, facts.student, pressed).address.settings
        == here.settings.without_lesson
    ):
        return {"other": pressed, "strayed": _("This is the picture behind the marked number.")}
    if not (changed := forbidden_changes(lesson, start, here)):
        return {}
    sentence = _(
        "The settings are no longer the lesson's ({names}), so the picture's numbers may differ "
        "from the answer's."
    )
    if lesson.controls is not None:  # It asks the student to change them.
        sentence = _("The answer's numbers are for the lesson's own settings.")
    if lesson.goal:
        sentence = _("This does not count, as {names} changed. Only {free} may.")
    elif lesson.is_exercise:
        sentence = _("The question is about the exercise's own settings, but {names} changed.")
    editable = session.settings.course == MINE and not (lesson.personal and facts.student)
    return {
        "strayed": sentence.format(
            names=labeled(session, changed), free=labeled(session, lesson.free)
        ),
        "insists": lesson.is_exercise or editable,
        "editable": editable,
    }


def not_yet_kept(homework: Homework, exercise: Lesson) -> str:
    """Return what to say until the browser has stored an answer, or else an empty text."""
    return {
        "pending": _("Saving…"),
        "failed": _("This browser could not keep it. Download your answers before you reload."),
    }.get(homework.store.status(homework.key(exercise)), "")


def answer_note(session: Session, facts: Facts) -> Slide:
    """Return the part of the slide that suits the kind of exercise."""
    lesson, exercises = facts.lesson, facts.course.exercises
    if lesson.takes_an_answer:
        shown = typed_answer(session, facts)
    elif lesson.asks_for_a_program:
        shown = program(session, facts)
    else:
        shown = goal(session, facts)
    if lesson == exercises[-1] and homework_of(session, session.settings.course).answer(lesson):
        last = _("This is the last exercise. Download your answers on the Lessons page.")
        shown["note"] = sentences(shown["note"], last)
    return shown


def typed_answer(session: Session, facts: Facts) -> Slide:
    """Return the student's number or choice, and a note on how it was read.

    If the course holds the right answer, as the built-in homework does, the note also judges it.
    """
    lesson = facts.lesson
    if not facts.student:  # A teacher who presents the question can take a vote, and reveal it.
        is_vote = bool(lesson.correct)
        note = _("To answer, first type your id on the Lessons page.")
        return {"note": note, "is_read_only": not is_vote}
    homework = homework_of(session, session.settings.course)
    given, is_right = homework.answer(lesson), False
    sentence = _("Choose one.") if lesson.choices else _("Type a number, and press Enter.")
    if values := possible_values(given):
        read = _("Kept, and read as {value}.").format(value=plain(values[0], 10))
        sentence = _("Your choice is kept.") if lesson.choices else read
    if values and knows_the_answer(lesson):
        is_right, why, *_rest = mark_answer(facts, given)
        why = slip_message(facts, values, 0) if lesson.choices else why  # not the whole answer
        sentence = sentences(_("Right.") if is_right else _("Not quite."), why, sentence)
    if session.lesson.has_unreadable_answer:
        earlier = _("Your earlier answer is still kept.") if values else ""
        sentence = sentences(_("That is not a number."), earlier)
    return {"typed": given, "note": not_yet_kept(homework, lesson) or sentence, "is_done": is_right}


def goal(session: Session, facts: Facts) -> Slide:
    """Return a note on the goal. On arriving at settings that meet it, store them as the answer."""
    lesson, homework = facts.lesson, homework_of(session, session.settings.course)
    tried, link = attempt(facts, session.address), editing.link_of(session.address)
    if session.lesson.goal_checked_at != link and tried.counts and facts.student:
        homework.give(lesson, link)
    session.lesson.goal_checked_at, given = link, homework.answer(lesson)
    sentence = _("You may change {free}.").format(free=labeled(session, lesson.free))
    if tried.counts and given == link:
        kept = _("The goal is met, and these settings are kept as your answer.")
        return {"note": not_yet_kept(homework, lesson) or kept}
    if tried.counts:
        sentence = _("The goal is met.")
    elif tried.unmet:
        sentence = sentences(describe_unmet(lesson, *tried.unmet[0]), sentence)
    earlier = _("Your earlier answer is still kept.") if given else ""
    unsigned = "" if facts.student else _("To answer, first type your id on the Lessons page.")
    return {"note": sentences(sentence, not_yet_kept(homework, lesson) or earlier, unsigned)}


def program(session: Session, facts: Facts) -> Slide:
    """Return a note on a program's output, and store it. A wrong one never replaces a right one."""
    lesson, homework = facts.lesson, homework_of(session, session.settings.course)
    if not facts.student:
        return {"note": _("To answer, first type your id on the Lessons page.")}
    tried, given = attempt(facts, session.address), homework.answer(lesson)
    link = editing.link_of(replace(session.address, frame=None, zoom=()))
    is_new = tried.feedback and session.lesson.goal_checked_at != link
    if is_new and (tried.counts or not mark_answer(facts, given or None).is_right):
        homework.give(lesson, given := link)
    session.lesson.goal_checked_at = link
    if given != link:
        earlier = _("Your earlier answer is still kept.") if given else ""
        return {"note": earlier or _("Follow the three steps on this page.")}
    if tried.counts:
        return {"note": not_yet_kept(homework, lesson) or _("This output is kept as your answer.")}
    unmet = [describe_unmet(lesson, *one) for one in tried.unmet if one[0][0] != "verdict"]
    kept = _("This output is kept as your answer, but it earns no mark yet.")
    return {"note": sentences(not_yet_kept(homework, lesson) or kept, *unmet[:1])}
