"""`read_table`: from a file as it was saved to typed columns."""

from collections.abc import Collection, Mapping
from numbers import Integral
from typing import Any

import numpy as np

from algorithms.findings import Finding
from chalkfit.data.table import DataError, Table

from .formats import arff
from .formats.files import open_file
from .structure.non_cases import left_out_by_choice, non_cases
from .structure.split_columns import cut_columns, find_start
from .values.column_types import Cells, Typist, checked


def read_table(
    content: bytes,
    name: str,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    quote: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    header_rows: int | None = None,
    first_row: int | None = None,
    skip: int | None = None,
    left_out: Collection[int] | None = None,
    sheet: str | int | None = None,
    fill_merged: bool = True,
    columns: Mapping[str, Mapping[str, Any]] | None = None,
    numbers: Collection[str] = (),
    na_is_missing: bool = False,
    merge_labels: bool | None = None,
) -> Table:
    """Read a text table or a workbook. What is left as None is worked out from the content.

    separator: one character; "whitespace", which respects quotes; "arff"; or "libsvm".
    quote: '"' or "'", or "" for none.
    decimal: "." or ",".
    header_rows: 1, or 2 where headings stand over groups of columns.
    first_row: the row that the table starts on, header included, counted from 1.
    skip: how many rows under the header describe the columns.
    left_out: the numbers of the rows that are not cases, such as totals. [] keeps every row.
    fill_merged: a workbook's cell that is merged downward belongs to each of its rows.
    columns: by a column's name, any of "type" ("number", "category", "date", "text" or "id"),
        "missing" (the cells that count as empty), "levels" (the order of its labels), "merged"
        (each label that spells another, with that other), "decimal", "unit", "dates" (a format)
        and "last_year" (the latest that two digits stand for). Where "missing" is given, no code
        such as -999 is looked for.
    numbers: columns to read as numbers, with any words in them as missing values.
    na_is_missing: in text columns too, NA, ? and the like are missing values.
    merge_labels: labels that differ only in case, spacing or width take the commonest spelling.
        By default they do, unless no other label would be left, as in AA, Aa and aa.

    Raises `DataError` for a file that cannot be read. Doubts are in the table's `notes`.
    """
    if decimal not in (None, ".", ","):
        raise DataError("decimal", "The decimal mark must be a point or a comma.")
    if header_rows not in (None, 1, 2):
        raise DataError("header_rows", "A header has one row or two.")
    if left_out is not None and not (
        isinstance(left_out, Collection) and all(isinstance(row, Integral) for row in left_out)
    ):
        raise DataError("left_out", "The rows to leave out must be given by their numbers.")
    chosen = checked(columns or {})
    grid, used, sheets, notes = open_file(
        content, name, encoding, separator, quote, sheet, fill_merged
    )
    if used["separator"] == arff.ARFF:  # it says which columns are categories, even of digits
        declared = arff.categories(content[:200_000].decode(used["encoding"], "ignore"))
        chosen = {name: {"type": "category"} for name in declared} | chosen
    start = find_start(grid, first_row, header, header_rows, skip, notes)
    cut, given, _places = cut_columns(grid, start, notes)
    cells = [
        Cells(n, written, ({"type": "number"} if n in numbers else {}) | {**chosen.get(n, {})})
        for n, written in cut.items()
    ]
    rows = grid.numbers[start.body]
    if left_out is None:
        left_out = non_cases(grid, start, cells, notes)
    else:
        left_out = rows[np.isin(rows, [*left_out])].tolist()
        notes += left_out_by_choice(left_out)
    used |= {
        "header": bool(start.header),
        "header_rows": start.header or 1,
        "first_row": int(grid.numbers[start.first]),
        "skip": start.skip,
        "left_out": left_out,
    }
    del grid, cut
    if left_out:
        if not (kept := ~np.isin(rows, left_out)).any():
            raise DataError("no_rows", "The file has no rows of data.")
        rows, cells = rows[kept], [Cells(c.name, c.written.filter(kept), c.chosen) for c in cells]
    typist = Typist(rows, notes, decimal, used["separator"] != ";", na_is_missing, merge_labels)
    frame, types = typist.frame(cells, given if start.header else None), typist.types
    marks = {kind.decimal for kind in types.values()} - {""}
    if not decimal and "," in marks:
        notes.append(Finding("decimal", "Commas are read as decimal marks: 1,5 is one and a half."))
    used["decimal"] = decimal or ("," if marks == {","} else ".")
    used["columns"] = {name: kind.options for name, kind in types.items()}
    ids = [name for name, kind in types.items() if kind.type == "id"]
    return Table(frame, rows, notes, ids, used, sheets, types)
