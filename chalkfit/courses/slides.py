"""Turn a lesson into what the player shows. The player's types.d.ts describes the result."""

from html import escape
from typing import Any

from chalkfit.drawing.scene import Staged
from chalkfit.i18n import _

from .conditions import holds
from .course import Course, Lesson
from .facts import Facts
from .lesson_data import lesson_experiment
from .markdown import quoted_facts

Slide = dict[str, Any]
#: This stands for the last frame, even after a dial has made the run longer.
END = 10**6


def typed_question(text: str) -> Slide | None:
    """Return the slide for a question in a link, which is plain text and has no answer."""
    return {"key": text, "question": escape(text), "words": strip_labels()} if text else None


def outline(course: Course, lesson: Lesson) -> Slide:
    """Return the parts of a slide that need no fit. They show even if the lesson has a mistake."""
    return {
        "key": f"{course.lessons.index(lesson)} {lesson.id}",
        "number": course.lessons.index(lesson) + 1,
        "count": len(course.lessons),
        "title": lesson.name,
        "question": escape(lesson.question),
        "frames": {"home": 0, "reveal": END},
        "words": strip_labels(),
    }


def slide(facts: Facts) -> Slide:
    """Return a lesson's slide, without its reveal, which may need more fits."""
    course, lesson = facts.course, facts.lesson
    address, upload = lesson_experiment(course, lesson, facts.student)
    scene = facts.compute(address.settings, upload).scene
    home, last = scene.timeline.frame_at(address.frame), len(scene.timeline.labels) - 1
    # The reveal shows the frame that its numbers are about.
    in_claims = [part for claim in lesson.claims for part in claim]
    named = {lesson.expect, *quoted_facts(lesson.answer), *in_claims}
    staged = {name for name, fact in scene.facts.items() if isinstance(fact, Staged)}
    by_frame = bool(staged & named or (staged and address.frame and home))
    usual = scene.timeline.frame_at(None)
    # If the question is asked at the default frame of a sweep, the reveal goes to the sweep's end.
    end = last if usual == 0 or (staged and usual == home) else usual
    frames = {"home": home, "reveal": home if by_frame else end}
    return outline(course, lesson) | {
        "question": facts.html("question") or escape(lesson.name),
        "revealable": bool(lesson.answer or lesson.attempt),
        "frames": {name: END if frame == last else frame for name, frame in frames.items()},
    }


def reveal(facts: Facts, live: bool) -> dict[str, str]:
    """Return the answer and the verdict on its claims. Only a `live` page suggests what to try."""
    claims = facts.lesson.claims
    verdict = _("Confirmed by the numbers computed for this lesson.") * bool(claims)
    if not all(holds(claim, facts) for claim in claims):
        verdict = _("The numbers computed for this lesson do not bear this out.")
    return {
        "answer": facts.html("answer"),
        "attempt": facts.html("attempt") * live,
        "verdict": verdict,
    }


def strip_labels() -> dict[str, str]:
    """Return the translated labels of the lesson's strip."""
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
