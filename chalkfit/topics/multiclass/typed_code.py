"""Converting a code matrix to settings, and to and from typed text."""

import re
import unicodedata
from collections.abc import Iterable

from algorithms.arrays import Indices
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.settings.declaring import Changes

LETTERS = {-1: "n", 0: "0", 1: "p"}


def as_changes(rows: Iterable[Iterable[int]]) -> Changes:
    """Return the changes of settings that select this code. Raise if it is too large."""
    matrix = tuple("".join(LETTERS[entry] for entry in row) for row in rows)
    if len(matrix) > limits.CLASSES or not all(
        0 < len(row) <= limits.CODE_COLUMNS for row in matrix
    ):
        raise DataError(
            "limit",
            "A code has at most {rows} rows, and from 1 to {columns} columns.",
            rows=limits.CLASSES,
            columns=limits.CODE_COLUMNS,
        )
    return {"code": "edited", "matrix": matrix, "flips": ()}


def as_text(code: Indices) -> str:
    """Return the code as text, with one line for each class."""
    return "\n".join(" ".join("-0+"[entry + 1] for entry in row) for row in code)


def with_plain_signs(text: str) -> str:
    """Replace full-width characters and dashes by those of an English keyboard."""
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text))


def from_text(text: str) -> Changes:
    """Return the settings for a typed code. A row ends at a line end, semicolon or bracket."""
    text = with_plain_signs(text)
    if stray := re.search(r"[^-+01\s,;、()\[\]]", text):
        raise DataError("code_text", "A code holds only +, − and 0, not {cell}.", cell=[stray[0]])
    rows = [re.findall(r"[-+]1?|[01]", line) for line in re.split(r"[\n;)\]]", text)]
    zero = 0 if re.search("[-+]", text) else -1  # A code without signs is binary, as in 0 1 1.
    code = [[-1 if "-" in e else zero if e == "0" else 1 for e in row] for row in rows if row]
    return as_changes(code) | ({"classes": len(code)} if len(code) > 2 else {})
