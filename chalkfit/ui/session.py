"""One session's address, kept in step with the address bar.

The address is the only truth. Beside it the session holds the upload, the data that follows the
user from page to page, and the address at which each page was left.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from algorithms.findings import Finding, Refusal
from chalkfit.data.upload import Upload
from chalkfit.i18n import LANGUAGES, language
from chalkfit.settings.address import Address
from chalkfit.settings.base import Settings
from chalkfit.topics.declaration import Topic


def upload() -> Upload | None:
    """This session's file."""
    return st.session_state.get("upload")


def tell(finding: Finding) -> None:
    """Leave a message for the run that is about to start."""
    st.session_state.setdefault("messages", []).append(finding)


def choose_language() -> None:
    """A link's language, or else the last one, or else the browser's."""
    state, asked = st.session_state, st.query_params.get("lang")
    if asked in LANGUAGES and not state.get("acted"):
        state["language"] = asked
    browser = "zh" if (st.context.locale or "").startswith("zh") else "en"
    language.chosen.set(state.setdefault("language", browser))
    language.otherwise = of_this_session


def of_this_session() -> str:
    """The language that the last run chose."""
    return st.session_state.get("language", "en") if get_script_run_ctx(True) else "en"


def switch_language(code: str) -> None:
    """What the language button does."""
    st.session_state.update(language=code, acted=True)


class Leaving(Exception):
    """The last action leads to this address on another page."""


class Session:
    """The session, as one page sees it in one run."""

    def __init__(self, topic: Topic) -> None:
        state, asked = st.session_state, st.query_params.to_dict()
        if there := state.pop("leaving", None):
            raise Leaving(there)
        self.topic, self.key = topic, f"address:{topic.page}"
        #: What the user must be told about how this address came to be.
        self.messages: list[Finding] = state.pop("messages", [])
        first, arrived = "page" not in state, state.get("page") != topic.page
        # Just after an action the browser may still report the address from before it.
        acted = state.pop("acted", False) and not arrived
        if asked and not acted and (arrived or asked != state["reported"]):
            self.open(asked, arrived)
        elif arrived:
            self.come_back()
        state[f"chosen:{topic.page}"] = state.get("chosen")
        state[self.key] = replace(self.address, language=language.get())
        state.update(page=topic.page, reported=asked)
        self.write(first)

    @property
    def address(self) -> Address:
        """The address now. Its position is the last that the player was asked to report."""
        return st.session_state[self.key]

    @property
    def settings(self) -> Any:
        """The settings now."""
        return self.address.settings

    def open(self, link: dict[str, str], arrived: bool) -> None:
        """Go where a link, or Back or Forward, leads."""
        state, (address, ignored) = st.session_state, self.topic.read(link)
        if arrived or address.query != self.address.query:
            state[self.key], state["visit"] = address, uuid4().hex
            if (
                "data" in link
                and self.settings.data != self.example.data
                and not self.settings.lesson
            ):
                self.hand_over()
        self.messages += ignored
        state["written"] = {
            name: text for name, text in link.items() if name not in address.position
        }

    def come_back(self) -> None:
        """Open the page as it was left, on any data that the user has chosen since."""
        state, page = st.session_state, self.topic.settings
        left, chosen = state.get(self.key, Address(page())), state.get("chosen")
        # A threshold is a choice, like a setting. A mere step is not kept.
        settings, frame = left.settings, left.frame if "step" not in left.position else None
        if self.key not in state or chosen != state[f"chosen:{page.page}"]:
            settings = settings.changed(**vars(chosen)) if chosen and page.follows else page()
        state.update(
            {
                self.key: Address(settings, frame if settings.view == left.settings.view else None),
                "visit": uuid4().hex,
                "written": None,
            }
        )

    def write(self, first: bool) -> None:
        """Put the settings and the language in the address bar. The player adds the position."""
        state, query, slot = st.session_state, self.address.query, st.container(key="scripts-url")
        if first:  # Streamlit would add to the history, before history.js is there to stop it
            whole = json.dumps(f"?{urlencode(query | self.address.position)}")
            script = f'<script>history.replaceState(history.state, "", {whole})</script>'
            slot.html(script, unsafe_allow_javascript=True)
        elif query != state["written"]:
            st.query_params.from_dict(query)
            state["reported"] = query
        state["written"] = query

    def go(self, step: Callable[[Address], Address], picks_data: bool = False) -> bool:
        """Take a step from the address, or leave word of why it was refused.

        Once the user has picked data, it follows them to other pages.
        """
        state, before = st.session_state, self.settings.selection
        state.update(acted=True, refused=None)
        try:
            state[self.key] = step(self.address)
        except Refusal as refusal:
            tell(refusal.finding)
            return False
        if picks_data or self.topic.page == "data" or state.get("chosen") == before:
            self.hand_over()
        return True

    def visit(self, there: Address) -> None:
        """Go to any page, frame and zoom, as a link would. The data chosen so far stays chosen."""
        if there.settings.page == self.topic.page:
            st.session_state.update({"acted": True, self.key: there, "visit": uuid4().hex})
        else:
            st.session_state["leaving"] = replace(there, language=st.session_state["language"])

    def change(self, **changes: Any) -> None:
        """Change some settings."""
        self.go(lambda address: address.changed(**changes))

    def hand_over(self) -> None:
        """Make this page's data the one that other pages take up."""
        state = st.session_state
        state["chosen"] = state[f"chosen:{self.topic.page}"] = self.settings.selection

    @property
    def example(self) -> Settings:
        """The page's own example, in the current view and with the teacher's question."""
        return self.topic.settings().changed(view=self.settings.view, ask=self.settings.ask)

    def back_to_example(self) -> None:
        """Open the example. The chosen data stays chosen on the other pages."""
        st.session_state.update({"acted": True, self.key: Address(self.example)})
