"""Drawing a code matrix as a table, with room beside it for numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.lazy import lazy
from chalkfit.drawing import marks, style
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Panel, Staged, Trace, optional
from chalkfit.i18n.formatting import subscript

#: A code with more columns than this takes the main picture's place.
MOST_NARROW_COLUMNS = 15
#: The width of a figure on a phone.
PHONE_WIDTH = 370
FILLS = {
    1: style.tint(style.VIOLET, 0.5),
    -1: style.tint("#8c8c8c", 0.2),
    0: style.tint("#8c8c8c", 0.04),
}


@dataclass(frozen=True, eq=False)
class CodeTable:
    """The layout of a code's table. One unit of x is about a pixel, and class k is at y = k."""

    code: Indices
    classes: Sequence[str]
    styles: Sequence[int]
    #: How many columns of numbers stand to the right, and how many rows below.
    extra_columns: int = 0
    extra_rows: float = 0
    #: The width that the figure will have, if it is not the usual one.
    room: int = 0

    def drawn(self, draw: Callable[["CodeTable"], Panel]) -> Panel:
        """Return the panel that `draw` makes of this table, with a second layout for a phone."""
        narrow = optional("phone", lambda: draw(replace(self, room=PHONE_WIDTH)))
        return replace(draw(self), on_a_phone=narrow)

    @property
    def wide(self) -> bool:
        """Whether the table needs most of the page's width."""
        return self.code.shape[1] > MOST_NARROW_COLUMNS

    @lazy
    def cell(self) -> float:
        """A cell's width."""
        width = self.room or (800 if self.wide else 600)
        free = width - self.left - self.extra_columns * self.pitch
        return min(free / self.code.shape[1], 58)

    @property
    def pitch(self) -> int:
        """The width of a column of numbers."""
        return 64 if self.room == PHONE_WIDTH else 70

    @property
    def left(self) -> float:
        """The width of the class names."""
        return max(64, 28 + 7.5 * min(max(map(len, self.classes)), 12))

    def x(self, column: Any) -> Any:
        """Return the x of the middle of a column of the code."""
        return (np.asarray(column) + 0.5) * self.cell

    def beside(self, i: float) -> float:
        """Return the x of the middle of the i-th column of numbers."""
        return self.code.shape[1] * self.cell + self.pitch * (i + 0.5) + 3

    @property
    def font(self) -> int:
        """The font size, which is larger if there is room."""
        return 16 if self.cell > 36 and len(self.code) <= 8 else 13

    def sign(self, value: int) -> str:
        """Return an entry's text. It is shorter in a narrow cell, and empty in the narrowest."""
        if self.cell < 9:
            return ""
        texts = {1: "+1", -1: "−1", 0: "0"} if self.cell > 26 else {1: "+", -1: "−", 0: ""}
        return texts[value]

    def boxes(self, rows: Any, columns: Any, *, inset: float = 0.05) -> Array:
        """Return the outlines of some cells, as (x, y) rows."""
        half = self.cell / 2 - min(inset * 30, 0.08 * self.cell)
        y = np.asarray(rows, dtype=float)
        x = self.x(columns)
        return np.column_stack(marks.boxes(x - half, x + half, y - 0.5 + inset, y + 0.5 - inset))

    def where(self, chosen: Mask, inset: float = 0.05) -> Array:
        """Return the outlines of the chosen cells of the code."""
        rows, columns = np.nonzero(chosen)
        return self.boxes(rows, columns, inset=inset)

    def matrix(self) -> list[Trace]:
        """Draw the entries, the class names and the column names."""
        K, n = self.code.shape
        rows, columns = np.indices((K, n)).reshape(2, -1)
        traces = [
            marks.area(*marks.xy(self.where(self.code == value).round(2)), fill)
            for value, fill in FILLS.items()
        ]
        if self.cell >= 9:
            texts = [self.sign(value) for value in self.code.ravel().tolist()]
            traces.append(marks.words(self.x(columns).round(1), rows, texts, size=self.font))
        every = 1 if self.cell > 17 else 5 if self.cell > 6 else 50
        named = np.arange(every - 1, n, every)
        header = [f"f{subscript(j + 1)}" if self.cell > 26 else str(j + 1) for j in named]
        markers = [style.color(k) for k in self.styles], 11, [style.shape(k) for k in self.styles]
        names = [style.literal(name, 12) + " " for name in self.classes]
        return [
            *traces,
            marks.words(self.x(named), np.full(len(named), -1), header, size=self.font),
            marks.dots(np.full(K, -10), np.arange(K), *markers),
            marks.words(
                np.full(K, -18), np.arange(K), names, size=min(self.font, 14), at="middle left"
            ),
        ]

    def frames(self, outlines: Sequence[Array]) -> Trace:
        """Draw each frame's outlines in red."""
        width = 2.5 if self.cell > 20 else 1.2
        return marks.area(*moving(outlines), "rgba(0,0,0,0)", edge=style.RED, width=width)

    def handles(self, rows: Any, columns: Any, ids: Any, gesture: str) -> Trace:
        """Draw invisible marks that make these cells clickable."""
        meta = {"click": gesture, "reach": 0.6 * max(self.cell, 24)}
        return marks.dots(
            self.x(columns).round(1), rows, size=1, opacity=0, customdata=ids, meta=meta
        )

    def numbers(self, i: int, head: str, frames: Sequence[Sequence[str]]) -> Trace:
        """Draw the i-th column of numbers, from each frame's text for every class."""
        heights = np.arange(-1, len(self.code))
        texts = Staged([[head, *frame] for frame in frames])
        sizes = [13] + [self.font] * len(self.code)
        return marks.words(np.full(len(heights), self.beside(i)), heights, texts, size=sizes)

    def band(self, rows: Any) -> Array:
        """Return outlines around whole rows."""
        y = np.asarray(rows, dtype=float)
        right = self.beside(self.extra_columns - 0.5) - 4
        return np.column_stack(marks.boxes(2 - self.left, right, y - 0.5, y + 0.5))

    def panel(
        self, traces: list[Trace], title: str, summary: str, least_rows: float = 7.5
    ) -> Panel:
        """Return a panel that holds these traces, with axes that fit the table."""
        bottom = max(
            len(self.code) + self.extra_rows - 0.4, 0 if self.room == PHONE_WIDTH else least_rows
        )
        right = max(self.beside(self.extra_columns - 0.5), min(self.room or 440, 440) - self.left)
        frame = style.layout(title, style.bare((-self.left, right)), style.bare((bottom, -1.6)))
        frame["margin"] |= {"l": 2, "r": 2, "b": 2}
        wanted = {"height": 60 + 27 * (bottom + 1.6)}
        frame["meta"] = wanted if self.room == PHONE_WIDTH else {"least": float(right + self.left)}
        return Panel(traces, frame, summary)
