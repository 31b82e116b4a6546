"""A file as it was read."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from algorithms.arrays import Indices
from algorithms.findings import Finding, Refusal


class DataError(Refusal):
    """Data that cannot be used. `str()` names the cause, and `.kind` is for programs."""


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
    #: The options of `read_table` that were in effect, guessed or given.
    options: dict[str, Any] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
