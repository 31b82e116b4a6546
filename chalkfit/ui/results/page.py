"""A page that shows a topic: the declared controls, the player, the findings and the tabs."""

from contextlib import nullcontext

import streamlit as st

from chalkfit.i18n import _
from chalkfit.player.packed_result import PackedResult
from chalkfit.server.results import packed_result_of
from chalkfit.topics.catalog import TOPICS, view_of
from chalkfit.topics.declaration import Topic
from chalkfit.ui.courses.lesson_strip import lesson_notices, slide_for
from chalkfit.ui.shell.cards import first_steps, page_cards
from chalkfit.ui.shell.page import Page
from chalkfit.ui.shell.progress import progress_bar

from .player import mount
from .tabs import follows_the_frame, tabs


def show(topic: Topic) -> None:
    """Show the view that the address names."""
    page = Page(topic)
    with st.sidebar:
        page.widgets.draw(view_of(page.settings).controls)
    tabs(page, play(page))
    page.offer_remedies()


def show_start(topic: Topic) -> None:
    """Show the first screen: one picture, and links to the other pages."""
    play(page := Page(topic))
    first_steps(page.session)
    page_cards(page.session, [other for other in TOPICS if other != topic.page])
    page.offer_remedies()


def play(page: Page) -> PackedResult:
    """Show the player, with the view's findings under it."""
    with page.above:
        lesson_notices(page)
    with page.stage:
        # One's own file can be large, and not every fit can tell how far it is.
        waiting = st.spinner(_("Fitting")) if page.settings.is_upload else nullcontext()
        with page.refusing(), progress_bar(page.status), page.status, waiting:
            packed, result = shown = packed_result_of(page.settings, page.session.upload)
            slide = slide_for(page.session)
        has_task = bool(slide and slide.get("note"))  # a goal can be about the frame
        mount(page.session, packed, slide, has_task or follows_the_frame(result))
    with page.above:
        page.file_notices([notice for notice in result.scene.notices if notice.on_the_file])
    for notice in result.scene.notices:
        if not notice.on_the_file:
            page.notice(notice)
    return shown
