"""A course, or one view, as a file that plays from disk."""

from collections.abc import Callable

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.memo import Memo
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.offline import Stop, offline_page
from chalkfit.i18n import _
from chalkfit.models.progress import tracked
from chalkfit.player.serving import Served, serve
from chalkfit.settings.address import Address
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import TOPICS

from .course import Course, blaming
from .facts import Facts, split_name
from .files import for_students
from .opening import opening
from .prose import quoted
from .slides import reveal, slide, typed_question

#: `serve`, or a caller's own way to the same.
Serve = Callable[[Settings, Upload | None], Served]


def one_view(packed: str, address: Address, question: str) -> str:
    """At the same frame and zoom."""
    title = _(TOPICS[address.settings.page].question)
    return offline_page(title, [(typed_question(question), {"": Stop(packed, address)})])


def whole_course(course: Course, serve: Serve = serve) -> str:
    """Each lesson's picture, and those behind its numbers. No exercise's answer is in it."""
    if not course.lessons:
        raise DataError("no_lessons", "This course has no lesson.")
    course, memo, lessons = for_students(course), Memo(limits.SHARED_CACHE_MB), []

    def served(settings: Settings, upload: Upload | None) -> Served:
        return memo.get(settings, lambda: serve(settings, upload))

    for lesson in tracked(course.lessons, len(course.lessons)):
        facts, stops = Facts(course, lesson, lambda *asked: served(*asked).result), {}
        names = [*quoted(lesson.question), *quoted(lesson.answer)]
        for other in sorted({"", *(split_name(lesson, name)[0] for name in names)}):
            address, upload = opening(course, lesson, other=other)
            with blaming(lesson.id, "others" if other else "address"):
                stops[other] = Stop(served(address.settings, upload).packed, address)
        shown = slide(facts) | {
            "revealable": bool(lesson.answer),
            "reveal": reveal(facts, live=False),
        }
        if lesson.is_exercise:
            own = _("Answer it in the app, where your id gives you your own data.")
            shown["note"] = own if lesson.personal else _("Answer it in the app.")
        lessons.append((shown, stops))
    return offline_page(course.title or "Chalkfit", lessons)
