"""A page: its title, its data, its player, and what is said and tabled under the player."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data.catalog import SETS
from chalkfit.i18n import _, language, worded
from chalkfit.player import STATIC
from chalkfit.scenes.scene import Gesture, Notice, Scene
from chalkfit.settings.codec import S, encode
from chalkfit.settings.pages import BayesSettings

from . import results, server, shell, store, text
from .controls import Controls
from .lesson_strip import strip
from .progress import progress_bar
from .state import tell

LOADER = (STATIC / "loader.js").read_text("utf-8")


class Page(Controls[S]):
    """What a page's script works with."""

    def __init__(self, kind: type[S], views: Mapping[str, str] | None = None) -> None:
        super().__init__(kind)
        with st.container(horizontal=True, vertical_alignment="center"):
            text.title(_(shell.PAGES[kind.page].question))
            if views:
                self.switch("view", _("View"), views, hide=True)
        self.notices = 0
        # These are always there, so that the player keeps its place, and its state, in the page.
        self.above, self.stage = st.container(), st.container()
        self.status = st.container(key="status")
        with self.above:
            strip(self)
            for finding in self.messages:
                self.notice(Notice(finding))

    def notice(self, notice: Notice) -> None:
        """A finding, beside the buttons that apply its remedies."""
        with self.notice_box():
            text.message(worded(notice.finding))
            for i, (label, changes) in enumerate(notice.remedies):
                key = f"remedy-{self.notices}-{i}"
                st.button(text.literal(label), key, on_click=self.change, kwargs=changes)

    def notice_box(self) -> Any:
        """A highlighted row."""
        self.notices += 1
        return st.container(
            horizontal=True, wrap=False, vertical_alignment="center", key=f"notice{self.notices}"
        )

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """If the data or settings cannot be used, say why, offer a way on, and end the page."""
        try:
            yield
        except Refusal as refusal:
            with self.above, self.notice_box():
                text.message(worded(refusal.finding))
                example = _("Open the example: {name}").format(
                    name=_(SETS[self.example.data].title)
                )
                st.button(example, on_click=self.back_to_example, type="primary")
                if refusal.kind == "only_text":
                    query = encode(BayesSettings(view="text", **vars(self.settings.selection)))
                    st.page_link(
                        shell.page_at("naive-bayes"), label=_("Spam filter"), query_params=query
                    )
                elif self.kind.page != "data":
                    st.page_link(
                        shell.page_at("data"), label=_("Choose another target, or other data")
                    )
            st.stop()

    def play(self, view: store.View) -> store.Shown:
        """Mount the player on a view of the data, with the view's findings under it."""
        with self.stage:
            # One's own file can be large, and a fit cannot tell how far it is.
            waiting = st.spinner(_("Fitting")) if self.settings.is_upload else nullcontext()
            with self.refusing(), progress_bar(self.status), self.status, waiting:
                shown = store.shown(view, self.settings)
            done = st.session_state.get("batch", "")
            component()(
                key="player",
                data={
                    "base": server.assets(),
                    "scene": shown.packed,
                    "done": done,
                    "link": self.link(),
                    "step": st.session_state.pop("step", None),
                },
                on_batch_change=lambda: self.apply(shown.scene),
            )
        for notice in shown.scene.notices:
            self.notice(notice)
        return shown

    def link(self) -> dict[str, str]:
        """The parameters for "Copy link", or why a link would not restore this page."""
        query = urlencode(encode(self.settings) | {"lang": language.get()})
        if self.settings.is_upload or len(query) > limits.LINK_CHARACTERS:
            refusal = _(
                "A link cannot carry an upload, or this many edits. Save the experiment from the "
                "Export tab below."
            )
            return {"query": "", "refusal": refusal}
        return {"query": query, "refusal": ""}

    def apply(self, scene: Scene) -> None:
        """Turn the player's latest gestures into changes of settings, once."""
        batch = st.session_state["player"].get("batch")
        if not batch or batch["id"] == st.session_state.get("batch"):
            return
        st.session_state["batch"] = batch["id"]
        try:
            for gesture in batch["gestures"]:
                if handler := scene.handlers.get(gesture["tool"]):
                    self.change(**handler(self.settings, Gesture(**gesture)))
        except Refusal as refusal:
            tell(refusal.finding)

    def show(self, view: store.View, mathematics: Sequence[str]) -> None:
        """The player, then the tabs."""
        results.tabs(self, self.play(view), mathematics)


@cache
def component() -> Any:
    """The one component. Shadow DOM would cut KaTeX off from its styles."""
    return st.components.v2.component("chalkfit_player", js=LOADER, isolate_styles=False)
