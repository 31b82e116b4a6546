"""A student's id and answers file, and a teacher's marking."""

import re
from datetime import UTC, datetime

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.courses import answers
from chalkfit.courses.course import Course
from chalkfit.courses.marking import Marks, mark
from chalkfit.courses.opening import student_id
from chalkfit.export.tables import as_csv
from chalkfit.i18n import _, worded
from chalkfit.models.sheet import Sheet
from chalkfit.server.results import result_of

from . import text
from .desk import desk
from .downloads import download
from .file_box import file_box
from .page import Page
from .progress import progress_bar


def answering(name: str, course: Course) -> None:
    """Who is working, how far they are, and the one file to hand in."""
    state, own = st.session_state, desk()
    given = {e.id: a for e in course.exercises if (a := own.answers(name).get(e.id))}
    state["student"] = own.student
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            _("Your student id"), own.student, answers.ID_CHARACTERS, "student", width=220,
            on_change=lambda: own.sign(student_id(state["student"])),
        )  # fmt: skip
        if own.student:
            changed = datetime.fromtimestamp(own.time / 1000, UTC)
            file = answers.save(
                answers.Answers(own.student, given, f"{changed:%Y-%m-%dT%H:%M:%SZ}")
            )
            safe = re.sub(r"[^\w-]", "_", own.student)
            download(_("Download my answers"), f"answers-{safe}.json", lambda: file)
    said = _("{done} of {total} exercises are answered. This browser keeps them; hand in the file.")
    unsigned = _("Type your id first: it gives you your own data. Then open each exercise.")
    text.note(
        said.format(done=len(given), total=len(course.exercises)) if own.student else unsigned
    )


def marking(page: Page, course: Course) -> None:
    """Files go in, and a table comes out."""
    with st.expander(_("Mark the answers")):
        box = file_box("answers", _("All the answers files, or a zip of them"), several=True)
        if not (parcel := box.parcel):
            return
        try:
            if parcel.made[0] != course:
                with progress_bar(page.status):
                    parcel.made = course, mark(course, parcel.unbundled(), result_of)
            show_marks(parcel.made[1])
        except Refusal as refusal:
            text.message(worded(refusal.finding))


def show_marks(marks: Marks) -> None:
    """What was left out comes first."""
    for finding in marks.left_out[: text.MOST_ROWS]:
        text.message(worded(finding))
    table = marks.table
    download(_("The marks (CSV)"), "marks.csv", lambda: as_csv(table))
    heads = [_("student"), *table.columns[1:-1], _("total")]
    text.sheet(Sheet(_("Marks"), heads, table.to_numpy().tolist()))
