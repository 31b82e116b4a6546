"""Recognize headers that have two rows, consist of numbers, or are repeated further down."""

from itertools import groupby, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chalkfit.data.reading.grid import Grid
from chalkfit.data.reading.values.numbers import ParsedNumbers, as_numpy, looks_numeric
from chalkfit.data.table import DataError

from .layout import YEAR, columns_below, describes_columns, is_numeric


def column_groups(upper: list[str]) -> list[list[int]]:
    """Return the groups of columns that share a heading, repeated or followed by empty cells."""
    headings = headings_of(upper)
    groups = [[*own] for _name, own in groupby(range(len(upper)), headings.__getitem__)]
    return [group for group in groups if len(group) > 1 and headings[group[0]]]


def headings_of(upper: list[str]) -> list[str]:
    """Return the row with each empty cell replaced by the nearest filled cell to its left."""
    headings: list[str] = []
    for cell in upper:
        headings.append(cell or (headings[-1] if headings else ""))
    return headings


def is_two_row_header(grid: Grid, i: int) -> bool:
    """Return whether row i has headings over groups of columns that the next row names."""
    if i < 0 or i + 3 >= len(grid.starts) or grid.numbers[i + 1] != grid.numbers[i] + 1:
        return False
    upper, lower = two_rows(grid, i)
    groups = [[lower[j] for j in span if lower[j]] for span in column_groups(upper)]
    groups = [names for names in groups if len(names) > 1]
    if not groups or any(len({*names}) < len(names) for names in groups):
        return False
    alike = len(groups) > 1 and all(names == groups[0] for names in groups)
    if any(map(looks_numeric, groups[0])):  # These may be years, or the numbers of questions.
        single = [
            cell for j, cell in enumerate(lower) if not any(j in s for s in column_groups(upper))
        ]
        is_merged_down = lower[0] == upper[0] != "" and not looks_numeric(upper[0])
        are_years = all(map(YEAR.fullmatch, groups[0])) and not any(map(looks_numeric, single))
        return is_merged_down or are_years or (alike and "" in single)
    # One heading from the first column on is a title, and so is a remark in two cells.
    lower_is_whole = (
        all(lower[: grid.reaches[i + 1]]) and len({*lower} - {""}) == grid.filled[i + 1]
    )
    is_title = bool(upper[0]) and lower_is_whole and lower[0] != upper[0] and grid.filled[i] <= 2
    return not is_title and describes_columns(grid, i + 1, follows_one=True)


def two_rows(grid: Grid, i: int) -> tuple[list[str], list[str]]:
    """Return row i and the next row, padded to the same length."""
    rows = grid.row(i), grid.row(i + 1)
    upper, lower = ((row + [""] * max(map(len, rows)))[: max(map(len, rows))] for row in rows)
    return upper, lower


def joined_names(grid: Grid, i: int) -> list[str]:
    """Return the column names of a two-row header. Both rows are joined, as in "Autumn Quiz"."""
    upper, lower = two_rows(grid, i)
    grouped = {j for span in column_groups(upper) for j in span}
    shared = {lower[j] for j in grouped}
    return [
        f"{heading} {own}" if own and heading and own != heading and own in shared else cell or own
        for heading, cell, own in zip(headings_of(upper), upper, lower, strict=True)
    ]


def numeric_header_verdict(grid: Grid, i: int) -> str:
    """Return "certain" or "doubtful" if the numbers in row i may be a header, and else ""."""
    columns = [(cell, values) for cell, values in columns_below(grid, i) if looks_numeric(cell)]
    columns = [(cell, values) for cell, values in columns if len(values) > 4 and is_numeric(values)]
    if len(columns) < 2:
        return ""
    names, far, whole = [], [], []
    for cell, values in columns[:50]:
        numbers = ParsedNumbers.of(pa.array([cell, *values], pa.large_string())).likeliest
        name, below = numbers[0], numbers[1:][np.isfinite(numbers[1:])]
        if not len(below):
            return ""
        names.append(name)
        far.append(max(below.min() - name, name - below.max()) > np.ptp(below) > 0)
        whole.append(name % 1 == 0 and np.mean(below % 1 == 0) < 0.2)
    steps = [b - a for a, b in pairwise(names)]
    in_order = min(steps) > 0 or max(steps) < 0
    counts_up = len(names) > 3 and names == [*range(1, len(names) + 1)]
    is_even = len(names) > 2 and in_order and np.allclose(steps, steps[0]) and 0 not in names[:1]
    if counts_up or (in_order and len(names) > 2 and all(far)) or (is_even and all(whole)):
        return "certain"
    return "doubtful" if all(far) or (in_order and len(names) > 2 and np.mean(far) >= 0.5) else ""


def repeated_rows(grid: Grid, header: int, body: slice) -> list[int]:
    """Return the indices in the body of rows that repeat the header or the title above it."""
    found: set[int] = set()
    names = normalized(grid.row(header))
    if all(not name or (name.isdecimal() and len(name) < 3) for name in names):
        return []  # A row such as 0, 1, 2 may well be a case.
    for i in range(max(body.start - 8, 0), body.start):
        above = normalized(grid.row(i))
        j = next(j for j, cell in enumerate(above) if cell)
        column = grid.column(j, body)
        same = pc.is_in(column, pa.array(case_variants(grid.row(i)), column.type))
        for place in np.flatnonzero(as_numpy(same))[:5_000].tolist():
            row = normalized(grid.row(body.start + place))
            if row == above:
                found.add(place)
            elif i == header and len(above) > 1 and sorted(row) == sorted(above):
                raise DataError(
                    "other_header",
                    "The header comes again in row {row}, with its columns in another order. Put "
                    "them in one order, or save each table by itself.",
                    row=int(grid.numbers[body.start + place]),
                )
    return sorted(found)


def normalized(row: list[str]) -> list[str]:
    """Return the row in lower case, without the empty cells at its end."""
    last = max(j for j, cell in enumerate(row) if cell)
    return [cell.casefold() for cell in row[: last + 1]]


def case_variants(row: list[str]) -> list[str]:
    """Return the filled cells in their usual mixes of upper and lower case."""
    return [form for c in row if c for form in (c, c.lower(), c.upper(), c.title(), c.capitalize())]
