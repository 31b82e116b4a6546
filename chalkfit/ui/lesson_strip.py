"""What the player's strip shows of the open lesson, and what its buttons do."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit.controls.kinds import Context, Group, applying
from chalkfit.courses import editing
from chalkfit.courses.built_in import NAMES
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.exercises import allowed, attempt, strays
from chalkfit.courses.facts import Facts
from chalkfit.courses.goal_words import unmet
from chalkfit.courses.opening import opening, upload_of
from chalkfit.courses.slides import Slide, outline, reveal, slide, typed_question
from chalkfit.courses.typed_numbers import readings
from chalkfit.export.experiment import Experiment
from chalkfit.i18n import N_, _, worded
from chalkfit.i18n.formatting import in_quotes, plain, sentences
from chalkfit.server.desk import MINE
from chalkfit.settings.address import Address
from chalkfit.settings.codec import ignoring
from chalkfit.topics.catalog import TOPICS, view_of

from .desk import desk, draft, facts_of, lead_to, open_lesson, revise, telling
from .keeping import adopt
from .session import Session, upload

#: The settings that are changed in the picture, and not by one control.
GESTURES = {
    "hand": N_("your handles"),
    "threshold": N_("threshold"),
    "step": N_("step"),
    "matrix": N_("the code"),
    "code": N_("the code"),
    "probe": N_("probe"),
    "edits": N_("the points"),
}


def open_one(session: Session) -> tuple[Course, Lesson] | None:
    """The lesson that the address names, in its course."""
    course = desk().course(session.settings.course)
    lesson = course and course.lesson(session.settings.lesson)
    return (course, lesson) if course and lesson else None


def prepare(session: Session) -> None:
    """Before the page is drawn: finish adding it to the draft, and bring its lesson's file."""
    s = session.settings
    if adding := st.session_state.pop("adding", None):
        try:
            add(session, adding)
        except Refusal as refusal:
            session.messages.append(refusal.finding)
    if s.lesson and session.topic.views and not (found := open_one(session)):
        elsewhere = Finding(
            "no_course", "This link is to a lesson of a course that this browser does not have. "
            "Open the course's file on the Lessons page.",
        )  # fmt: skip
        session.messages.append(
            ignoring([f"lesson={s.lesson}"]) if s.course in NAMES else elsewhere
        )
    elif s.lesson and session.topic.views and s.is_upload and found:
        with suppress(Refusal):  # the page then asks the browser for the file
            facts_of(*found)
            if (file := upload_of(*found)) and file.id == s.data and file is not upload():
                adopt(file, file)


def add(session: Session, shown: Experiment) -> None:
    """A lesson that is open lends its words."""
    s, found = shown.address.settings, open_one(session)
    title = f"{_(session.topic.name)}: {_(view_of(s).title)}"
    lesson = found[1] if found else Lesson(s.page or "start", "", title)
    if s.ask:
        lesson = replace(lesson, question=re.sub(r"([\\`*_{}\[\]$<])", r"\\\1", s.ask))
    revise(editing.inserted(*editing.showing(draft(), lesson, shown)))
    st.session_state["added"] = draft().lessons[-1].id, s


def slide_for(session: Session) -> Slide | None:
    """A mistake in the lesson is said in its place."""
    s, found = session.settings, open_one(session)
    if not found:
        return typed_question(s.ask)
    try:
        facts = facts_of(*found)
        shown = slide(facts) | standing(session, facts)
        if facts.lesson.is_exercise:
            shown |= homework(session, facts)
        if shown["revealable"] and st.session_state.get("revealed") == (s.course, s.lesson):
            shown["reveal"] = reveal(facts, live=True)
    except Refusal as refusal:
        shown = outline(*found) | {"note": worded(refusal.finding)}
    return shown | ({"question": escape(s.ask)} if s.ask else {})


def labeled(session: Session, settings: Sequence[str]) -> str:
    """These settings, under the labels of their controls where they have any."""
    view, labels = view_of(session.settings), {name: _(label) for name, label in GESTURES.items()}
    now = Context(session.settings, upload())
    items = applying([*view.controls, *view.dials], now)
    while items:
        if isinstance(item := items.pop(), Group):
            items += [] if item.costly else applying(item.items, now)
        else:
            labels.setdefault(item.setting, item.label)
    return in_quotes([*dict.fromkeys(labels.get(name, name) for name in settings)])


