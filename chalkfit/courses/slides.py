"""A lesson as the player shows it. static/types.d.ts describes the result."""

from html import escape
from typing import Any

from chalkfit.drawing.scene import Staged
from chalkfit.i18n import _

from .conditions import holds
from .course import Course, Lesson
from .facts import Facts
from .opening import opening
from .prose import quoted

Slide = dict[str, Any]
#: The last frame, also of a run that a dial has made longer.
END = 10**6


def typed_question(text: str) -> Slide | None:
    """For a question in a link, which is plain text and has no answer."""
    return {"key": text, "question": escape(text), "words": words()} if text else None


def outline(course: Course, lesson: Lesson) -> Slide:
    """What can be shown even of a lesson with a mistake, so that a lecture can go on."""
    return {
        "key": f"{course.lessons.index(lesson)} {lesson.id}",
        "number": course.lessons.index(lesson) + 1,
        "count": len(course.lessons),
        "title": lesson.name,
        "question": escape(lesson.question),
        "frames": {"home": 0, "reveal": END},
        "words": words(),
    }


def slide(facts: Facts) -> Slide:
    """All but the reveal, which may take more fits."""
    course, lesson = facts.course, facts.lesson
    address, upload = opening(course, lesson, facts.student)
    scene = facts.compute(address.settings, upload).scene
    home, last = scene.timeline.frame_at(address.frame), len(scene.timeline.labels) - 1
    # The reveal stands at the frame that its numbers are about.
    named = {
        lesson.expect,
        *quoted(lesson.answer),
        *(part for claim in lesson.claims for part in claim),
    }
    staged = {name for name, fact in scene.facts.items() if isinstance(fact, Staged)}
    by_frame = bool(staged & named or (staged and address.frame and home))
    usual = scene.timeline.frame_at(None)
    # A question that is asked where a sweep opens is about where the sweep goes.
    end = last if usual == 0 or (staged and usual == home) else usual
    frames = {"home": home, "reveal": home if by_frame else end}
    return outline(course, lesson) | {
        "question": facts.html("question") or escape(lesson.name),
        "revealable": bool(lesson.answer or lesson.attempt),
        "frames": {name: END if frame == last else frame for name, frame in frames.items()},
    }


def reveal(facts: Facts, live: bool) -> dict[str, str]:
    """The answer, for the lesson's own settings. There is nothing to try in a recording."""
    claims = facts.lesson.claims
    verdict = _("Confirmed by the numbers computed for this lesson.") * bool(claims)
    if not all(holds(claim, facts) for claim in claims):
        verdict = _("The numbers computed for this lesson do not bear this out.")
    return {
        "answer": facts.html("answer"),
        "attempt": facts.html("attempt") * live,
        "verdict": verdict,
    }


def words() -> dict[str, str]:
    """Those of the lesson's strip."""
    return {
        "reveal": _("Reveal"),
        "previous": _("Previous"),
        "next": _("Next"),
        "close": _("Close"),
        "list": _("All lessons"),
        "attempt": _("Try:"),
        "working": _("Fitting"),
        "other": _("This is the picture behind the marked number."),
        "show": _("Show the picture behind this number"),
        "restore": _("Restore the lesson's settings"),
        "keep": _("Keep these in the lesson"),
        "answer": _("Your answer"),
    }
