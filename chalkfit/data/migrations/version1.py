"""Read a file as the first release did.

Its experiments store only the options that the user changed, so they depend on its guesses. This
module keeps those guesses, and they must never be improved. It turns them into options for the
current reader, which then has nothing left to guess.
"""

import hashlib
import io
import re
from itertools import islice
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa

from chalkfit.data.reading.formats import workbook
from chalkfit.data.reading.formats.files import open_file
from chalkfit.data.reading.formats.text import SEPARATOR_LINE, WHITESPACE, WORD, decode
from chalkfit.data.reading.grid import HEADROOM, Grid
from chalkfit.data.reading.structure.layout import SAMPLE, columns_below, is_numeric, most_common
from chalkfit.data.reading.structure.split_columns import split_columns
from chalkfit.data.reading.structure.table_start import TableStart
from chalkfit.data.reading.values.numbers import (
    MISSING,
    ParsedNumbers,
    looks_numeric,
    plain_numbers,
)
from chalkfit.data.table import ColumnType, DataError, Table
from chalkfit.settings.data import UPLOAD

from .early_readings import ADDED_COLUMN_OPTIONS

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
SEPARATORS = [",", ";", "\t", "|", "，"]
ID_NAME = re.compile(
    r"(?i:id|no\.?|nr\.?|#|index|row|row.?(names?|number)|obs|unnamed: 0|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号)"
)
TARGET_NAME = re.compile(
    r"(?i)y|target|label|class|outcome|response|survived|species|diagnosis|admit|好瓜|标签|类别"
)


def id_of(content: bytes, options: dict[str, Any]) -> str:
    """Return the id under which the first release's settings name the file."""
    fingerprint = hashlib.sha256(content)
    fingerprint.update(repr(sorted((k, str(v)) for k, v in options.items())).encode())
    return UPLOAD + fingerprint.hexdigest()[:10]


