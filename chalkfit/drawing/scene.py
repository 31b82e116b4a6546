"""What a page hands to the player.

A figure is Plotly's own traces and layout, as plain dicts. Any attribute of a trace may be one
of the three changing values below instead of a constant.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, SupportsInt

import numpy as np
from numpy.typing import ArrayLike

from algorithms.findings import Finding
from chalkfit.models.result_table import ResultTable
from chalkfit.settings.address import Address, Frame
from chalkfit.settings.declaring import Changes

from .trends import Trends

Trace = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Moving:
    """Coordinates for each frame, with NaN between pieces. The player redraws them quickly."""

    frames: Any
    #: Whether point i of one frame is point i of the next, so that it may slide there.
    #: A list says that for each frame.
    glide: bool | list[bool] = True


@dataclass(frozen=True, eq=False)
class Growing:
    """One path, of which each frame shows the first `counts[frame]` points."""

    values: ArrayLike
    counts: ArrayLike
    #: Whether its end moves smoothly between two frames.
    glide: bool = True


@dataclass(frozen=True, eq=False)
class Staged:
    """Any value for each frame. Plotly redraws the figure when it changes."""

    frames: Sequence[Any]


def during(traces: list[Trace], frames: Sequence[bool]) -> list[Trace]:
    """Return copies of these traces that are visible only in the frames marked True."""
    return [trace | {"visible": Staged([bool(shown) for shown in frames])} for trace in traces]


class Gesture(NamedTuple):
    """Something that the user did to a dial, or to a picture at (x, y) in the data's units."""

    tool: str
    x: float = 0.0
    y: float = 0.0
    #: The `customdata` of the mark that was hit.
    mark: int = -1
    #: What a dial was turned to; None is "auto".
    value: float | None = None


#: Takes the current settings and a gesture, and says which settings change.
Handler = Callable[[Any, Gesture], Changes]


class Tool(NamedTuple):
    """A button under the pictures.

    A "place" tool makes a click on the main picture a gesture, a "mark" tool needs the click
    to hit a point, and a "button" is a gesture by itself.
    """

    id: str
    label: str
    kind: str = "place"
    color: str = ""
    enabled: bool = True


@dataclass(frozen=True)
class Panel:
    """One figure. A trace's `meta` may name a gesture for a "drag" or "click" on its marks."""

    traces: list[Trace]
    layout: dict[str, Any]
    #: A description of the figure, for a screen reader.
    summary: str
    #: The gesture that a click anywhere on it makes.
    click: str = ""
    #: Its share of the height, among the panels at the side.
    weight: float = 1.0
    #: The panel to show instead, in a browser that has no WebGL.
    without_webgl: "Panel | None" = None
    #: The panel's layout for a narrow screen. Its `meta` may ask for a "height".
    on_a_phone: "Panel | None" = field(default=None, kw_only=True)
    #: A title that asks for a gesture. It replaces the plain one where gestures work.
    invitation: str = ""
    #: A text that distinguishes its axes from others with the same titles. The player shows the
    #: previous fit for comparison only while the axes stay the same.
    measures: str = ""
    #: Whether its axes must follow a dial, as its numbers change by orders of magnitude.
    rescales: bool = False


#: The parts of a scene that a caller may leave out: the loss landscape, a curve beside the main
#: picture, a curve that needs every frame of a sweep, the layouts for a phone, the findings
#: about the fit and the file, and the exact fit. Without findings, a view uses its `draft_fit`.
#: That may be approximate if the exact fit is left out too, and then no number may be shown.
Detail = Literal["landscape", "curve", "sweep", "phone", "findings", "exact_fit"]


@dataclass(frozen=True, kw_only=True)
class OptionalPanel(Panel):
    """An empty panel, which `compute` replaces by `draw()` unless its caller leaves it out."""

    detail: Detail
    draw: Callable[[], Panel]


def optional(detail: Detail, draw: Callable[[], Panel]) -> Panel:
    """Return a panel that is drawn only if the caller wants this kind of detail."""
    return OptionalPanel([], {}, "", detail=detail, draw=draw)


def completed(panel: Panel, leave_out: Collection[Detail]) -> Panel:
    """Draw the optional parts of a panel. A panel that is left out stays empty."""
    if isinstance(panel, OptionalPanel):
        panel = Panel([], {}, "") if panel.detail in leave_out else panel.draw()
    narrow = panel.on_a_phone and completed(panel.on_a_phone, leave_out)
    return replace(panel, on_a_phone=narrow if narrow and narrow.traces else None)


