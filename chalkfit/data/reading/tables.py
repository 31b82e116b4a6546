"""`read_table`: from a file as it was saved to typed columns."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.table import DataError, Table

from . import layout, text, workbook
from .columns import Typist
from .grid import Grid, batched, check_size

ID_NAME = re.compile(
    r"(?i:id|no\.?|nr\.?|#|index|row|row.?(names?|number)|obs|unnamed: 0|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号)"
)
TOTAL = re.compile(r"(?i:(grand )?totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?):?")


def read_table(
    content: bytes,
    name: str,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    first_row: int | None = None,
    sheet: str | int | None = None,
    numbers: Collection[str] = (),
    na_is_missing: bool = False,
    merge_labels: bool = False,
) -> Table:
    """Read a text table or a workbook. What is left as None is worked out from the content.

    separator: one character, or "whitespace", which respects quotes.
    decimal: "." or ",".
    first_row: the row that the table starts on, header included, counted from 1.
    numbers: columns to read as numbers, with any words in them as missing values.
    na_is_missing: in text columns too, NA, ? and the like are missing values.
    merge_labels: labels that differ only in case or spacing take the commonest spelling.

    Raises `DataError` for a file that cannot be read. Doubts are in the table's `notes`.
    """
    if decimal not in (None, ".", ","):
        raise DataError("decimal", "The decimal mark must be a point or a comma.")
    notes: list[Finding] = []
    grid, used, sheets = read_grid(content, name, notes, encoding, separator, sheet)
    first, header = find_start(grid, first_row, header, notes)
    columns, given = cut_columns(grid, first, header, notes)
    row_numbers = grid.numbers[first + header :]
    typist = Typist(
        row_numbers, notes, decimal, used["separator"] != ";", numbers, na_is_missing, merge_labels
    )
    frame = typist.frame(columns)
    if not decimal and "," in typist.marks_seen:
        notes.append(Finding("decimal", "Commas are read as decimal marks: 1,5 is one and a half."))
    notes += last_row_doubts(grid)
    mark = decimal or ("," if typist.marks_seen == {","} else ".")
    options = used | {"header": header, "first_row": int(grid.numbers[first]), "decimal": mark}
    ids = [name for name, was in zip(frame, given, strict=True) if is_id(frame, name, was)]
    return Table(frame, row_numbers, notes, ids, options, sheets)


def read_cells(content: bytes, name: str) -> tuple[pd.DataFrame, list[Finding]]:
    """A file's cells as the text that they hold, empty rows included; and what was assumed."""
    notes: list[Finding] = []
    grid = read_grid(content, name, notes)[0]
    first, header = find_start(grid, None, None, notes)
    cells = {
        n: pd.Series(c, dtype="str") for n, c in cut_columns(grid, first, header, notes)[0].items()
    }
    rows = grid.numbers[first + header :] - grid.numbers[first] - header
    return pd.DataFrame(cells).set_axis(rows).reindex(range(rows[-1] + 1), fill_value=""), notes


def read_grid(
    content: bytes,
    name: str,
    notes: list[Finding],
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
) -> tuple[Grid, dict[str, Any], list[str]]:
    """The cells, the options that gave them, and a workbook's sheets."""
    if len(content) > limits.UPLOAD_MB * 2**20:
        raise DataError(
            "limit",
            "{name} is larger than {limit} MB. Upload a sample of its rows.",
            name=[name],
            limit=limits.UPLOAD_MB,
        )
    sheets: list[str] = []
    if workbook.is_workbook(content):
        rows, sheet, sheets = workbook.read_sheet(content, sheet)
        grid = Grid.of(batched(rows))
        if len(sheets) > 1:
            notes.append(
                Finding("sheet", "Read the sheet {sheet} of {all}.", sheet=[sheet], all=sheets)
            )
    else:
        grid, encoding, separator = read_text(content, encoding, separator, notes)

    return grid, {"encoding": encoding, "separator": separator, "sheet": sheet}, sheets


