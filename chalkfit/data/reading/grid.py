"""Rows of cells in a compact form, before the header and the types are known."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Indices
from chalkfit import limits
from chalkfit.data.table import DataError

BATCH = 500
#: Rows allowed for a title and a header, beyond the limit on data rows.
HEADROOM = 50


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows of a file that are not empty, with the padding trimmed from each cell."""

    cells: pa.Array
    #: For each row: where it starts in `cells`, its number in the file, how many cells it has,
    #: how many up to the last filled one, and how many filled ones.
    starts: Indices
    numbers: Indices
    lengths: Indices
    reaches: Indices
    filled: Indices
    #: The number of the last row that holds anything, even if that is only separators.
    end: int
    #: The cells with their padding, if they were asked for.
    untrimmed: pa.Array | None

    @classmethod
    def of(cls, batches: Iterator[pa.Array], keep_padding: bool = False) -> "Grid":
        """Build a grid from batches of rows. Raise a `DataError` as soon as they pass a limit."""
        cells, untrimmed, parts = [], [], []
        seen = held = kept = end = 0
        for batch in batches:
            lengths, flat = pc.list_value_length(batch).to_numpy().astype(int), batch.flatten()
            flat = trim(flat)
            starts = np.cumsum(lengths) - lengths
            used = np.flatnonzero(pc.binary_length(flat).to_numpy())
            owner = np.repeat(np.arange(len(batch)), lengths)[used]
            filled, reaches = np.bincount(owner, minlength=len(batch)), np.zeros_like(lengths)
            reaches[owner] = used - starts[owner] + 1
            if len(used):
                facts = [starts + held, np.arange(len(batch)) + seen + 1, lengths, reaches, filled]
                parts.append(np.array(facts)[:, filled > 0])
                cells.append(flat)
                untrimmed += [batch.flatten()] if keep_padding else []
                held, kept = held + len(flat), kept + parts[-1].shape[1]
                check_size(kept - HEADROOM, int(reaches.max()))
            end = max(end, (seen + 1 + np.flatnonzero((lengths > 1) | (filled > 0))).max(initial=0))
            seen += len(batch)
            # Empty rows are allowed up to the size of a full spreadsheet.
            if seen > 4 * limits.ROWS:
                check_size(seen, 1)
        if not parts:
            raise DataError("empty", "The file is empty.")
        blank = pa.array([""], pa.large_string())
        padded = pa.concat_arrays([*untrimmed, blank]) if keep_padding else None
        starts, numbers, lengths, reaches, filled = np.hstack(parts)
        trimmed = pa.concat_arrays([*cells, blank])
        return cls(trimmed, starts, numbers, lengths, reaches, filled, int(end), padded)

    def row(self, i: int) -> list[str]:
        """Return the cells of the i-th row of the grid."""
        return self.cells.slice(self.starts[i], self.lengths[i]).to_pylist()

    def column(self, j: int, rows: slice) -> pa.Array:
        """Return the j-th cell of these rows. A row that is too short gives an empty cell."""
        blank = len(self.cells) - 1
        return self.cells.take(np.where(self.lengths[rows] > j, self.starts[rows] + j, blank))


def trim(cells: pa.Array) -> pa.Array:
    """Remove spaces and invisible characters from both ends of each cell."""
    cells = pc.utf8_trim_whitespace(cells)
    is_ascii = np.frombuffer(cells.buffers()[2] or b"", np.uint8).max(initial=0) < 0x80
    return cells if is_ascii else pc.utf8_trim(cells, "\u200b\ufeff")


def batched(rows: Iterator[list[str]]) -> Iterator[pa.Array]:
    """Yield the rows as Arrow lists, a few hundred at a time."""
    while batch := list(islice(rows, BATCH)):
        yield pa.array(batch, pa.list_(pa.large_string()))


def check_size(rows: int, columns: int) -> None:
    """Raise a `DataError` if a table of this size is beyond the limits."""
    if rows > limits.ROWS:
        raise DataError(
            "limit",
            "The table has more than {limit:,} rows. Upload a sample of them.",
            limit=limits.ROWS,
        )
    if columns > limits.COLUMNS:
        raise DataError(
            "limit",
            "The table has more than {limit:,} columns. Upload the ones that you need.",
            limit=limits.COLUMNS,
        )
    if rows * columns > limits.CELLS:
        raise DataError(
            "limit",
            "The table has more than {limit:,} cells. Upload fewer rows or columns.",
            limit=limits.CELLS,
        )
