"""The strip above the pictures: a lesson's question, or a teacher's own."""

from typing import Any

import streamlit as st

from chalkfit.courses.lessons import Lesson, course, question_of
from chalkfit.i18n import _, language
from chalkfit.server.results import served
from chalkfit.settings.codec import ignoring

from . import shell, text
from .progress import progress_bar
from .session import Session


def lesson_link(lesson: Lesson, label: str) -> None:
    """A link that opens a lesson."""
    query = lesson.query | {"lang": language.get()}
    st.page_link(shell.page_at(lesson.page), label=label, query_params=query)


def strip(session: Session, status: Any) -> None:
    """One line, so that the pictures stay on screen."""
    s, lessons = session.settings, course()
    number = next((i for i, lesson in enumerate(lessons) if lesson.id == s.lesson), None)
    if number is None and s.lesson:
        session.messages.append(ignoring([f"lesson={s.lesson}"]))
    if number is None and not s.ask:
        return
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="strip"):
        if number is None:
            text.message(s.ask)
        else:
            lesson = lessons[number]
            text.message(f"{number + 1}/{len(lessons)}  {question_of(s)}")
            reveal = st.popover(_("Reveal"), key=f"reveal-{lesson.id}", on_change="rerun")
            if reveal.open:
                with reveal, progress_bar(status):
                    explain(lesson)
            if number:
                lesson_link(lessons[number - 1], _("Previous"))
            if number + 1 < len(lessons):
                lesson_link(lessons[number + 1], _("Next"))
        st.button(
            _("Close"), type="tertiary", on_click=session.change, kwargs={"lesson": "", "ask": ""}
        )


def explain(lesson: Lesson) -> None:
    """The answer. It is about the lesson's own settings, whatever has been changed since."""
    facts = lesson.facts(lambda settings: served(settings, None).result.scene.facts)
    text.section(_(lesson.title))
    text.message(lesson.explanation(facts))
    text.message(_("Try: {attempt}").format(attempt=_(lesson.attempt)))
    checked = _("Confirmed by the numbers just computed for this lesson's settings.")
    text.note(
        checked if lesson.holds(facts) else _("The numbers just computed do not bear this out.")
    )
