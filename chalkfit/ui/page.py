"""What every page has: its title, its address, and its ways of saying that something is wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.controls.kinds import Select
from chalkfit.data.catalog import SETS
from chalkfit.drawing.data_notices import answers_to
from chalkfit.drawing.point_tools import undone
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import _, worded
from chalkfit.remedies import ends_refusal, helpful
from chalkfit.server.desk import MINE
from chalkfit.server.results import result_of
from chalkfit.settings.address import Address
from chalkfit.settings.codec import encode
from chalkfit.topics.catalog import TOPICS
from chalkfit.topics.declaration import Topic

from . import shell, text
from .desk import draft, fetch
from .keeping import keep_upload
from .lesson_strip import prepare
from .session import Session, upload
from .uploading import read_again_if_asked, submit, take_file
from .widgets import Widgets

MOST_FILE_NOTICES = 30


class Page(Session):
    """The frame of a page."""

    def __init__(self, topic: Topic) -> None:
        super().__init__(topic)
        fetching, s = st.container(key="fetching"), self.settings
        needed = s.course or not topic.views or "adding" in st.session_state
        #: To be called once the run has changed all that it will of the desk.
        self.keep_desk = fetch(self, bool(needed), fetching)
        prepare(self)
        keep_upload(self, fetching)
        with fetching:
            read_again_if_asked(self)
        self.widgets, self.notices = Widgets(self), 0
        self.untried: list[tuple[Any, Notice]] = []
        with st.container(horizontal=True, vertical_alignment="center"):
            text.title(_(topic.question))
            if len(topic.views) > 1:
                titles = {name: _(view.title) for name, view in topic.views.items()}
                self.widgets.control(Select("view", _("View"), titles, buttons=True), hidden=True)
        # These are always there, so that the player keeps its place, and its state, in the page.
        self.above, self.stage = st.container(), st.container()
        self.status = st.container(key="status")
        with self.above:
            self.note_added()
            for finding in self.messages:
                self.notice(Notice(finding))

    def note_added(self) -> None:
        """Until the settings change, say that this picture is in the draft."""
        id, settings = st.session_state.get("added", ("", None))
        if settings != self.settings:
            st.session_state.pop("added", None)
            return
        there = Address(TOPICS["lessons"].settings(course=MINE, lesson=id))
        with self.notice_box():
            text.message(
                _("Added to your course, as lesson {number}.").format(number=len(draft().lessons))
            )
            st.button(_("Write its question"), on_click=self.visit, args=(there,))

    def notice(self, notice: Notice) -> None:
        """A finding. The buttons of its remedies come with `offer_remedies`."""
        with (box := self.notice_box("file" if notice.on_the_file else "")):
            text.message(worded(notice.finding))
        self.untried.append((box, notice))

    def file_notices(self, notices: Sequence[Notice], in_sight: int = 2) -> None:
        """The first ones in sight, and any others folded."""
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
        """Trying one takes a fit, so this comes after all that the page can show without it."""
        for i, (box, notice) in enumerate(self.untried):
            for remedy in helpful(notice, self.settings, upload(), result_of):
                key = f"remedy-{i}-{remedy.label}"
                box.button(text.literal(remedy.label), key, on_click=self.follow, args=(remedy,))

    def follow(self, remedy: Remedy) -> None:
        """What a remedy's button does."""
        if remedy.reading is None:
            self.go(remedy.apply)
        elif file := upload():
            submit(file, remedy.reading)

    def notice_box(self, kind: str = "") -> Any:
        """A highlighted row."""
        self.notices += 1
        return st.container(
            horizontal=True,
            wrap=False,
            vertical_alignment="center",
            key=f"notice{kind}{self.notices}",
        )

    def ways_back(self, refusal: Refusal) -> list[Remedy]:
        """Remedies that keep what the user made: the last settings that worked come first."""
        now, worked = self.settings, st.session_state.get(f"worked:{self.topic.page}")
        if refusal.kind == "question" and (file := upload()):
            return answers_to(file, refusal.finding.fields["question"])
        back = undone(now) if now.edits else {}
        if worked and worked[0] == st.session_state["visit"] and worked[1] != now:
            back = vars(worked[1])
        undo = [Remedy(_("Undo"), back)] if back and refusal.kind != "upload_lost" else []
        mends = self.topic.mends(now, refusal.kind)
        return undo + [remedy for remedy in mends if ends_refusal(remedy, now, upload())]

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """If the data or settings cannot be used, say why, offer a way on, and end the page."""
        try:
            yield
            st.session_state[f"worked:{self.topic.page}"] = st.session_state["visit"], self.settings
        except Refusal as refusal:
            st.session_state["shown"] = None  # the player is gone
            with self.above, self.notice_box():
                text.message(worded(refusal.finding))
                example = _("Open the example: {name}").format(
                    name=_(SETS[self.example.data].title)
                )
                for remedy in (ways := self.ways_back(refusal)):
                    kind: Any = "primary" if remedy is ways[0] else "secondary"
                    st.button(remedy.label, on_click=self.follow, args=(remedy,), type=kind)
                if refusal.kind != "question":
                    kind = "secondary" if ways else "primary"
                    st.button(example, on_click=self.back_to_example, type=kind)
                if refusal.kind == "only_text":
                    query = encode(
                        TOPICS["naive-bayes"].settings(view="text", **vars(self.settings.selection))
                    )
                    st.page_link(
                        shell.page_at("naive-bayes"), label=_("Spam filter"), query_params=query
                    )
                elif self.topic.page != "data" and not ways:
                    st.page_link(
                        shell.page_at("data"), label=_("Choose another target, or other data")
                    )
            if refusal.kind == "upload_lost" and self.topic.page != "data":
                with self.above:
                    take_file(self, _("The file, or its saved experiment"))
            self.keep_desk()
            self.offer_remedies()
            st.stop()