def standing(session: Session, facts: Facts) -> Slide:
    """Whether the picture is the lesson's own, one of its others, or neither."""
    course, lesson, here = facts.course, facts.lesson, session.address
    start = opening(course, lesson, facts.student).address
    pressed = st.session_state.get("other", "")
    if (
        pressed in lesson.others
        and opening(course, lesson, facts.student, pressed).address.settings == here.settings.bare
    ):
        return {"other": pressed, "strayed": _("This is the picture behind the marked number.")}
    if not (changed := strays(lesson, start, here)):
        return {}
    said = _(
        "The settings are no longer the lesson's ({names}), so the picture's numbers may differ "
        "from the answer's."
    )
    if lesson.goal:
        said = _("This does not count, as {names} changed. Only {free} may.")
    elif lesson.expect:
        said = _("The question is about the exercise's own settings, but {names} changed.")
    editable = session.settings.course == MINE and not (lesson.personal and facts.student)
    return {
        "strayed": said.format(names=labeled(session, changed), free=labeled(session, lesson.free)),
        "insists": lesson.is_exercise or editable,
        "editable": editable,
    }


def homework(session: Session, facts: Facts) -> Slide:
    """An exercise's box or its goal. Settings that meet the goal are kept as the answer."""
    lesson, name = facts.lesson, session.settings.course
    given = desk().answers(name).get(lesson.id, "")
    unsigned = _("To answer, first type your id on the Lessons page.") * (not facts.student)
    shown: Slide = {"revealable": False} if facts.student else {}
    if lesson.expect:
        said = _("Type a number, and press Enter.")
        if values := readings(given):
            said = _("Kept, and read as {value}.").format(value=plain(values[0], 10))
        if st.session_state.get("unreadable_answer") == lesson.id:
            said = sentences(
                _("That is not a number."), _("Your earlier answer is still kept.") * bool(values)
            )
        return shown | ({"note": unsigned} if unsigned else {"typed": given, "note": said})
    tried = attempt(facts, session.address)
    said = _("You may change {free}.").format(free=labeled(session, lesson.free))
    if tried.counts and facts.student:
        desk().answer(name, lesson.id, editing.link_of(session.address))
        said = _("The goal is met, and these settings are kept as your answer.")
    elif tried.counts:
        said = _("The goal is met.")
    elif tried.unmet:
        said = sentences(unmet(lesson, *tried.unmet[0]), said)
    kept = _("Your earlier answer is still kept.") * bool(given and not tried.counts)
    return shown | {"note": sentences(said, kept, unsigned)}


def act(session: Session, deed: str, value: str) -> None:
    """One of the player's deeds."""
    state, s = st.session_state, session.settings
    here = Experiment(session.address, upload() if s.is_upload else None)
    if deed == "add":
        state["adding"] = here
    elif deed == "close":
        session.change(course="", lesson="", ask="")
    elif deed == "list":
        session.visit(Address(TOPICS["lessons"].settings(course=s.course, lesson=s.lesson)))
    elif found := open_one(session):
        with telling():
            act_on(session, *found, here, deed, value)


def act_on(
    session: Session, course: Course, lesson: Lesson, here: Experiment, deed: str, value: str
) -> None:
    """One that is about the open lesson."""
    state, name = st.session_state, session.settings.course
    if deed in ("go", "other", "restore"):
        state.update(other=value if deed == "other" else "", unreadable_answer=None)
    if deed == "reveal":
        state["revealed"] = name, lesson.id
    elif deed == "go" and value.isdecimal() and 0 < int(value) <= len(course.lessons):
        open_lesson(session, name, course.lessons[int(value) - 1])
    elif deed == "other" and value in lesson.others:
        open_lesson(session, name, lesson, value)
    elif deed == "restore":
        start = opening(course, lesson, desk().student)
        if lesson.goal and here.address.settings.page == start.address.settings.page:
            start = start._replace(address=allowed(lesson, start.address, here.address))
        lead_to(session, start, name, lesson)
    elif deed == "keep" and name == MINE:
        course, new = editing.showing(course, lesson, here)
        revise(editing.rewritten(course, lesson, new), undoable=True)
        open_lesson(session, name, new, "")
    elif deed == "answer" and desk().student:
        typed = value.strip()[:100]
        state["unreadable_answer"] = lesson.id if typed and not readings(typed) else None
        if not state["unreadable_answer"]:
            desk().answer(name, lesson.id, typed)
