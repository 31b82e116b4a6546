"""The session's desk, which it asks the browser for when it first needs it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.exercises import handed_in
from chalkfit.courses.facts import Facts
from chalkfit.courses.opening import opening
from chalkfit.export.experiment import Experiment
from chalkfit.i18n import _
from chalkfit.server.budget import BUDGET, to_read
from chalkfit.server.desk import BEFORE, MINE, Desk
from chalkfit.server.parcels import Inbox
from chalkfit.server.results import result_of

from .component import mounted
from .keeping import PATIENCE, adopt, not_loaded, wait_for
from .session import Session, tell, upload


def desk() -> Desk:
    """An empty one, until `fetch` has been through."""
    if "desk" not in st.session_state:
        st.session_state.update(desk=Desk(), desk_inbox=Inbox())
    return st.session_state["desk"]


def fetch(session: Session, needed: bool, status: Any) -> Callable[[], None]:
    """Take in any newer copy that the browser has. The result tells it of this run's changes."""
    state, own, slot = st.session_state, desk(), st.container(key="scripts-desk")
    inbox, waiting = state["desk_inbox"], needed and "desk_fetched" not in state

    def mount(key: str, waiting: bool) -> None:
        data = {"time": own.time, "token": own.token, "ticket": inbox.ticket, "waiting": waiting}
        with slot:
            mounted("files/desk", key, data, knock=lambda: None, unkept=unkept)

    if waiting:
        mount("desk-asking", True)
        with status:
            wait_for(inbox, time.monotonic() + PATIENCE)
    if (parcel := inbox.parcel) and (parcel.content or parcel.refusal):
        try:
            own.restore(parcel.opened())
        except Refusal as refusal:
            # Whatever the browser has stays there, for a later try.
            state["desk_locked"] = True
            session.messages.append(not_loaded(_("My course"), refusal.finding))
    inbox.clear(parcel)
    if waiting:
        state["desk_fetched"] = True
    keeps = "desk_fetched" in state and "desk_locked" not in state
    return lambda: mount("desk-keeping", False) if keeps else None


def unkept() -> None:
    """The browser could not store it."""
    tell(
        Finding(
            "unkept",
            "This browser cannot keep your course and answers, so download them before you reload.",
        )
    )


@contextmanager
def telling() -> Iterator[None]:
    """In a callback: a refusal changes nothing, and is shown by the next run."""
    try:
        yield
    except Refusal as refusal:
        tell(refusal.finding)


def draft() -> Course:
    """The teacher's own course."""
    return desk().courses.get(MINE) or Course(_("My course"))


def revise(course: Course, undoable: bool = False) -> None:
    """Make it the draft. Where something is taken away, the old one is kept for Undo."""
    desk().put(**{MINE: course} | ({BEFORE: draft()} if undoable and draft().lessons else {}))


def facts_of(course: Course, lesson: Lesson) -> Facts:
    """On this student's data. Its file is read here, when there is room."""
    file = course.files.get(lesson.file)
    with BUDGET.room(to_read(file.content) if file and not file.uploads else 0):
        opening(course, lesson)
    return Facts(course, lesson, result_of, desk().student)


def open_lesson(session: Session, name: str, lesson: Lesson, other: str | None = None) -> None:
    """Go to one of a lesson's pictures or, by default, to where this student left it."""
    course = desk().course(name) or Course()
    with telling():
        facts = facts_of(course, lesson)
        there = opening(course, lesson, facts.student, other or "")
        if other is None and lesson.goal and (link := desk().answers(name).get(lesson.id)):
            with suppress(Refusal):
                there = there._replace(address=handed_in(facts, link))
        lead_to(session, there, name, lesson)


def lead_to(session: Session, there: Experiment, name: str, lesson: Lesson) -> None:
    """Show a picture under a lesson's strip."""
    if there.upload and there.upload is not upload():
        adopt(there.upload, there.upload)
    settings = replace(there.address.settings, course=name, lesson=lesson.id)
    session.visit(replace(there.address, settings=settings))
