"""One page's settings in one session, kept in step with the address bar."""

import re
from typing import Any, Generic
from uuid import uuid4

import streamlit as st

from algorithms.findings import Finding
from chalkfit.i18n import LANGUAGES, language
from chalkfit.settings.base import DataSettings
from chalkfit.settings.codec import S, decode, encode


class State(Generic[S]):
    """The settings are the only truth: controls, gestures and remedies all call `change`."""

    def __init__(self, kind: type[S]) -> None:
        self.kind = kind
        self.key = f"settings:{kind.page}"
        #: What the user must be told about how these settings came to be.
        self.messages: list[Finding] = st.session_state.pop("messages", [])
        self.drawn_before: set[str] = st.session_state.get("drawn", set())
        st.session_state["drawn"] = set()
        session, asked = st.session_state, st.query_params.to_dict()
        spoken = {} if language.get() == "en" else {"lang": language.get()}
        # Just after a change the browser may still report the address from before it.
        changed = session.pop("changed", False)
        if asked and asked != session.get(f"address:{kind.page}") and not changed:
            self.open(asked)
        elif self.key not in session or session.get(f"chosen:{kind.page}") != session.get("chosen"):
            self.follow(session.get("chosen"))
        session[f"chosen:{kind.page}"] = session.get("chosen")
        session[f"address:{kind.page}"] = address = encode(self.settings) | spoken
        if asked != address:
            st.query_params.from_dict(address)

    def open(self, link: dict[str, str]) -> None:
        """Take the settings from a link. The language and the frame are not settings."""
        session, pairs = st.session_state, dict(link)
        if pairs.get("lang") in LANGUAGES:
            del pairs["lang"]
        if re.fullmatch(r"[0-9]{1,4}", pairs.get("step", "")):
            session["step"] = {"frame": int(pairs.pop("step")), "visit": uuid4().hex}
        session[self.key], ignored = decode(self.kind, pairs)
        self.messages += ignored
        if "data" in pairs and not self.settings.lesson:
            self.hand_over()

    @property
    def settings(self) -> S:
        """The settings now."""
        return st.session_state[self.key]

    def follow(self, chosen: DataSettings | None) -> None:
        """Take up the data that the user chose on another page, or return to the example."""
        session = st.session_state
        if chosen is None or not self.kind.follows:
            session[self.key] = self.kind()
        else:
            session[self.key] = session.get(self.key, self.kind()).changed(**vars(chosen))

    def change(self, **changes: Any) -> None:
        """Change some settings. Once the user has picked data, it follows them to other pages."""
        session, before = st.session_state, self.settings
        session[self.key] = before.changed(**changes)
        session["changed"], session["refused"] = True, None
        picked = list(changes) == ["data"] or self.kind.page == "data"
        if picked or session.get("chosen") == before.selection:
            self.hand_over()

    def hand_over(self) -> None:
        """Make this page's data the one that other pages take up."""
        session = st.session_state
        session["chosen"] = session[f"chosen:{self.kind.page}"] = self.settings.selection

    @property
    def example(self) -> S:
        """The page's own example, in the current view."""
        view = {"view": self.settings.view} if hasattr(self.settings, "view") else {}
        return self.kind().changed(**view)

    def back_to_example(self) -> None:
        """Open the example. The chosen data stays chosen on the other pages."""
        st.session_state["changed"] = True
        st.session_state[self.key] = self.example


def tell(finding: Finding) -> None:
    """Leave a message for the run that is about to start."""
    st.session_state.setdefault("messages", []).append(finding)
