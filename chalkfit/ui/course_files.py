"""A course's downloads."""

from functools import partial

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.courses import files
from chalkfit.courses.checking import check
from chalkfit.courses.course import Course
from chalkfit.courses.handout import whole_course
from chalkfit.i18n import _, worded
from chalkfit.server.results import served

from . import text
from .downloads import download
from .page import Page
from .progress import progress_bar


def handing_out(page: Page, course: Course, is_draft: bool) -> None:
    """A draft with a mistake would not open again, so it is not offered."""
    try:
        check(course)
    except Refusal as refusal:
        with page.notice_box():
            said = _(
                "Your draft is kept in this browser. To save it as a file, mend this. {mistake}"
            )
            text.message(said.format(mistake=worded(refusal.finding)))
        return
    kind = "zip" if course.files else "toml"
    if is_draft:
        download(_("Save the course"), f"course.{kind}", partial(files.save, course))
    if is_draft and course.exercises:
        copy = files.for_students(course)
        download(_("The students' copy"), f"course-for-students.{kind}", partial(files.save, copy))
    recording(page, course)


def recording(page: Page, course: Course) -> None:
    """It takes every fit of the course, so it is made in sight, with its progress."""
    state = st.session_state
    if (made := state.get("recording")) and made[0] != course:
        made = state["recording"] = None
    slot = st.empty()
    if not made and slot.button(_("Make one HTML file that plays offline")):
        try:
            with progress_bar(page.status):
                made = state["recording"] = course, whole_course(course, served).encode()
        except Refusal as refusal:
            text.message(worded(refusal.finding))
    if made:
        label = _("Download the HTML file ({size:.1f} MB)").format(size=len(made[1]) / 2**20)
        slot.download_button(label, made[1], "course.html", on_click="ignore", type="primary")
        text.note(_("It contains the plotted data, and no exercise's answer."))