def read_text(
    content: bytes, encoding: str | None, separator: str | None, notes: list[Finding]
) -> tuple[Grid, str, str]:
    """A text file's cells, with the encoding and separator that gave them."""
    decoded, encoding = text.decode(content, encoding)
    if not encoding.lower().startswith("utf"):
        notes.append(
            Finding(
                "encoding",
                "Read as {encoding}. If the letters look wrong, choose another encoding.",
                encoding={"gb18030": "GBK", "cp1252": "Windows-1252"}.get(encoding, encoding),
            )
        )
    if re.match(r"\s*(<[!?]|<html|<table|%PDF|\{\s*\"|\[\s*[\[{])", decoded[:200], re.IGNORECASE):
        raise DataError(
            "format", "This is a web page, PDF, XML or JSON file. Save the table as CSV."
        )
    separator = separator or text.guess_separator(decoded)
    try:
        grid = Grid.of(text.split(decoded, separator))
    except DataError as error:
        if error.kind != "quotes" or separator != "\t":
            raise
        grid = Grid.of(text.split(decoded, separator, quotes=False))
        notes.append(
            Finding("quotes", "The quotation marks do not pair up, so they are kept as text.")
        )
    if '"' in decoded and (at := pc.index(pc.match_substring(grid.cells, "\n"), True).as_py()) >= 0:
        notes.append(
            Finding(
                "line_breaks",
                "A quoted cell in row {row} runs over several lines. If it should not, a "
                "quotation mark is out of place.",
                row=int(grid.numbers[np.searchsorted(grid.starts, at, side="right") - 1]),
            )
        )
    return grid, encoding, separator


def find_start(
    grid: Grid, first_row: int | None, header: bool | None, notes: list[Finding]
) -> tuple[int, bool]:
    """The grid row that the table starts on, and whether that row is a header."""
    if first_row is None:
        first = layout.first_table_row(grid)
    else:
        first = int(np.searchsorted(grid.numbers, first_row))
    if first < len(grid.numbers) and header is None:
        header = layout.has_header(grid, first)
    if first + bool(header) >= len(grid.numbers):
        raise DataError("no_rows", "The file has no rows of data.")
    if first:
        notes.append(
            Finding(
                "title",
                "The table starts in row {row}. What stands above it was skipped: {text}.",
                row=int(grid.numbers[first]),
                text=[max(grid.row(i), key=len)[:40] for i in range(min(first, 9))],
            )
        )
    if not header:
        notes.append(Finding("no_header", "There is no header: the columns are named x1, x2, …"))
    return first, bool(header)


def cut_columns(
    grid: Grid, first: int, header: bool, notes: list[Finding]
) -> tuple[dict[str, Any], list[str]]:
    """Each column's cells under a unique name, and the names that the file gave."""
    body = slice(first + header, None)
    given = grid.row(first) if header else []
    # R's write.table gives the row names no place in the header.
    if header and (grid.reaches[body] == len(given) + 1).all():
        names = grid.column(0, body)
        if names.to_pylist() == [str(i + 1) for i in range(len(names))]:
            given = ["", *given]
            grid = replace(grid, lengths=grid.lengths + (np.arange(len(grid.lengths)) == first))
    width = layout.table_width(grid, first)
    given = (given + [""] * width)[:width]
    cells = [grid.column(j, body) for j in range(width)]
    used = [j for j in range(width) if given[j] or pc.max(pc.binary_length(cells[j])).as_py()]
    check_size(len(cells[0]), len(used))
    given = [given[j] for j in used]
    return dict(
        zip(layout.unique_names(given, notes), (cells[j] for j in used), strict=True)
    ), given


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


def is_id(frame: pd.DataFrame, name: str, given: str) -> bool:
    """Named like an id and never repeating; or unnamed, first, and counting the rows."""
    values = frame[name]
    if len(given) < 60 and ID_NAME.fullmatch(given):
        return bool(values.is_unique)
    counts_rows = values.dtype == float and len(values) > 2 and (values.diff()[1:] == 1).all()
    return bool(not given and name == frame.columns[0] and frame.shape[1] > 2 and counts_rows)