def reading_of(
    name: str, content: bytes, options: dict[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """Return the options that give the first release's table, and the names in its header."""
    layout = file_options(content, options)
    grid = open_file(content, name, **layout).grid
    first_row, header = options.get("first_row"), options.get("header")
    first = (
        first_table_row(grid) if first_row is None else int(grid.numbers.searchsorted(first_row))
    )
    header = has_header(grid, first) if header is None else header
    cells, given, _places = split_columns(grid, TableStart(first, header, 0), [])
    types = column_types(cells, options, layout.get("separator") != ";")
    reading = layout | {"first_row": int(grid.numbers[first]), "header": header, "skip": 0}
    reading["columns"] = {
        column: {k: v for k, v in kind.options.items() if k not in ADDED_COLUMN_OPTIONS}
        for column, kind in types.items()
    }
    return reading, given


def default_target(table: Table, usable: list[int]) -> int:
    """Return the last usable column that is named like a target, or else the last usable one."""
    named = [j for j in usable if TARGET_NAME.fullmatch(table.frame.columns[j])]
    return (named or usable)[-1]


def file_options(content: bytes, options: dict[str, Any]) -> dict[str, Any]:
    """Return a workbook's first sheet with a table, or a text's encoding and separator."""
    if workbook.is_workbook(content):
        sheet = options.get("sheet") or workbook.first_table(content)
        return {"sheet": sheet, "fill_merged": False}
    if not (encoding := options.get("encoding")):
        if not (match := charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS).best()):
            raise DataError("encoding", "This file cannot be read as {encoding}.", encoding="UTF-8")
        encoding = match.encoding
    separator = options.get("separator") or guess_separator(decode(content, encoding)[0])
    return {"encoding": encoding, "separator": separator, "quote": '"'}


def first_table_row(grid: Grid) -> int:
    """Return the index of the first grid row that is not part of a title."""
    width, filled = most_common(grid.lengths[:SAMPLE]), most_common(grid.filled[:SAMPLE])
    for i in range(min(HEADROOM, len(grid.starts))):
        row = grid.row(i)
        if row[0].startswith("#") and len(row[0]) > 1 and len(row) != width:
            continue
        row_names = not row[0] and grid.filled[i] == filled - 1
        has_numbers = len(row) == width and looks_numeric(row[0])
        if 2 * grid.filled[i] > filled or row_names or has_numbers:
            misfit = not grid.reaches[i] <= width <= len(row)
            if not (misfit and i + 2 < len(grid.starts) and names_numbers(grid, i + 1)):
                return i
    return 0


def names_numbers(grid: Grid, i: int) -> bool:
    """Return whether row i has a word above a column of numbers."""
    return any(
        cell.lower() not in MISSING and not looks_numeric(cell) and is_numeric(values)
        for cell, values in columns_below(grid, i)
    )


def has_header(grid: Grid, i: int) -> bool:
    """Return whether row i holds the names of the columns."""
    row = grid.row(i)
    numbered = [cell for cell in row if cell]
    if names_numbers(grid, i) or (len(row) > 2 and numbered == [*map(str, range(len(numbered)))]):
        return True
    if any(map(looks_numeric, row)):
        return False
    recurring = [cell in values for cell, values in columns_below(grid, i) if cell]
    return 2 * sum(recurring) < len(recurring)


def guess_separator(text: str) -> str:
    """Return the separator that Excel's `sep=` line names, or else one that gives even rows."""
    if named := SEPARATOR_LINE.match(text):
        return named[1]
    lines = [line.strip(" ") for line in islice(io.StringIO(text[:200_000], newline=None), 60)]
    lines = [line[:2_000].rstrip("\n") + "\n" for line in lines if line.strip()]
    common = [s for s in SEPARATORS if 2 * sum(s in line for line in lines) > len(lines)]
    if len(common) > 1:
        from clevercsv import Detector  # slow to import

        dialect = Detector().detect("".join(lines)[:20_000], delimiters=common)
        return dialect.delimiter if dialect and dialect.delimiter else common[0]
    if common or (common := [s for s in SEPARATORS if lines and s in lines[0]]):
        return common[0]
    widths = [len(WORD.findall(line)) for line in lines]
    usual = max(set(widths), key=widths.count, default=0)
    return WHITESPACE if usual > 1 and 2 * widths.count(usual) > len(widths) else ","


def column_types(
    columns: dict[str, pa.Array], options: dict[str, Any], trust_points: bool
) -> dict[str, ColumnType]:
    """Return each column's type: numbers, or labels in sorted order."""
    decimal, types = options.get("decimal"), {}
    plain = {name for name, cells in columns.items() if plain_numbers(cells) is not None}
    samples = {
        name: ParsedNumbers.of(c[:200] if name in plain else c) for name, c in columns.items()
    }
    seen = set().union(*(read.proven for read in samples.values() if not read.words.any()))
    trusted = plain if decimal != "," and "," not in seen and trust_points else set()
    for name, cells in columns.items():
        mark: str | None = "."
        if name not in trusted:
            read = ParsedNumbers.of(cells) if name in plain else samples[name]
            mark = decimal or decimal_mark(cells, read, seen, trust_points)
            unread = mark and (np.isnan(read.values[mark]) & ~read.missing).any()
            only_marks = read.missing.all() and cells.unique().to_pylist() != [""]
            if only_marks or (unread and name not in options.get("numbers", ())):
                mark = None
        types[name] = ColumnType("number", decimal=mark) if mark else as_labels(cells, options)
    return types


def decimal_mark(
    cells: pa.Array, read: ParsedNumbers, seen: set[str], trust_points: bool
) -> str | None:
    """Return the mark that the column proves, or else the table's. None keeps the column text."""
    if len(own := read.proven) == 2:
        return None
    if not own and not read.ambiguous.any():
        return "."
    if len(proven := own or seen) == 1:
        return next(iter(proven))
    example = cells[int(read.ambiguous.argmax())].as_py()[:40]
    return "." if trust_points and not seen and "," not in example else None


def as_labels(cells: pa.Array, options: dict[str, Any]) -> ColumnType:
    """Return the type of a column that is not numeric: a category or messages."""
    text = pd.Series(cells, dtype="str")
    labels = (text := text.mask(text == "")).value_counts().index
    missing = [m for m in labels[:1_000] if m.lower() in MISSING and options.get("na_is_missing")]
    commonest: dict[str, str] = {}
    usual = {
        label: commonest.setdefault("".join(label.casefold().split()), label)
        for label in (labels if options.get("merge_labels") and len(labels) <= 1_000 else [])
    }
    merged = {label: other for label, other in usual.items() if label != other}
    sample = text.mask(text.isin(missing)).replace(merged).dropna()[:500]
    prose = len(sample) > 3 and 2 * sample.nunique() > len(sample) and sample.str.len().mean() > 5
    return ColumnType("text" if prose else "category", missing, merged=merged)


def usable_columns(table: Table, given: list[str]) -> list[int]:
    """Return all columns but ids, constants, mostly missing ones and text with many values."""
    found = []
    for j, (_name, values) in enumerate(table.frame.items()):
        distinct, present, numeric = values.nunique(), values.count(), values.dtype == float
        if len(given[j]) < 60 and ID_NAME.fullmatch(given[j]):
            is_id = values.is_unique
        else:
            counts = numeric and len(values) > 2 and (values.diff()[1:] == 1).all()
            is_id = not given[j] and j == 0 and len(given) > 2 and counts
        many = distinct > 30 or (distinct > 5 and distinct > 0.8 * present)
        if not is_id and distinct > 1 and 2 * present >= len(values) and (numeric or not many):
            found.append(j)
    return found
