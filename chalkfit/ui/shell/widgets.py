"""Declared controls, as Streamlit's widgets. Their values are ids, never labels."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from typing import Any

import streamlit as st

from chalkfit.controls.kinds import (
    Context,
    Control,
    Group,
    Item,
    Note,
    NumberBox,
    PointForm,
    Select,
    Several,
    Slider,
    TextBox,
    Toggle,
    applying,
)
from chalkfit.i18n import _
from chalkfit.i18n.formatting import plain
from chalkfit.ui.session.state import Session

from . import text
from .point_form import point_form


def place(value: Any, options: Iterable[Any]) -> int | None:
    """Return the index of a value among some options, or None."""
    return next((i for i, option in enumerate(options) if option == value), None)


class Widgets:
    """Draws the controls of one run."""

    def __init__(self, session: Session) -> None:
        self.session, self.now = session, Context(session.settings, session.upload)
        view = session.topic.views.get(session.settings.view)  # the Lessons page has none
        self.dials = {dial.setting for dial in view.dials_now(self.now)} if view else set()

    def draw(self, items: Iterable[Item]) -> None:
        """Draw the controls that apply, except for the dials."""
        for item in applying(items, self.now):
            if isinstance(item, Group):
                self.group(item)
            elif item.setting not in self.dials:
                self.control(item)

    def group(self, group: Group) -> None:
        """Draw a group: in an expander, side by side, or one control below the other."""
        if group.paired:
            columns = st.columns(min(len(group.items), 2))
            for i, item in enumerate(group.items):
                with columns[i % 2]:
                    self.draw([item])
        elif group.on_demand:
            with (fold := st.expander(group.title, key=group.title, on_change="rerun")):
                self.draw(group.items if fold.open else ())
        else:
            with st.expander(group.title) if group.title else nullcontext():
                self.draw(group.items)

    def control(self, control: Control, hidden: bool = False) -> None:
        """Draw one widget. Options are not read as Markdown, so they can be users' names."""
        if isinstance(control, Note):
            text.note(control.label)
            return
        value, bind = control.shows(self.now.settings), partial(self.bind, control)
        label = text.literal(control.label) if control.verbatim else control.label
        match control:
            case Several(options=options, buttons=True):  # the last one cannot be switched off
                bound = bind(list(value), lambda new: tuple(new) or value)
                st.pills(
                    label, options, selection_mode="multi", format_func=options.__getitem__,
                    default=[one for one in value if one in options], **bound,
                )  # fmt: skip
            case Several(options=options):
                bound = bind(list(value), tuple, options.items())
                st.multiselect(
                    label,
                    options,
                    [one for one in value if one in options],
                    format_func=options.__getitem__,
                    placeholder=_("Choose"),
                    **bound,
                )
            case Select(options=options, buttons=True):
                # After a run that was cut short, the browser may report no choice at all.
                bound = bind(value, lambda new: value if new is None else new)
                st.segmented_control(
                    label, options, format_func=options.__getitem__, required=True,
                    default=value if value in options else None,
                    label_visibility="collapsed" if hidden else "visible", **bound,
                )  # fmt: skip
            case Select(options=options):
                st.selectbox(
                    label,
                    options,
                    place(value, options) or 0,
                    format_func=options.__getitem__,
                    **bind(value, tag=options.items()),
                )
            case Toggle():
                st.toggle(label, value, **bind(value))
            case Slider():
                # A link's value is a stop too. A slider cannot hold None, so it holds places.
                stops = sorted({*control.stops, value}, key=lambda v: -1e300 if v is None else v)
                labels = [_("auto") if stop is None else plain(stop, 6) for stop in stops]
                bound = bind(stops.index(value), stops.__getitem__, stops)
                st.select_slider(
                    label, range(len(stops)), stops.index(value), labels.__getitem__, **bound
                )
            case NumberBox(low=low, high=high, placeholder=empty):
                more: dict[str, Any] = (
                    {"format": "%g", "step": 0.1} if isinstance(low, float) else {}
                )
                value = None if value is None else type(low)(min(max(value, low), high))
                more |= {"value": None, "placeholder": _(empty)} if empty else {"value": value}
                st.number_input(label, low, high, **more, **bind(value))
            case TextBox(most=most, placeholder=empty):
                st.text_area(label, value, max_chars=most, placeholder=empty, **bind(value))
            case PointForm():
                point_form(
                    label, self.now, partial(self.session.on_click, apply, self.session, control)
                )

    def bind(
        self,
        control: Control,
        value: Any,
        read: Callable[[Any], Any] = lambda new: new,
        tag: Iterable[Any] = (),
    ) -> dict[str, Any]:
        """A widget's key, help and callback. `read` turns the widget's value into the control's.

        A widget remembers labels, so it gets a new key when they change: `tag` stands for them.
        """
        session, visit = self.session, self.session.tab.visit

        def on_change(new: Any) -> None:
            if visit == session.tab.visit:  # or else the user has left this address meanwhile
                apply(session, control, read(new))

        name = f"{session.tab.page}-{control.setting}-{hash(tuple(tag))}"
        return session.widget(name, value, on_change) | {"help": control.help or None}


def apply(session: Session, control: Control, value: Any) -> None:
    """Change the settings for a control's new value. Raise a `Refusal` if it is not allowed."""
    session.go(partial(control.apply, value=value), control.setting == "data")
