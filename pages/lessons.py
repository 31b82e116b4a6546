"""The course."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.lessons import course
from chalkfit.settings.pages import LessonsSettings
from chalkfit.ui import text
from chalkfit.ui.experiments import open_experiment
from chalkfit.ui.lesson_strip import lesson_link
from chalkfit.ui.page import Page

Page(LessonsSettings)
text.note(
    _(
        "Each lesson opens a real page with a question to predict. To ask your own, use the "
        "Export tab of any page."
    )
)
with st.container(key="doors"):
    for number, lesson in enumerate(course(), start=1):
        lesson_link(lesson, f"**{number}** {_(lesson.title)}")
with st.container(width=420):
    open_experiment()
