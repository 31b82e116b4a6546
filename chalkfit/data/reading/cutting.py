"""From a grid to named columns of cells."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.findings import Finding
from chalkfit.data.table import DataError

from . import layout
from .grid import Grid, check_size

TOTAL = re.compile(r"(?i:(grand )?totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?):?")


class Start(NamedTuple):
    """The table's first grid row, whether it is a header, and how many to skip under it."""

    first: int
    header: bool
    skip: int

    @property
    def body(self) -> slice:
        """The grid rows that are cases."""
        return slice(self.first + self.header + self.skip, None)


def find_start(
    grid: Grid, first_row: int | None, header: bool | None, skip: int | None, notes: list[Finding]
) -> Start:
    """What is left as None is guessed."""
    if first_row is None:
        first = layout.first_table_row(grid)
    else:
        first = int(np.searchsorted(grid.numbers, first_row))
    if first < len(grid.numbers) and header is None:
        header = layout.has_header(grid, first)
    if skip is None:
        skip = layout.describing_rows(grid, first) if header else 0
    start = Start(first, bool(header), max(skip, 0))
    if start.body.start >= len(grid.numbers):
        raise DataError("no_rows", "The file has no rows of data.")

    def quoted(rows: range) -> list[str]:
        return [max(grid.row(i), key=len)[:40] for i in rows[:9]]

    if first:
        notes.append(
            Finding(
                "title",
                "The table starts in row {row}. What stands above it was skipped: {text}.",
                row=int(grid.numbers[first]),
                text=quoted(range(first)),
            )
        )
    if skipped := range(first + start.header, start.body.start):
        notes.append(
            Finding(
                "described",
                "Skipped as describing the columns, and not as cases: row {rows}, with {text}.",
                rows=grid.numbers[skipped].tolist(),
                text=quoted(skipped),
            )
        )
    if not header:
        notes.append(Finding("no_header", "There is no header: the columns are named x1, x2, …"))
    return start


def cut_columns(
    grid: Grid, start: Start, notes: list[Finding]
) -> tuple[dict[str, pa.Array], list[str], list[int]]:
    """Each column's cells under a unique name; the names that the file gave; and their places."""
    (first, header, skip), body = start, start.body
    given, lengths = grid.row(first) if header else [], grid.lengths.copy()
    # R's write.table gives the row names no place in the header.
    if header and (grid.lengths[body] == len(given) + 1).all():
        names = grid.column(0, body)
        if len(names.unique()) == len(names) and (grid.reaches[body] > len(given)).mean() > 0.5:
            given, lengths[first] = ["", *given], len(given) + 1
    lengths[first + header : body.start] = np.full(skip, lengths[body.start])  # they may be ragged
    width = layout.table_width(replace(grid, lengths=lengths), first)
    given = (given + [""] * width)[:width]
    cells = [grid.column(j, body) for j in range(width)]
    used = [j for j in range(width) if given[j] or pc.max(pc.binary_length(cells[j])).as_py()]
    check_size(len(cells[0]), len(used))
    given = [given[j] for j in used]
    names = layout.unique_names(given, notes)
    return {name: cells[j] for name, j in zip(names, used, strict=True)}, given, used


def last_row_doubts(grid: Grid) -> list[Finding]:
    """A total or a footnote under the table would pass for one more case."""
    last = grid.row(len(grid.starts) - 1)
    lone = grid.filled[-1] == 1 and layout.usual(grid.filled[: layout.SAMPLE]) > 2
    if not (lone or TOTAL.fullmatch(next(filter(None, last)))):
        return []
    return [
        Finding(
            "footer",
            "The last row, {row}, begins {cell} and looks like a total or a footnote. It is "
            "read as data: remove it from the file if it is not.",
            row=int(grid.numbers[-1]),
            cell=[next(filter(None, last))[:40]],
        )
    ]
