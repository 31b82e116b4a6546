"""Write an upload again with only some of its columns, so that it can be given to others."""

import csv
import io
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from chalkfit.data.reading.formats.files import open_file
from chalkfit.data.reading.formats.libsvm import LIBSVM
from chalkfit.data.reading.structure.split_columns import split_columns
from chalkfit.data.reading.structure.table_start import find_start
from chalkfit.data.table import HIDDEN, ColumnType

from .upload import Upload


def with_only_columns(upload: Upload, kept: Collection[int]) -> Upload:
    """Return the table as a CSV file, and hide the cells of each column whose index is not `kept`.

    Other sheets, text above the table, and rows such as totals are not written. Each row and column
    keeps its number, because settings refer to them by number.
    """
    table = upload.source.table
    if table.options["separator"] == LIBSVM:  # Its cases begin in row 1, where CSV needs the names.
        return upload
    cells, types = original_cells(upload), dict(table.options["columns"])
    for j, name in enumerate(cells):
        if j not in kept:
            cells[name] = [HIDDEN] * len(table.rows)
            types[name] = ColumnType("category", levels=[HIDDEN]).options
    lines: dict[int, Any] = dict(zip(table.rows, zip(*cells.values(), strict=True), strict=True))
    if has_header := table.options["header"]:
        lines[1] = cells.keys()
    text = io.StringIO()
    # An empty line stands for each row that is left out.
    csv.writer(text).writerows(lines.get(row, ()) for row in range(1, table.rows[-1] + 1))
    reading = {
        "encoding": "utf-8", "separator": ",", "quote": '"', "sheet": None, "header": has_header,
        "header_rows": 1, "first_row": int(min(lines)), "skip": 0, "left_out": [],
        "decimal": table.options["decimal"], "columns": types,
    }  # fmt: skip
    name = f"{PurePosixPath(upload.name).stem}.csv"
    return Upload.read_as_stored(name, text.getvalue().encode(), options=reading, reading=reading)


def original_cells(upload: Upload) -> dict[str, list[str]]:
    """Return each column's cells as the file has them, for the rows that are in the table."""
    options = upload.source.table.options
    keys = options.keys() & {"encoding", "separator", "quote", "sheet", "fill_merged"}
    grid = open_file(upload.content, upload.name, **{key: options[key] for key in keys}).grid
    start = find_start(
        grid,
        options["first_row"],
        options["header"],
        options["header_rows"],
        options["skip"],
        notes=[],
    )
    is_case = np.isin(grid.numbers[start.body], upload.source.table.rows)
    columns = split_columns(grid, start, notes=[])[0]
    return {name: cells.filter(is_case).to_pylist() for name, cells in columns.items()}
