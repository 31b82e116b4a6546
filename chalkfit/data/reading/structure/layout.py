"""Find the table in a grid: its first row, its header and its width."""

import re
from collections import Counter

import numpy as np

from algorithms.findings import Finding
from chalkfit.data.reading.grid import HEADROOM, Grid
from chalkfit.data.reading.values.numbers import MISSING, looks_numeric
from chalkfit.data.table import DataError

SAMPLE = 200
MOST_DESCRIBING = 3
YEAR = re.compile(r"(1[89]|2[01])\d\d")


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
            below = i + 2 < len(grid.starts) and has_word_above_numbers(grid, i + 1)
            if not (misfit and below) and (row_names or not is_caption(grid, i)):
                return i
    return 0


def is_caption(grid: Grid, i: int) -> bool:
    """Return whether row i is a remark above the header, such as "Date:" and a date."""
    ahead = range(i + 1, min(i + 9, len(grid.starts) - 2)) if grid.filled[i] <= 2 else ()
    k = next((k for k in ahead if grid.filled[k] > 2 or has_word_above_numbers(grid, k)), None)
    if k is None or not has_header(grid, k) or (k > i + 1 and not has_word_above_numbers(grid, k)):
        return False
    if grid.filled[k] > 2:
        return True
    # Above two columns, it could as well be the header, and row k their units.
    row = grid.row(i)
    set_apart = grid.numbers[k] > grid.numbers[k - 1] + 1 or row[0].endswith((":", "："))
    dated = any(re.match(r"\W*\d|.*\d{4}", cell) for cell in row)
    names = not any(map(looks_numeric, grid.row(k))) and not recurs_below(grid, k)
    return names and k < i + 4 and bool(set_apart or dated)


def recurs_below(grid: Grid, i: int) -> bool:
    """Return whether a cell of row i occurs again in its column, which a name would not."""
    return any(cell in values for cell, values in columns_below(grid, i) if cell)


def most_common(values: np.ndarray) -> int:
    """Return the most common value. Of equally common values, return the largest."""
    counts = np.bincount(values)
    return int(np.flatnonzero(counts == counts.max())[-1])


def columns_below(grid: Grid, i: int) -> list[tuple[str, list[str]]]:
    """Return each cell of row i with a sample of the values below it."""
    rows = [grid.row(k) for k in range(i + 1, min(i + 40, len(grid.starts)))]
    return [
        (cell, [row[j] for row in rows if j < len(row) and row[j].lower() not in MISSING])
        for j, cell in enumerate(grid.row(i))
    ]


def is_numeric(values: list[str]) -> bool:
    """Return whether most of these cells are numbers."""
    return 2 * sum(map(looks_numeric, values)) > len(values)


def has_word_above_numbers(grid: Grid, i: int) -> bool:
    """Return whether row i has a word above a column of numbers."""
    return any(
        cell.lower() not in MISSING and not looks_numeric(cell) and is_numeric(values)
        for cell, values in columns_below(grid, i)
    )


def has_header(grid: Grid, i: int) -> bool:
    """Return whether row i holds the names of the columns."""
    row = grid.row(i)
    numbered = [cell for cell in row if cell]
    if has_word_above_numbers(grid, i) or (
        len(row) > 2 and numbered == [*map(str, range(len(numbered)))]
    ):
        return True
    if any(map(looks_numeric, row)):
        return is_header_of_years(grid, i)
    recurring = [cell in values for cell, values in columns_below(grid, i) if cell]
    return 2 * sum(recurring) < len(recurring)


def is_header_of_years(grid: Grid, i: int) -> bool:
    """Return whether the numbers in row i are years in order, above values that are not years."""
    numbered = [(cell, values) for cell, values in columns_below(grid, i) if looks_numeric(cell)]
    years = [cell for cell, _values in numbered]
    below = [bool(YEAR.fullmatch(value)) for _cell, values in numbered for value in values]
    in_order = years in (sorted({*years}), sorted({*years}, reverse=True))
    are_years = len(years) > 1 and all(map(YEAR.fullmatch, years))
    return are_years and in_order and 2 * sum(below) < len(below)


def describing_rows(grid: Grid, header: int) -> int:
    """Count the rows under the header that describe the columns, such as units or questions."""
    count, room = 0, min(MOST_DESCRIBING, len(grid.starts) - header - 3)
    while count < room and describes_columns(grid, header + count + 1, follows_one=count > 0):
        count += 1
    return count


def describes_columns(grid: Grid, i: int, follows_one: bool) -> bool:
    """Return whether row i has words where a case would not, and no value of its columns."""
    columns, later = columns_below(grid, i), MOST_DESCRIBING
    over_numbers = [cell for cell, values in columns if is_numeric(values[later:] or values)]
    bounds = (cell.lstrip("<>≤≥=~ ") for cell in over_numbers)
    if any(map(looks_numeric, bounds)) or recurs_below(grid, i):
        return False
    if any(over_numbers) and all(re.fullmatch(r"([(\[（].+[)\]）])?", c) for c in grid.row(i)):
        return True
    words = [cell for cell in over_numbers if cell == "-" or cell.lower() not in MISSING]
    over_labels = [cell for cell, values in columns if cell and are_labels(values)]
    if 2 * len(words) >= len(over_numbers) > 0 or (follows_one and over_labels):
        return True
    return len(over_labels) > 2 or len({*over_labels}) < len(over_labels)


def are_labels(values: list[str]) -> bool:
    """Return whether the values are a few words that repeat often."""
    return len(values) > 9 and 2 * len({*values}) <= len(values) and not is_numeric(values)


def table_width(grid: Grid, first: int) -> int:
    """Return the number of columns. A row with another number of cells raises a `DataError`."""
    lengths, reaches = grid.lengths[first:], grid.reaches[first:]
    width = min(most_common(lengths), int(reaches.max()))
    if (uneven := np.flatnonzero((lengths < width) | (reaches > width))).size:
        i = uneven[0]
        raise DataError(
            "uneven_rows",
            "Row {row} has {found} cells where most rows have {width}; it begins {start}. "
            "Correct that row, or choose another separator or first row.",
            row=int(grid.numbers[first + i]),
            found=int(lengths[i]),
            width=width,
            start=[grid.row(first + i)[0][:30]],
        )
    return width


def unique_names(given: list[str], notes: list[Finding]) -> list[str]:
    """Return a different name for every column, and add a note if any name was changed."""
    given = [re.sub(r"\s+", " ", name) for name in given]
    names: list[str] = []
    taken, repeats = set(given), Counter[str]()
    for j, name in enumerate(given):
        base = name or f"x{j + 1}"
        if repeats[base] or (not name and base in taken):
            while (name := f"{base} ({repeats[base] + 1})") in taken or not repeats[base]:
                repeats[base] += 1
        repeats[base] += 1
        names.append(name or base)
        taken.add(names[-1])
    if any(given) and (new := [b for a, b in zip(given, names, strict=True) if a != b]):
        notes.append(
            Finding("renamed", "Columns with an empty or repeated name are now {names}.", names=new)
        )
    return names
