"""From a grid to named columns of cells."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.findings import Finding
from chalkfit.data.reading.grid import Grid, check_size
from chalkfit.data.table import DataError

from . import headers, layout


class Start(NamedTuple):
    """The table's first grid row, how many rows its header has, and how many to skip under it."""

    first: int
    header: int
    skip: int

    @property
    def body(self) -> slice:
        """The grid rows that hold the cases."""
        return slice(self.first + self.header + self.skip, None)


def find_start(
    grid: Grid,
    first_row: int | None,
    header: bool | None,
    header_rows: int | None,
    skip: int | None,
    notes: list[Finding],
) -> Start:
    """What is left as None is guessed."""
    if first_row is None:
        first = layout.first_table_row(grid)
    else:
        first = int(np.searchsorted(grid.numbers, first_row))
    if (
        first + 1 < len(grid.numbers)
        and header is not False
        and (header_rows, skip) == (None, None)
    ):
        tops = [first] if first_row else [first, first - 1]  # the upper row may look like a title
        if found := [top for top in tops if headers.is_two_row_header(grid, top)]:
            first, header, header_rows = found[0], True, 2
    if first < len(grid.numbers) and header is None:
        header = layout.has_header(grid, first) or header_of_numbers(grid, first, notes)
    height = (header_rows or 1) * bool(header)
    if skip is None:
        skip = layout.describing_rows(grid, first + height - 1) if header else 0
    start = Start(first, height, max(skip, 0))
    if start.body.start >= len(grid.numbers):
        raise DataError("no_rows", "The file has no rows of data.")
    notes += about_the_start(grid, start)
    return start


def header_of_numbers(grid: Grid, i: int, notes: list[Finding]) -> bool:
    """Whether row i is one, with a note if it is or may be."""
    verdict = headers.numbers_as_names(grid, i)
    fields = {"row": int(grid.numbers[i]), "cells": [cell[:12] for cell in grid.row(i)[:4]]}
    if verdict == "certain":
        notes.append(
            Finding(
                "number_header",
                "Row {row}, which begins {cells}, is read as the header: its numbers are unlike "
                "those below.",
                **fields,
            )
        )
    elif verdict:
        notes.append(
            Finding(
                "possible_header",
                "Is row {row}, which begins {cells}, the header or a case? Its numbers are far "
                "from those below.",
                **fields,
            )
        )
    return verdict == "certain"


def about_the_start(grid: Grid, start: Start) -> Iterator[Finding]:
    """What was skipped, and any header that is not one plain row."""

    def quoted(rows: range) -> list[str]:
        return [max(grid.row(i), key=len)[:40] for i in rows[:9]]

    row = int(grid.numbers[start.first])
    if start.first:
        yield Finding(
            "title",
            "The table starts in row {row}. What stands above it was skipped: {text}.",
            row=row,
            text=quoted(range(start.first)),
        )
    if start.header == 2:
        yield Finding(
            "two_row_header",
            "The header has two rows, which are joined into names such as {name}.",
            name=[max(headers.joined_names(grid, start.first), key=len)[:40]],
        )
    if skipped := range(start.first + start.header, start.body.start):
        yield Finding(
            "described",
            "Skipped as describing the columns, and not as cases: row {rows}, with {text}.",
            rows=grid.numbers[skipped].tolist(),
            text=quoted(skipped),
        )
    if not start.header:
        yield Finding(
            "no_header",
            "There is no header: row {row} is a case, and the columns are named x1, x2, …",
            row=row,
        )


def cut_columns(
    grid: Grid, start: Start, notes: list[Finding]
) -> tuple[dict[str, pa.Array], list[str], list[int]]:
    """Each column's cells under a unique name; the names that the file gave; and their places."""
    (first, header, skip), body = start, start.body
    given, lengths = grid.row(first) if header else [], grid.lengths.copy()
    if header == 2:
        given = headers.joined_names(grid, first)
        lengths[first : first + 2] = len(given)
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
