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

TOTAL = re.compile(
    r"(?i:(grand )?totals?|sum|summe|gesamt|(class )?(mean|average)|median|m(ax|in)imum"
    r"|points possible|合计|总计|总分|满分|平均[值分]?|均值|最[高低]分?|最[大小]值|标准差)[:：]?"
)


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


def summary_rows(grid: Grid, first_case: int) -> list[Finding]:
    """Full marks above the cases, or totals or a footnote below them, would pass for cases."""
    last = len(grid.starts) - 1
    ends = {first_case, *range(max(last - 5, first_case), last + 1)}
    heads = {i: next(filter(None, grid.row(i))) for i in sorted(ends)}
    lone = grid.filled[-1] == 1 and layout.usual(grid.filled[: layout.SAMPLE]) > 2
    inner = {next(filter(None, grid.row(i))) for i in range(first_case + 1, min(last - 5, 60))}
    found = [i for i, head in heads.items() if TOTAL.fullmatch(head) and head not in inner]
    if not (found := found or [last] * int(lone)):
        return []
    return [
        Finding(
            "footer",
            "Row {rows}, which begins {cell}, looks like a total or a footnote. It is read as "
            "data: remove it from the file if it is not.",
            rows=grid.numbers[found].tolist(),
            cell=[heads[i][:40] for i in found],
        )
    ]
