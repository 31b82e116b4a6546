"""What every page has: its title, its address, and its ways of saying that something is wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit.controls.kinds import Select
from chalkfit.data.builtin.catalog import SETS
from chalkfit.drawing.data_notices import reading_remedies
from chalkfit.drawing.point_tools import undone
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import _, worded
from chalkfit.live.tab_state import example_of
from chalkfit.remedies import ends_refusal, helpful
from chalkfit.server.results import result_of
from chalkfit.settings.address import Address
from chalkfit.settings.codec import encode
from chalkfit.topics.catalog import TOPICS
from chalkfit.topics.declaration import Topic
from chalkfit.ui.session.state import Session, current_session

from . import text
from .cards import page_link
from .uploading import any_file_box, read_later
from .widgets import Widgets

MOST_FILE_NOTICES = 30
NOT_KEPT = Finding(
    "not_kept", "This browser could not keep your latest work. Save it to a file before you reload."
)


class PageEnded(Exception):
    """Nothing more can be drawn."""


def follow(session: Session, remedy: Remedy) -> None:
    """Apply a remedy."""
    if remedy.reading is None:
        session.go(remedy.apply)
    elif session.upload:
        read_later(session, session.upload, remedy.reading)


class Page:
    """The parts that every page has, for one run."""

    def __init__(self, topic: Topic, title: str = "") -> None:
        """A lesson's `title` replaces the page's own question and its choice of views."""
        session = current_session()
        self.topic, self.session, self.settings = topic, session, session.settings
        session.bundle = None  # It would keep the last page's data in memory.
        self.widgets, self.notices = Widgets(session), 0
        self.untried: list[tuple[Any, Notice]] = []
        with st.container(horizontal=True, vertical_alignment="center"):
            text.title(title or _(topic.question))
            if len(topic.views) > 1 and not title:
                titles = {name: _(view.title) for name, view in topic.views.items()}
                self.widgets.control(Select("view", _("View"), titles, buttons=True), hidden=True)
        # These are always there, so that the player keeps its place, and its state, in the page.
        self.above, self.stage = st.container(), st.container()
        self.status = st.container(key="status")
        with self.above:
            for finding in [*session.messages, *([NOT_KEPT] if session.store.failed else [])]:
                self.notice(Notice(finding))

    def notice(self, notice: Notice) -> None:
        """Show a finding. `offer_remedies` later adds the buttons of its remedies."""
        with (box := self.notice_box("file" if notice.on_the_file else "")):
            text.message(worded(notice.finding))
        self.untried.append((box, notice))

    def file_notices(self, notices: Sequence[Notice], in_sight: int = 2) -> None:
        """Show the first notices, and any others in a closed expander."""
        for notice in notices[:in_sight]:
            self.notice(notice)
        if rest := notices[in_sight:MOST_FILE_NOTICES]:
            with (
                st.container(key="more-notes"),
                st.expander(_("More notes on your file: {count}").format(count=len(rest))),
            ):
                for notice in rest:
                    self.notice(notice)

    def offer_remedies(self) -> None:
        """Add a button for each remedy that helps. Trying one takes a fit, so call this last."""
        for i, (box, notice) in enumerate(self.untried):
            for remedy in helpful(notice, self.settings, self.session.upload, result_of):
                key = f"remedy-{i}-{remedy.label}"
                box.button(
                    text.literal(remedy.label),
                    key,
                    on_click=self.session.on_click(follow, self.session, remedy),
                )

    def notice_box(self, kind: str = "") -> Any:
        """Return a highlighted row."""
        self.notices += 1
        return st.container(
            horizontal=True,
            wrap=False,
            vertical_alignment="center",
            key=f"notice{kind}{self.notices}",
        )

    def remedies_for(self, refusal: Refusal) -> list[Remedy]:
        """Return the remedies for a refusal. Undo comes first, or after a question's answers."""
        now, last_drawn, file = self.settings, self.session.last_drawn, self.session.upload
        back = undone(now) if now.data.edits else {}
        if last_drawn and last_drawn[0] == self.session.tab.visit and last_drawn[1] != now:
            back = last_drawn[1].values
        undo = [Remedy(_("Undo"), back)] if back and refusal.kind != "upload_lost" else []
        if "question" in refusal.finding.fields and file:
            return reading_remedies(file, refusal.finding.fields["question"]) + undo
        remedies = self.topic.remedies_for(now, refusal.kind)
        return undo + [remedy for remedy in remedies if ends_refusal(remedy, now, file)]

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """If the block raises a `Refusal`, show its reason and remedies, and end the page."""
        try:
            yield
            self.session.last_drawn = self.session.tab.visit, self.settings
        except Refusal as refusal:
            with self.above:
                self.explain(refusal)
                if refusal.kind == "upload_lost" and self.topic.page != "data":
                    any_file_box(self.session, _("The file, or its saved experiment"))
            self.offer_remedies()
            raise PageEnded from refusal

    def explain(self, refusal: Refusal) -> None:
        """Show the reason for a refusal, and buttons that lead on from it."""
        session, example, ways = self.session, example_of(self.settings), self.remedies_for(refusal)
        with self.notice_box():
            text.message(worded(refusal.finding))
            for remedy in ways:
                kind: Any = "primary" if remedy is ways[0] else "secondary"
                st.button(
                    text.literal(remedy.label),
                    on_click=session.on_click(follow, self.session, remedy),
                    type=kind,
                )
            if refusal.kind != "question":
                st.button(
                    _("Open the example: {name}").format(name=_(SETS[example.data.id].title)),
                    on_click=session.on_click(session.visit, Address(example)),
                    type="secondary" if ways else "primary",
                )
            if refusal.kind == "only_text":
                there = TOPICS["naive-bayes"].settings.of(view="text", **self.settings.data.values)
                page_link(session, "naive-bayes", _("Spam filter"), encode(there))
            elif self.topic.page != "data" and not ways:
                page_link(session, "data", _("Choose another target, or other data"))
