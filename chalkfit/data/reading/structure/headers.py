"""Headers that are not one plain row of words: of two rows, of numbers, or repeated below."""

from itertools import groupby, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chalkfit.data.reading.grid import Grid
from chalkfit.data.reading.values.numbers import Readings, as_numpy, looks_numeric
from chalkfit.data.table import DataError

from .layout import YEAR, columns_below, describes, is_numeric


def spans_in(upper: list[str]) -> list[list[int]]:
    """The groups of columns that share one heading, repeated or followed by empty cells."""
    headings = headings_of(upper)
    groups = [[*own] for _name, own in groupby(range(len(upper)), headings.__getitem__)]
    return [group for group in groups if len(group) > 1 and headings[group[0]]]


def headings_of(upper: list[str]) -> list[str]:
    """Each cell, or else the nearest filled one to its left."""
    headings: list[str] = []
    for cell in upper:
        headings.append(cell or (headings[-1] if headings else ""))
    return headings


def is_two_row_header(grid: Grid, i: int) -> bool:
    """Whether row i has headings over groups of columns, which the row below tells apart."""
    if i < 0 or i + 3 >= len(grid.starts) or grid.numbers[i + 1] != grid.numbers[i] + 1:
        return False
    upper, lower = two_rows(grid, i)
    groups = [[lower[j] for j in span if lower[j]] for span in spans_in(upper)]
    groups = [names for names in groups if len(names) > 1]
    if not groups or any(len({*names}) < len(names) for names in groups):
        return False
    alike = len(groups) > 1 and all(names == groups[0] for names in groups)
    if any(map(looks_numeric, groups[0])):  # such as years, or the numbers of questions
        single = [cell for j, cell in enumerate(lower) if not any(j in s for s in spans_in(upper))]
        is_merged_down = lower[0] == upper[0] != "" and not looks_numeric(upper[0])
        are_years = all(map(YEAR.fullmatch, groups[0])) and not any(map(looks_numeric, single))
        return is_merged_down or are_years or (alike and "" in single)
    # One heading from the first column on is a title, and so is a remark in two cells.
    lower_is_whole = (
        all(lower[: grid.reaches[i + 1]]) and len({*lower} - {""}) == grid.filled[i + 1]
    )
    is_title = bool(upper[0]) and lower_is_whole and lower[0] != upper[0] and grid.filled[i] <= 2
    return not is_title and describes(grid, i + 1, follows_one=True)


def two_rows(grid: Grid, i: int) -> tuple[list[str], list[str]]:
    """Row i and the next, of one length."""
    rows = grid.row(i), grid.row(i + 1)
    upper, lower = ((row + [""] * max(map(len, rows)))[: max(map(len, rows))] for row in rows)
    return upper, lower


def joined_names(grid: Grid, i: int) -> list[str]:
    """A column in a group gets both its names, as in "Autumn Quiz". Another keeps its one."""
    upper, lower = two_rows(grid, i)
    grouped = {j for span in spans_in(upper) for j in span}
    shared = {lower[j] for j in grouped}
    return [
        f"{heading} {own}" if own and heading and own != heading and own in shared else cell or own
        for heading, cell, own in zip(headings_of(upper), upper, lower, strict=True)
    ]


def numbers_as_names(grid: Grid, i: int) -> str:
    """Whether the numbers in row i name their columns: "certain", "doubtful" or ""."""
    columns = [(cell, values) for cell, values in columns_below(grid, i) if looks_numeric(cell)]
    columns = [(cell, values) for cell, values in columns if len(values) > 4 and is_numeric(values)]
    if len(columns) < 2:
        return ""
    names, far, whole = [], [], []
    for cell, values in columns[:50]:
        numbers = Readings.of(pa.array([cell, *values], pa.large_string())).likeliest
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
    """The places in the body at which a row from above it comes again, as on each printed page."""
    found: set[int] = set()
    names = lowered(grid.row(header))
    if all(not name or (name.isdecimal() and len(name) < 3) for name in names):
        return []  # a case may well be 0, 1, 2
    for i in range(max(body.start - 8, 0), body.start):
        above = lowered(grid.row(i))
        j = next(j for j, cell in enumerate(above) if cell)
        column = grid.column(j, body)
        same = pc.is_in(column, pa.array(spellings(grid.row(i)), column.type))
        for place in np.flatnonzero(as_numpy(same))[:5_000].tolist():
            row = lowered(grid.row(body.start + place))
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


def lowered(row: list[str]) -> list[str]:
    """In lower case, and without the empty cells at its end."""
    last = max(j for j, cell in enumerate(row) if cell)
    return [cell.casefold() for cell in row[: last + 1]]


def spellings(row: list[str]) -> list[str]:
    """The usual ways to write these cells."""
    return [form for c in row if c for form in (c, c.lower(), c.upper(), c.title(), c.capitalize())]
