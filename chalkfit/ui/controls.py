"""Widgets that show and change one setting each. Their values are ids, never labels."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.i18n import _, language
from chalkfit.scenes.style import plain
from chalkfit.settings.base import kinds_of
from chalkfit.settings.codec import S

from .state import State, tell

#: The default for `value`: show the setting itself.
OWN: Any = object()


class Controls(State[S]):
    """Pass `value` to show what an automatic setting works out to."""

    def bind(
        self,
        name: str,
        value: Any = OWN,
        to: Callable[[Any], dict[str, Any]] | None = None,
        tag: Any = "",
    ) -> dict[str, Any]:
        """A widget's key and callback. `to` turns its value into changes; by default, one.

        A widget remembers labels, so it gets a new key when they change: `tag` stands for them.
        """
        key = f"{self.kind.page}-{name}-{language.get()}-{hash(tag) if tag else ''}"
        value = getattr(self.settings, name) if value is OWN else value
        refused = st.session_state.get("refused") == key  # what was typed stays, to be mended
        # A widget that the last run did not reach has lost its value in the browser.
        fresh = key not in st.session_state or key not in self.drawn_before
        st.session_state["drawn"].add(key)
        if fresh or (st.session_state[key] != value and not refused):
            st.session_state[key] = value

        def on_change() -> None:
            new = st.session_state[key]
            try:
                self.change(**to(new) if to else {name: new})
            except Refusal as refusal:
                tell(refusal.finding)
                st.session_state["refused"] = key

        return {"key": key, "on_change": on_change}

    def select(
        self,
        name: str,
        label: str,
        options: Mapping[Any, str],
        help: str | None = None,
        **binding: Any,
    ) -> None:
        """A drop-down list. It is the widget to use for users' names: it interprets nothing."""
        bound = self.bind(name, tag=tuple(options.items()), **binding)
        st.selectbox(label, options, format_func=options.__getitem__, help=help, **bound)

    def switch(
        self, name: str, label: str, options: Mapping[Any, str], hide: bool = False, **binding: Any
    ) -> None:
        """A row of buttons, of which one is down."""
        st.segmented_control(
            label, options, format_func=options.__getitem__, required=True,
            label_visibility="collapsed" if hide else "visible",
            **self.bind(name, tag=tuple(options), **binding),
        )  # fmt: skip

    def toggle(self, name: str, label: str, help: str | None = None, **binding: Any) -> None:
        """On or off."""
        st.toggle(label, help=help, **self.bind(name, **binding))

    def slide(
        self, name: str, label: str, stops: Sequence[Any], help: str | None = None, **binding: Any
    ) -> None:
        """A slider over chosen stops. A value from a link becomes a stop too."""
        value = binding.get("value", getattr(self.settings, name))
        options = sorted({*stops, value}, key=lambda stop: -1e300 if stop is None else stop)
        texts = {stop: _("auto") if stop is None else plain(stop, 6) for stop in options}
        # A slider cannot hold None, so it holds places.
        to = binding.get("to", lambda stop: {name: stop})
        bound = self.bind(name, options.index(value), lambda i: to(options[i]), tuple(options))
        labels = list(texts.values())
        st.select_slider(
            label, range(len(options)), format_func=labels.__getitem__, help=help, **bound
        )

    def whole(self, name: str, label: str, help: str | None = None) -> None:
        """A typed whole number, within the setting's own limits."""
        kind: Any = kinds_of(self.kind)[name]
        st.number_input(label, kind.low, kind.high, help=help, **self.bind(name))

    def place(self, name: str, labels: Sequence[str], default: Sequence[float]) -> None:
        """Typed coordinates: what a click on a picture sets, for those who use a keyboard."""
        now = getattr(self.settings, name)
        now = now if len(now) == len(labels) else default
        kind: Any = kinds_of(self.kind)[name]
        columns = st.columns(min(len(labels), 2))
        for i, label in enumerate(labels):

            def to(value: float, i: int = i) -> dict[str, Any]:
                return {name: (*map(float, now[:i]), value, *map(float, now[i + 1 :]))}

            low, high = float(kind.kind.low), float(kind.kind.high)
            bound = self.bind(f"{name}{i}", min(max(float(now[i]), low), high), to)
            columns[i % 2].number_input(label, low, high, format="%g", step=0.1, **bound)

    def pills(self, name: str, label: str, options: Mapping[Any, str]) -> None:
        """Several of a few. The last one cannot be switched off."""
        now = getattr(self.settings, name)
        bound = self.bind(name, list(now), lambda new: {name: tuple(new) or now})
        st.pills(label, options, selection_mode="multi", format_func=options.__getitem__, **bound)
