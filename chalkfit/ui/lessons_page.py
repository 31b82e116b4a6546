"""The courses: their lessons, and the ways to present, build, answer and mark them."""

from functools import partial

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.controls.kinds import Select
from chalkfit.courses.built_in import NAMES, built_in
from chalkfit.courses.course import Course
from chalkfit.drawing.scene import Notice
from chalkfit.i18n import _
from chalkfit.i18n.formatting import short
from chalkfit.server.desk import GIVEN, MINE
from chalkfit.topics.declaration import Topic

from . import text
from .course_editor import editor
from .course_files import handing_out
from .desk import desk, draft, open_lesson, revise
from .homework import answering, marking
from .page import Page
from .uploading import take_file


def show(topic: Topic) -> None:
    """One course at a time."""
    page = Page(topic)
    take_in(page)
    titles = {name: built_in(name).title for name in NAMES} | {MINE: _("My course")}
    if given := desk().course(GIVEN):
        titles[GIVEN] = text.literal(short(given.title or _("Homework"), 30))
    name = page.settings.course if page.settings.course in titles else ""
    course = draft() if name == MINE else desk().course(name) or Course()
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        choice = Select(
            "course",
            _("Course"),
            titles,
            buttons=True,
            value=name,
            to=lambda new: {"course": new, "lesson": ""},
        )
        page.widgets.control(choice, hidden=True)
        if course.lessons:
            first = partial(open_lesson, page, name, course.lessons[0], "")
            st.button(_("Present"), "present", type="primary", on_click=first)
    if name == MINE:
        editor(page, course)
    else:
        if course.exercises:
            answering(name, course)
        cards(page, name, course)
    if course.lessons:
        with st.container(horizontal=True):
            handing_out(page, course, name == MINE)
    if course.exercises and name == MINE:
        with st.expander(_("Answer it as a student"), expanded=bool(desk().student)):
            answering(name, course)
    if course.exercises and not course.for_students:
        marking(page, course)
    with st.container(width=620):
        take_file(page, _("Open a course or a saved experiment"))
    page.keep_desk()


def take_in(page: Page) -> None:
    """A course that was just opened from a file."""
    if course := st.session_state.get("opening"):
        try:
            desk().put(**{GIVEN: course}) if course.for_students else revise(course, undoable=True)
        except Refusal as refusal:
            page.notice(Notice(refusal.finding))
        del st.session_state["opening"]


def cards(page: Page, name: str, course: Course) -> None:
    """A button for each lesson. An exercise's says whether it has an answer."""
    with st.container(key="cards"):
        for number, lesson in enumerate(course.lessons, start=1):
            done = f" · {_('answered')}" * bool(
                lesson.is_exercise and desk().answers(name).get(lesson.id)
            )
            label = f"**{number}{done}** {text.literal(short(lesson.name, 80))}"
            st.button(
                label,
                f"card{number}",
                on_click=open_lesson,
                args=(page, name, lesson),
                width="stretch",
            )