@dataclass(frozen=True)
class Timeline:
    """What the frames stand for: an optimizer's steps, stages, or the values of a sweep."""

    #: While this stays the same, a new scene opens at the position of the old one.
    name: str
    labels: list[str]
    positions: list[float]
    #: How long each frame lasts at normal speed.
    seconds: list[float]
    #: The frame that is shown first.
    opening: int = -1
    #: Whether it plays by itself when it first appears.
    autoplay: bool = False
    #: What an address calls a frame: "step" for its number, or else a name for its position.
    parameter: str = "step"

    def frame_at(self, frame: Frame | None) -> int:
        """Return the frame that an address asks for, or the nearest one."""
        if frame is None:
            return self.opening % len(self.labels)
        places = range(len(self.labels)) if frame.parameter == "step" else self.positions
        return int(np.abs(np.array(places) - frame.value).argmin())

    @classmethod
    def sweep(
        cls, name: str, labels: list[str], positions: Any, opening: SupportsInt, seconds: float = 7
    ) -> "Timeline":
        """Return a timeline whose frames last equally long, and `seconds` in all."""
        pace = [seconds / len(labels)] * len(labels)
        return cls(name, labels, [float(p) for p in positions], pace, int(opening))

    @classmethod
    def stages(cls, name: str, labels: list[str], seconds: float = 1.8) -> "Timeline":
        """Return a timeline of a few frames, each shown long enough to be read."""
        return cls.sweep(name, labels, range(len(labels)), -1, min(seconds * len(labels), 25))


class Term(NamedTuple):
    """A word or a symbol with a definition. A trace that shows it has its id as `legendgroup`."""

    id: str
    #: The word that the narration uses, and its meaning. Both are translated when they are shown.
    name: str
    definition: str
    #: Its symbol in text, and each way of writing it in TeX.
    symbol: str = ""
    tex: tuple[str, ...] = ()
    #: The link to which a search for it leads.
    shown_at: str = ""


class Remedy(NamedTuple):
    """A button that changes settings, or else has the user's file read again."""

    label: str
    changes: Changes
    #: The options of `read_table` to read it with.
    reading: dict[str, Any] | None = None

    def apply(self, address: Address) -> Address:
        """Return the address that pressing the button leads to."""
        return address.changed(**self.changes)


class Notice(NamedTuple):
    """A finding, with what can be done about it."""

    finding: Finding
    #: The remedies to try, the most direct first. A page offers only those that help.
    remedies: Sequence[Remedy] = ()
    #: Whether it is about the user's file, rather than about the fit.
    on_the_file: bool = False


@dataclass(frozen=True)
class CodeLine:
    """A line of a program."""

    text: str
    #: "picked", "removed", "added" or "".
    mark: str = ""
    #: Its number from 1, or 0 for a line that is shown without one.
    number: int = 0


@dataclass(frozen=True)
class Card:
    """A verdict or a question, with lines of code. Its texts are plain, and never markup."""

    title: str
    paragraphs: Sequence[str]
    #: "right", "wrong", "unknown" or "". It sets the color.
    tone: str = ""
    lines: Sequence[CodeLine] = ()
    #: The gesture that a click on a line makes. Its `mark` is the line's number.
    click: str = ""
    #: Whether it stands beside the pictures, and not above them.
    is_beside: bool = False

    @property
    def texts(self) -> list[str]:
        """The title, the paragraphs and the code."""
        return [self.title, *self.paragraphs, "\n".join(line.text for line in self.lines)]


@dataclass(frozen=True)
class Scene:
    """All that the player shows: panels, a timeline, formulas, captions and tools.

    The first panel is the main picture, and the others are stacked beside it.
    """

    panels: list[Panel]
    timeline: Timeline
    #: For each frame, pieces of TeX to be set side by side. See `tex.number`.
    formulas: list[list[str]] = field(default_factory=list)
    #: Sentences that the viewer needs in order to read the pictures correctly.
    captions: list[str] = field(default_factory=list)
    #: The main picture's share of the width.
    split: float = 0.56
    tools: list[Tool] = field(default_factory=list)
    handlers: dict[str, Handler] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    #: The tables of results, or a function that gives them for a frame.
    tables: Sequence[ResultTable] | Callable[[int], Sequence[ResultTable]] = ()
    #: The value that is used for each setting that is left at "auto".
    automatic: dict[str, float] = field(default_factory=dict)
    #: The stops of any dial that is in the data's own units.
    stops: dict[str, Sequence[float | None]] = field(default_factory=dict, kw_only=True)
    dials: Sequence[dict[str, Any]] = ()
    #: Results by name, for lessons to quote and check. Those of each frame are `Staged`.
    facts: dict[str, Any] = field(default_factory=dict)
    #: For each frame, a sentence or two. Each says what was measured, and gives a cause only
    #: where the code has tested that cause.
    narration: list[str] = field(default_factory=list, kw_only=True)
    #: What replaces the narration while the frames pass too quickly to be read.
    in_play: Trends | str = field(default="", kw_only=True)
    glossary: Sequence[Term] = field(default=(), kw_only=True)
    card: Card | None = field(default=None, kw_only=True)

    def apply(self, address: Address, gesture: Gesture) -> Address:
        """Return the address that a gesture leads to. An unknown gesture changes nothing."""
        handler = self.handlers.get(gesture.tool)
        return address.changed(**handler(address.settings, gesture)) if handler else address
