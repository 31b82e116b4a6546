"""A teacher's draft: the order of its lessons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from chalkfit.courses import editing
from chalkfit.courses.built_in import NAMES, built_in
from chalkfit.courses.course import Course, Lesson
from chalkfit.i18n import _, language
from chalkfit.i18n.formatting import short
from chalkfit.server.desk import BEFORE, MINE

from . import text
from .desk import desk, draft, open_lesson, revise, telling
from .lesson_form import lesson_form, typed
from .page import Page


def editor(page: Page, course: Course) -> None:
    """The list beside the chosen lesson."""
    chosen = course.lesson(page.settings.lesson) or next(iter(course.lessons), None)
    outline, form = st.columns([1, 3], gap="medium")
    with outline:
        retitle = typed("title", course.title, lambda title: revise(replace(draft(), title=title)))
        st.text_input(_("The course's title"), max_chars=200, **retitle)
        with st.container(key="outline", gap=None):
            for number, lesson in enumerate(course.lessons, start=1):
                st.button(
                    text.literal(f"{number}. {short(lesson.name, 60)}"), f"outline{number}",
                    type="secondary" if lesson is chosen else "tertiary", width="stretch",
                    on_click=partial(page.change, lesson=lesson.id),
                )  # fmt: skip
        borrowing(page)
        if before := desk().course(BEFORE):
            said = _(
                "Return to “{title}” as it was before it last lost anything. Lessons then: {count}."
            )
            help = text.literal(said.format(title=before.title, count=len(before.lessons)))
            st.button(
                _("Undo"),
                help=help,
                on_click=step,
                args=(page, lambda _now: before),
                kwargs={"undoable": True},
            )
    with form:
        if chosen:
            arranging(page, course, chosen)
            lesson_form(page, course, chosen)
        else:
            text.message(
                _(
                    "To add a lesson, open any page, set it up, and choose Share → Add to "
                    "course. Or start from a built-in lesson, or open a course below."
                )
            )


def step(page: Page, change: Callable[[Course], Course], undoable: bool = False) -> None:
    """Change the draft, and choose the lesson that is new in it, if one is."""
    known = {lesson.id for lesson in draft().lessons}
    with telling():
        revise(change(draft()), undoable)
    for id in [lesson.id for lesson in draft().lessons if lesson.id not in known][:1]:
        page.change(lesson=id)


def borrowing(page: Page) -> None:
    """Any built-in lesson or exercise, as a starting point."""
    lessons = [lesson for name in NAMES for lesson in built_in(name).lessons]
    key = f"borrow-{language.get()}"

    def borrow() -> None:
        chosen, st.session_state[key] = st.session_state[key], None
        if chosen is not None:
            step(page, partial(editing.inserted, lesson=lessons[chosen]))

    label = _("Add a built-in lesson")
    st.selectbox(
        label, range(len(lessons)), None, lambda i: lessons[i].title, key, on_change=borrow,
        placeholder=label, label_visibility="collapsed",
    )  # fmt: skip


def arranging(page: Page, course: Course, lesson: Lesson) -> None:
    """What can be done to the chosen lesson as a whole."""
    place = course.lessons.index(lesson)

    def button(
        label: str, change: Callable[..., Course], disabled: bool = False, undoable: bool = False
    ) -> None:
        def press() -> None:
            page.change(lesson=lesson.id)
            if now := draft().lesson(lesson.id):  # its form may have changed in this same run
                step(page, partial(change, lesson=now), undoable)

        st.button(label, on_click=press, disabled=disabled)

    with st.container(horizontal=True):
        st.button(
            _("Open its picture"),
            on_click=lambda: open_lesson(page, MINE, draft().lesson(lesson.id) or lesson, ""),
        )
        button(_("Move up"), partial(editing.moved, by=-1), place == 0)
        button(_("Move down"), partial(editing.moved, by=1), place == len(course.lessons) - 1)
        button(_("Copy"), partial(editing.inserted, place=place + 1))
        button(_("Remove"), editing.removed, undoable=True)
