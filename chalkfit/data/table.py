"""The result of reading a file, and the error for a file that cannot be used."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from algorithms.arrays import Indices
from algorithms.findings import Finding, Refusal


class DataError(Refusal):
    """The error for data that cannot be used. It is a `ValueError`, and `str()` gives the cause.

    Parameters
    ----------
    kind : str
        A short name of the cause, such as "empty" or "limit".
    sentence : str
        The message, with a {placeholder} for each field.
    **fields
        The values of the placeholders.

    Attributes
    ----------
    kind : str
        The short name of the cause, for programs to test.
    finding : Finding
        The message and its fields, which can be shown in any language.

    Examples
    --------
    >>> from chalkfit.data import DataError, read_table
    >>> try:
    ...     read_table(b"\\n", "empty.csv")
    ... except DataError as error:
    ...     print(error.kind, "-", error)
    empty - The file is empty.
    """


TYPES = ("number", "category", "date", "text", "id")
#: In a students' copy, this is the only label of a column that the teacher's lessons do not use.
HIDDEN = "*"


@dataclass(frozen=True)
class ColumnType:
    """The rules that turn one column's cells into values. They leave nothing to guess."""

    #: This is one of `TYPES`.
    type: str
    #: These cells count as missing values.
    missing: Sequence[str] = ()
    #: For numbers: the decimal mark ("" if no cell needs one), the unit that follows them, and
    #: whether they are written as percentages.
    decimal: str = ""
    unit: str = ""
    percent: bool = False
    #: For numbers in several parts, such as 7/20 or 1:30:00: one of `notations.NOTATIONS`.
    notation: str = ""
    #: For dates: their format, and the last year that two digits can mean (0 stands for 2039).
    dates: str = ""
    last_year: int = 0
    #: For labels: a map from rare spellings to the usual one, and the order of the labels. Labels
    #: that are not listed come last, in sorted order.
    merged: Mapping[str, str] = field(default_factory=dict)
    levels: Sequence[str] = ()

    @property
    def options(self) -> dict[str, Any]:
        """Return the fields as JSON values, in the form that `read_table` takes."""
        return json.loads(json.dumps(vars(self)))


@dataclass(frozen=True, eq=False)
class Table:
    """The typed columns of a file, with everything that was assumed in reading them.

    `read_table` returns a table. Its parameters are its attributes.

    Attributes
    ----------
    frame : DataFrame
        The cases. Numbers are floats, everything else (also a date) is text, and a gap is NaN.
    rows : ndarray of int
        Each row's number in the file, counted from 1 as in a spreadsheet.
    notes : list of Finding
        What the reader assumed, corrected or doubts. Each has a `kind`, and `str()` gives its text.
    ids : list of str
        The names of the columns that only number or label the rows.
    options : dict
        Every option of `read_table`, whether given or guessed. With them, it reads the same table
        again and guesses nothing.
    sheets : list of str
        The names of a workbook's visible sheets.
    types : dict of str to ColumnType
        The type of each column, by name.

    Examples
    --------
    >>> from chalkfit.data import read_table
    >>> table = read_table(b"area;price\\n50,5;61\\n80;75\\n95;99\\n", "houses.csv")
    >>> table.frame["area"].tolist()
    [50.5, 80.0, 95.0]
    >>> table.rows.tolist(), table.options["separator"], table.types["price"].type
    ([2, 3, 4], ';', 'number')
    """

    frame: pd.DataFrame
    rows: Indices
    notes: list[Finding] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    types: dict[str, ColumnType] = field(default_factory=dict)
