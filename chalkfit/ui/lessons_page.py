"""The list of lessons."""

import streamlit as st

from chalkfit.courses.lessons import course
from chalkfit.i18n import _
from chalkfit.topics.declaration import Topic

from . import text
from .lesson_strip import lesson_link
from .page import Page
from .uploading import take_file


def show(topic: Topic) -> None:
    """A card for each lesson, and a box for a saved experiment."""
    page = Page(topic)
    text.note(
        _(
            "Each lesson opens a real page with a question to predict. To ask your own, use the "
            "Export tab of any page."
        )
    )
    with st.container(key="cards"):
        for number, lesson in enumerate(course(), start=1):
            lesson_link(lesson, f"**{number}** {_(lesson.title)}")
    with st.container(width=620):
        take_file(page, _("Open a saved experiment"))
