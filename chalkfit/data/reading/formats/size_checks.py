"""Measure a text by counting, so that a large one is refused before it is split into cells."""

import numpy as np

from chalkfit import limits
from chalkfit.data.table import DataError

CHUNK = 2**20
#: A spreadsheet may save as many empty cells in a row as it has columns.
WIDEST_SHEET = 16_384


def check_lines(content: bytes) -> None:
    """Refuse a line that is megabytes long and has too many separators."""
    for start in range(0, len(content), CHUNK):
        chunk = content[start : start + CHUNK]
        unbroken = b"\n" not in chunk and b"\r" not in chunk
        if unbroken and max(map(chunk.count, b",;\t| ")) > WIDEST_SHEET:
            raise DataError(
                "limit",
                "The file has more than {limit:,} columns, or has lost its line breaks. Save it "
                "again with one row to a line, and only the columns that you need.",
                limit=limits.COLUMNS,
            )


def most_rows(text: str) -> int:
    """Return a quick upper bound on the number of rows."""
    return 1 + text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


def filled_rows(text: str, separator: str, quote: str) -> int:
    """Count the rows that are not empty. A line break inside quotes does not end a row."""
    blank = np.zeros(256, dtype=bool)
    blank[list(f" \t\r\n{quote}{separator if len(separator) == 1 else ''}".encode())] = True
    rows, quoted, filled = 0, False, False
    for start in range(0, len(text), CHUNK // 4):
        codes = np.frombuffer(text[start : start + CHUNK // 4].encode(errors="replace"), np.uint8)
        inside = np.logical_xor.accumulate(codes == ord(quote or "\0")) ^ quoted
        ends = ((codes == ord("\n")) | (codes == ord("\r"))) & ~inside
        # Among just the ends and the content, a filled row is an end that follows content.
        events = np.r_[not filled, ends[ends | ~blank[codes]]]
        rows += int((events[1:] & ~events[:-1]).sum())
        quoted, filled = inside[-1], not events[-1]
    return rows + filled
