"""A file as it was read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from algorithms.arrays import Indices
from algorithms.findings import Finding, Refusal


class DataError(Refusal):
    """Data that cannot be used. `str()` names the cause, and `.kind` is for programs."""


TYPES = ("number", "category", "date", "text", "id")


@dataclass(frozen=True)
class ColumnType:
    """All that decides how one column's cells become values. It leaves nothing to guess."""

    #: One of `TYPES`.
    type: str
    #: Cells that count as empty.
    missing: Sequence[str] = ()
    #: For numbers: the decimal mark, unless no cell needs one; the word that follows them; and
    #: whether they are written as percentages.
    decimal: str = ""
    unit: str = ""
    percent: bool = False
    #: For numbers in several parts, such as 7/20 or 1:30:00: one of `notations.NOTATIONS`.
    notation: str = ""
    #: For dates: their format; and the last year that two digits stand for, if it is not 2039.
    dates: str = ""
    last_year: int = 0
    #: For labels: other spellings of one; and their order, with any others sorted after them.
    merged: Mapping[str, str] = field(default_factory=dict)
    levels: Sequence[str] = ()

    @property
    def options(self) -> dict[str, Any]:
        """As `read_table` takes it, and as JSON holds it."""
        return json.loads(json.dumps(vars(self)))


@dataclass(frozen=True, eq=False)
class Table:
    """Typed columns, with everything that was assumed in reading them."""

    #: Numbers are floats, everything else is text, and a missing value is NaN.
    frame: pd.DataFrame
    #: Each row's number in the file, counted from 1 as a spreadsheet does.
    rows: Indices
    notes: list[Finding] = field(default_factory=list)
    #: The columns that only number or label the rows.
    ids: list[str] = field(default_factory=list)
    #: The options of `read_table` that were in effect, guessed or given. With them all, it
    #: gives this table again and guesses nothing.
    options: dict[str, Any] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    #: By column. A date is text in `frame`.
    types: dict[str, ColumnType] = field(default_factory=dict)
