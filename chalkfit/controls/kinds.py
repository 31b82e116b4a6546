"""The kinds of control. Each says what it shows and what it changes, and nothing of widgets.

A view lists controls and groups of them. Where they depend on the data, it lists a function that
yields them instead. What is listed is translated later; what is yielded is worded already, so
that a user's own names never meet the catalog.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
from chalkfit.i18n import _
from chalkfit.settings.address import Address
from chalkfit.settings.base import Changes, Settings, kinds_of

#: The default for `value`: show the setting itself.
OWN: Any = object()


@dataclass(frozen=True, eq=False)
class Context:
    """What a control may depend on. `source` and `data` raise a refusal if there are none."""

    settings: Any
    upload: Upload | None = None

    @property
    def source(self) -> Source:
        """The table."""
        return source_of(self.settings, self.upload)

    @lazy
    def outcome(self) -> Dataset | Refusal:
        """Preparing a large table takes time, also when it fails."""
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
    """A setting, a label, and when it applies."""

    setting: str
    label: str
    help: str = field(default="", kw_only=True)
    when: Callable[[Context], object] = field(default=lambda _now: True, kw_only=True)
    #: What it shows and what a new value changes, where that is not just its setting.
    value: Any = field(default=OWN, kw_only=True)
    to: Callable[[Any], Changes] | None = field(default=None, kw_only=True)
    #: Whether the label is the user's own text.
    verbatim: bool = field(default=False, kw_only=True)

    def shows(self, settings: Settings) -> Any:
        """Its value now."""
        return getattr(settings, self.setting) if self.value is OWN else self.value

    def apply(self, address: Address, value: Any) -> Address:
        """Where a new value leads."""
        return address.changed(**(self.to(value) if self.to else {self.setting: value}))

    def worded(self) -> Self:
        """In the current language."""
        return replace(self, label=_(self.label), help=_(self.help))


class Toggle(Control):
    """On or off."""


class Note(Control):
    """Small print among the controls."""


class PointForm(Control):
    """A form that does what the pointer does on the picture. Its value is an edit."""


@dataclass(frozen=True)
class Select(Control):
    """One of some ids, each with its label."""

    options: Mapping[Any, str]
    #: Whether they are few enough to be buttons in a row.
    buttons: bool = False

    def worded(self) -> Self:
        return replace(super().worded(), options={k: _(v) for k, v in self.options.items()})


class Several(Select):
    """A tuple of the options."""


@dataclass(frozen=True)
class Slider(Control):
    """A number, with the stops worth trying. None stands for "auto"."""

    stops: Sequence[float | None]


class Dial(Slider):
    """One of a view's few main numbers. It sits in the player, and the model follows it."""

    def turn(self, settings: Settings, gesture: Gesture) -> Changes:
        """Any value that a link may hold will do, not only a stop."""
        kind: Any = kinds_of(type(settings))[self.setting]
        if not kind.allows(gesture.value):
            limits = getattr(kind, "kind", kind)
            raise DataError(
                "dial", "{name} takes a number from {low:g} to {high:g}.",
                name=self.label, low=limits.low, high=limits.high,
            )  # fmt: skip
        return {self.setting: gesture.value}

    def state(self, settings: Settings, automatic: float | None) -> dict[str, Any]:
        """What the player needs to show it."""
        named = {key: getattr(self, key) for key in ("setting", "label", "help", "stops")}
        return named | {"value": self.shows(settings), "automatic": automatic}


@dataclass(frozen=True)
class NumberBox(Control):
    """A typed number: a whole one if the bounds are. With a placeholder it may be left empty."""

    low: float
    high: float
    placeholder: str = ""


@dataclass(frozen=True)
class TextBox(Control):
    """Typed lines."""

    most: int | None = None
    placeholder: str = ""


@dataclass(frozen=True)
class Group:
    """Controls that belong together. With a title they are folded under it."""

    title: str
    items: Sequence["Item"]
    when: Callable[[Context], object] = lambda _now: True
    #: Whether they stand two to a line.
    paired: bool = False
    #: Whether they are so many that they are made only once the fold is open.
    costly: bool = False

    def worded(self) -> Self:
        """In the current language."""
        return replace(self, title=_(self.title))


Item = Control | Group | Callable[[Context], Iterable[Control | Group]]


def applying(items: Iterable[Item], now: Context) -> list[Control | Group]:
    """Those that apply now. One that needs data is left out if the data cannot be used."""
    found: list[Control | Group] = []
    for item in items:
        with suppress(Refusal):  # the page says why
            if callable(item):
                found += item(now)
            elif item.when(now):
                found.append(item if getattr(item, "verbatim", False) else item.worded())
    return found


def seed_box(setting: str, label: str, **more: Any) -> NumberBox:
    """A typed seed."""
    return NumberBox(setting, label, 0, 999_999, **more)


def coordinates(
    now: Context, setting: str, labels: Sequence[str], default: Sequence[float]
) -> Group:
    """Typed numbers for what a click on a picture sets, for those who use a keyboard."""
    chosen = getattr(now.settings, setting)
    place = [float(v) for v in (chosen if len(chosen) == len(labels) else default)]
    many: Any = kinds_of(type(now.settings))[setting]
    low, high = float(many.kind.low), float(many.kind.high)

    def box(i: int) -> NumberBox:
        return NumberBox(
            f"{setting}{i}", labels[i], low, high, value=place[i], verbatim=True,
            to=lambda value: {setting: (*place[:i], value, *place[i + 1 :])},
        )  # fmt: skip

    return Group("", [box(i) for i in range(len(labels))], paired=True)
