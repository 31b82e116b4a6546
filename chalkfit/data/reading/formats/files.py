"""Turn the bytes of a file into a grid of cells."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.reading.grid import Grid, batched, check_size
from chalkfit.data.reading.structure import layout
from chalkfit.data.table import DataError

from . import arff, libsvm, size_checks, text, workbook

NOT_A_TABLE = re.compile(r"\s*(<[!?]|<html|<table|%PDF|\{\s*\"|\[\s*[\[{])", re.IGNORECASE)


class OpenedFile(NamedTuple):
    """A file's cells, the options that gave them, a workbook's sheets, and the notes."""

    grid: Grid
    options: dict[str, Any]
    sheets: list[str]
    notes: list[Finding]


def open_file(
    content: bytes,
    name: str,
    encoding: str | None = None,
    separator: str | None = None,
    quote: str | None = None,
    sheet: str | int | None = None,
    fill_merged: bool = True,
    keep_padding: bool = False,
) -> OpenedFile:
    """Open a workbook or a text file. `read_table` describes the options."""
    if len(content) > limits.UPLOAD_MB * 2**20:
        raise too_large(name, limits.UPLOAD_MB)
    if not workbook.is_workbook(content):
        return open_text(content, encoding, separator, quote, keep_padding)
    rows, sheet, sheets, filled = workbook.read_sheet(content, sheet, fill_merged)
    notes = []
    if len(sheets) > 1:
        notes.append(
            Finding("sheet", "Read the sheet {sheet} of {all}.", sheet=[sheet], all=sheets)
        )
    if filled:
        notes.append(
            Finding(
                "merged_cells", "A merged cell, such as {cell}, counts in each of its rows.",
                cell=[filled[:40]],
            )
        )  # fmt: skip
    options = {"encoding": None, "separator": None, "sheet": sheet, "fill_merged": fill_merged}
    return OpenedFile(Grid.of(batched(rows), keep_padding), options, sheets, notes)


def too_large(name: str, megabytes: int) -> DataError:
    """Return the error for a file that is too large."""
    return DataError(
        "limit",
        "{name} is larger than {limit} MB. Upload a sample of its rows.",
        name=[name],
        limit=megabytes,
    )


def open_text(
    content: bytes,
    encoding: str | None,
    separator: str | None,
    quote: str | None,
    keep_padding: bool,
) -> OpenedFile:
    """Decode a text file and split it into cells."""
    if quote not in (None, "", '"', "'"):
        raise DataError("quote", "The quotation mark must be a single or a double one.")
    size_checks.check_lines(content)
    (decoded, encoding), notes = text.decode(content, encoding), []
    if not encoding.startswith(("utf", "ascii")):
        notes.append(
            Finding(
                "encoding",
                "Read as {encoding}. If the letters look wrong, choose another encoding.",
                encoding={"gb18030": "GBK", "cp1252": "Windows-1252"}.get(encoding, encoding),
            )
        )
    if NOT_A_TABLE.match(decoded[:200]):
        raise DataError(
            "format", "This is a web page, PDF, XML or JSON file. Save the table as CSV."
        )
    separator = separator or guess_format(decoded)
    mark = "," if separator in (arff.ARFF, libsvm.LIBSVM) else separator
    if separator == libsvm.LIBSVM:
        decoded = libsvm.as_csv(decoded)
        notes.append(Finding("libsvm", "Read as LIBSVM: a value that a row does not list is 0."))
    if separator == arff.ARFF:
        quote = quote or max("'\"", key=decoded[-20_000:].count)
        decoded = arff.as_csv(decoded, quote)
    quote = text.guess_quote(decoded, mark) if quote is None else quote
    check_rows(decoded, mark, quote)
    try:
        grid = Grid.of(text.split(decoded, mark, quote), keep_padding)
    except DataError as error:
        if error.kind != "quotes" or (mark != "\t" and quote != "'"):
            raise
        grid = Grid.of(text.split(decoded, mark, ""), keep_padding)
        notes.append(
            Finding("quotes", "The quotation marks do not pair up, so they are kept as text.")
        )
    has_quotes = quote and quote in decoded
    if has_quotes and (at := pc.index(pc.match_substring(grid.cells, "\n"), True).as_py()) >= 0:
        notes.append(
            Finding(
                "line_breaks",
                "A quoted cell in row {row} runs over several lines. If it should not, a "
                "quotation mark is out of place.",
                row=int(grid.numbers[np.searchsorted(grid.starts, at, side="right") - 1]),
            )
        )
    if separator == libsvm.LIBSVM:  # The header was added, and is not a row of the file.
        grid = replace(grid, numbers=grid.numbers - 1, end=grid.end - 1)
    options = {"encoding": encoding, "separator": separator, "quote": quote, "sheet": None}
    return OpenedFile(grid, options, [], notes)


def guess_format(decoded: str) -> str:
    """Return "arff", "libsvm", or else the separator of the text."""
    if arff.is_arff(decoded):
        return arff.ARFF
    return libsvm.LIBSVM if libsvm.is_libsvm(decoded) else text.guess_separator(decoded)


def check_rows(decoded: str, separator: str, quote: str) -> None:
    """Refuse a text that is too large, judging by its first rows and its number of lines."""
    lines, head = size_checks.most_rows(decoded), None
    if lines <= limits.ROWS and len(decoded) <= limits.CELLS:
        return
    cut = max(decoded.rfind(end, 0, 100_000) for end in "\r\n")
    with suppress(DataError):  # The cut may fall inside a quoted cell.
        head = Grid.of(text.split(decoded[: max(cut, 0)], separator, quote))
    if head is None:
        return
    first, width = layout.first_table_row(head), layout.most_common(head.filled)
    if lines > limits.ROWS or lines * width > limits.CELLS:
        above = first + (layout.has_header(head, first) and 1 + layout.describing_rows(head, first))
        check_size(size_checks.filled_rows(decoded, separator, quote) - above, width)
