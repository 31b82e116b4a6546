"""The kinds of control. Each says what it shows and what it changes, and knows no widgets.

A view lists its controls. It gives just the name of a setting whose declaration has a label. Where
controls depend on the data, it lists a function that yields them. What a view lists is translated
later. What a function yields is translated already, so that users' own names are left as they are.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from algorithms.findings import Refusal
from algorithms.lazy import lazy
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.pipeline import prepared
from chalkfit.data.source import Source
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.drawing.scene import Gesture
from chalkfit.i18n import N_, _
from chalkfit.settings.address import Address
from chalkfit.settings.declaring import Changes, Declaration
from chalkfit.settings.kinds import Auto, Flag, Text
from chalkfit.settings.page import Settings

#: The default of `Control.value`, which means that the control shows its setting.
OWN: Any = object()


@dataclass(frozen=True, eq=False)
class Context:
    """What a control may depend on. `source` and `data` raise a refusal if there are none."""

    settings: Any
    upload: Upload | None = None

    @property
    def source(self) -> Source:
        """The table before it is prepared."""
        return source_of(self.settings.data, self.upload)

    @lazy
    def outcome(self) -> Dataset | Refusal:
        """The prepared data or the refusal. Both are cached, as even a failure takes time."""
        try:
            return prepared(self.source, self.settings)
        except Refusal as refusal:
            return refusal

    @property
    def data(self) -> Dataset:
        """The table, prepared for this page."""
        if isinstance(self.outcome, Refusal):
            raise self.outcome
        return self.outcome


@dataclass(frozen=True)
class Control:
    """The base class of controls: a setting, a label, and the condition on which it is shown."""

    setting: str
    label: str
    help: str = field(default="", kw_only=True)
    when: Callable[[Context], object] = field(default=lambda _context: True, kw_only=True)
    #: The value to show, and the changes for a new value, if these are not simply its setting.
    value: Any = field(default=OWN, kw_only=True)
    to: Callable[[Any], Changes] | None = field(default=None, kw_only=True)
    #: Whether the label is the user's own text.
    verbatim: bool = field(default=False, kw_only=True)

    def shows(self, settings: Settings) -> Any:
        """Return the value that the control shows."""
        return settings.values[self.setting] if self.value is OWN else self.value

    def apply(self, address: Address, value: Any) -> Address:
        """Return the address that a new value leads to."""
        return address.changed(**(self.to(value) if self.to else {self.setting: value}))

    def worded(self) -> Self:
        """Return the control in the current language."""
        return replace(self, label=_(self.label), help=_(self.help))


class Toggle(Control):
    """A switch that is on or off."""


class Note(Control):
    """A short text among the controls."""


class PointForm(Control):
    """A form that does what the pointer does on the picture. Its value is an edit."""


@dataclass(frozen=True)
class Select(Control):
    """A choice of one id among several, each with its label."""

    options: Mapping[Any, str]
    #: Whether they are few enough to be buttons in a row.
    buttons: bool = False

    def worded(self) -> Self:
        return replace(super().worded(), options={k: _(v) for k, v in self.options.items()})


class Several(Select):
    """A choice of any number of the options. Its value is a tuple."""


@dataclass(frozen=True)
class Slider(Control):
    """A slider that stops at the given numbers. None stands for "auto"."""

    stops: Sequence[float | None]

    def turn(self, settings: Settings, gesture: Gesture) -> Changes:
        """Return the changes for turning it as a dial, which takes any value that a link can."""
        kind: Any = settings.declarations()[self.setting].kind
        if not kind.allows(gesture.value):
            limits = getattr(kind, "kind", kind)
            raise DataError(
                "dial", "{name} takes a number from {low:g} to {high:g}.",
                name=self.label, low=limits.low, high=limits.high,
            )  # fmt: skip
        return {self.setting: gesture.value}

    def state(self, settings: Settings, automatic: float | None) -> dict[str, Any]:
        """Return what the player needs to show it as a dial."""
        named = {key: getattr(self, key) for key in ("setting", "label", "help", "stops")}
        return named | {"value": self.shows(settings), "automatic": automatic}


@dataclass(frozen=True)
class NumberBox(Control):
    """A box for a number, which is whole if the bounds are. With a placeholder it may be empty."""

    low: float
    high: float
    placeholder: str = ""


@dataclass(frozen=True)
class TextBox(Control):
    """A box for lines of text."""

    most: int | None = None
    placeholder: str = ""


@dataclass(frozen=True)
class Group:
    """Controls that belong together. With a title they form a section that can be collapsed."""

    title: str
    items: Sequence["Item"]
    when: Callable[[Context], object] = lambda _context: True
    #: Whether there are two on each line.
    paired: bool = False
    #: Whether they are so many that they are drawn only while the section is open.
    on_demand: bool = False

    def worded(self) -> Self:
        """Return the group with its title in the current language."""
        return replace(self, title=_(self.title))


Item = str | Control | Group | Callable[[Context], Iterable[Control | Group]]


def applying(items: Iterable[Item], context: Context) -> list[Control | Group]:
    """Return the controls that apply in this context, translated.

    A control that needs the data is left out if the data cannot be used.
    """
    found: list[Control | Group] = []
    for item in items:
        with suppress(Refusal):  # the page shows the refusal
            if isinstance(item, str):
                found += declared(item)(context)
            elif callable(item):
                found += item(context)
            elif item.when(context):
                found.append(item if getattr(item, "verbatim", False) else item.worded())
    return found


def all_controls(items: Iterable[Item], context: Context) -> Iterator[Control]:
    """Yield the controls that apply, taken out of their groups."""
    for item in applying(items, context):
        if isinstance(item, Group):
            yield from all_controls(item.items, context)
        else:
            yield item


def control_for(name: str, d: Declaration) -> Control:
    """Return the control that suits a setting's declaration."""
    kind: Any = d.kind.kind if isinstance(d.kind, Auto) else d.kind
    if d.choices:
        return Select(name, d.label, d.choices, help=d.help)
    if d.stops:
        return Slider(name, d.label, d.stops, help=d.help)
    if isinstance(kind, Flag):
        return Toggle(name, d.label, help=d.help)
    if isinstance(kind, Text):
        return TextBox(name, d.label, kind.most, help=d.help)
    placeholder = N_("auto") if isinstance(d.kind, Auto) else ""
    return NumberBox(name, d.label, kind.low, kind.high, placeholder, help=d.help)


def declared(
    name: str, when: Callable[[Context], object] | None = None, **changes: Any
) -> Callable[[Context], list[Control]]:
    """Return the item for a setting's own control, perhaps with another condition or fields."""

    def control(context: Context) -> list[Control]:
        declaration = context.settings.declarations()[name]
        applies = when(context) if when else declaration.applies(context.settings)
        return [replace(control_for(name, declaration), **changes).worded()] if applies else []

    return control


def coordinates(
    context: Context, setting: str, labels: Sequence[str], default: Sequence[float]
) -> Group:
    """Return number boxes for a place in a picture, so that it can be set without a mouse."""
    chosen = context.settings.values[setting]
    place = [float(v) for v in (chosen if len(chosen) >= len(labels) else default)]
    many: Any = context.settings.declarations()[setting].kind
    low, high = float(many.kind.low), float(many.kind.high)

    def box(i: int) -> NumberBox:
        return NumberBox(
            f"{setting}{i}", labels[i], low, high, value=place[i], verbatim=True,
            to=lambda value: {setting: (*place[:i], value, *place[i + 1 :])},
        )  # fmt: skip

    return Group("", [box(i) for i in range(len(labels))], paired=True)
