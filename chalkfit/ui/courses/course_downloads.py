"""A course's downloads."""

from functools import partial

from algorithms.findings import Refusal
from chalkfit.courses import files
from chalkfit.courses.checking import check
from chalkfit.courses.course import Course
from chalkfit.courses.handout import unavailable, whole_course
from chalkfit.courses.students_copy import students_copy
from chalkfit.i18n import _, worded
from chalkfit.server.budget import bytes_to_read
from chalkfit.server.results import packed_result_of
from chalkfit.server.scheduler import SCHEDULER
from chalkfit.ui.session.courses import mark_saved
from chalkfit.ui.shell import text
from chalkfit.ui.shell.download import download
from chalkfit.ui.shell.page import Page
from chalkfit.ui.shell.progress import progress_bar


def course_downloads(page: Page, course: Course, is_draft: bool) -> None:
    """Show the download buttons. A draft with a mistake would not open again, so it gets none."""
    session, kind = page.session, "zip" if course.files else "toml"
    try:
        check(course)
    except Refusal as refusal:
        with page.notice_box():
            sentence = _(
                "Your draft is kept in this browser. To save it as a file, correct this. {mistake}"
            )
            text.message(sentence.format(mistake=worded(refusal.finding)))
        return
    if is_draft and download(
        session, _("Save the course"), f"course.{kind}", partial(files.save, course)
    ):
        mark_saved(session, course)

    def for_students() -> bytes:
        with SCHEDULER.local_job(sum(bytes_to_read(one.content) for one in course.files.values())):
            return files.save(students_copy(course))

    if is_draft and (course.exercises or course.files):
        help = _("It has no exercise's answer, and only the columns that your lessons use.")
        name = f"course-for-students.{kind}"
        download(session, _("The students' copy"), name, for_students, help=help)

    def recording() -> bytes:
        with progress_bar(page.status):
            html = whole_course(course, packed_result_of).encode()
            for finding in unavailable(course, False, packed_result_of):
                text.message(worded(finding))
            return html

    contents = _("It contains the plotted data, and no exercise's answer.")
    download(
        session, _("Make one HTML file that plays offline"), "course.html", recording, help=contents
    )
