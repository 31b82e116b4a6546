"""A file of new cases: its cells just as they are, with a row for every row."""

from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from algorithms.findings import Finding
from chalkfit.data.dataset import Dataset
from chalkfit.data.reading.formats import workbook
from chalkfit.data.reading.formats.files import open_file
from chalkfit.data.reading.structure.split_columns import cut_columns, find_start
from chalkfit.data.table import DataError

from .new_cases import matched, renamings


class SecondFile(NamedTuple):
    """Its cells as text, and what was assumed."""

    cells: pd.DataFrame
    notes: list[Finding]


def read_second(
    content: bytes, name: str, data: Dataset, first: dict[str, Any], sheet: str | None = None
) -> SecondFile:
    """In the first way that gives it the dataset's columns: by itself, or with help from `first`.

    Those are the options that the first file was read with.
    """
    ways: list[dict[str, Any]] = [{"sheet": sheet}]
    if not workbook.is_workbook(content):
        theirs = {key: first.get(key) for key in ("encoding", "separator", "quote")}
        ways += [theirs, theirs | {"encoding": None}, {"separator": "\x1f"}]  # the last: one column
    elif sheet is None:
        ways += [{"sheet": other} for other in workbook.sheet_names(content)]
    refusals = []
    for header in dict.fromkeys([None, first.get("header", True)]):
        for way in ways:
            try:
                cells, notes = read_cells(content, name, way, header, first.get("skip", 0))
                return SecondFile(cells, notes + renamings(matched(data, cells.columns.tolist())))
            except DataError as error:
                if error.kind == "limit":
                    raise
                refusals.append(error)
    raise refusals[0]


def read_cells(
    content: bytes, name: str, way: dict[str, Any], header: bool | None, most_skipped: int
) -> SecondFile:
    """One attempt. No more rows pass for a description of the columns than did in the first."""
    grid, options, _sheets, notes = open_file(content, name, **way, keep_padding=True)
    guess = find_start(grid, None, header, None, None, [])
    start = find_start(
        grid, None, header, guess.header or None, min(guess.skip, most_skipped), notes
    )
    names, _given, places = cut_columns(grid, start, notes)
    padded = replace(grid, cells=grid.untrimmed)
    cells = pd.DataFrame(
        {
            n: pd.Series(padded.column(j, start.body), dtype="str")
            for n, j in zip(names, places, strict=True)
        }
    )
    if options["sheet"] is not None:
        cells = cells.map(workbook.as_typed)
    top = grid.numbers[start.body.start - 1] + 1 if start.header else grid.numbers[start.first]
    rows = cells.set_axis(grid.numbers[start.body] - top)
    return SecondFile(rows.reindex(range(grid.end + 1 - top), fill_value=""), notes)
