"""Tables of results. They hold numbers, which become text only where they are shown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.i18n.formatting import from_log, percent


@dataclass(frozen=True)
class Written:
    """A number that is shown in a way of its own, such as 12.5% or 3/8 = 0.375."""

    value: float
    text: str


def as_percent(share: float) -> Written:
    """Return a cell that shows a share as a percentage."""
    return Written(float(share), percent(share))


def of_log(log: float) -> Written:
    """Return a cell for e to this power.

    Its text is right even if a float cannot hold the value.
    """
    return Written(math.exp(log) if log < 709 else math.inf, from_log(log))


class ResultTable(NamedTuple):
    """A table of results. A cell is text, a number, a `Written`, or None if it is empty."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    note: str = ""

    def frame(self) -> pd.DataFrame:
        """Return the table as a DataFrame, with numbers instead of their texts."""
        rows = [[c.value if isinstance(c, Written) else c for c in row] for row in self.rows]
        return pd.DataFrame(rows, columns=list(self.header))


def by_term(
    terms: Sequence[str], heads: Sequence[str], values: Array, note: str = ""
) -> ResultTable:
    """Return a table of a model's weights, with a row of numbers for each term."""
    rows = [[term, *row] for term, row in zip(terms, values.tolist(), strict=True)]
    note = note or _("Standard errors are given for regression models only.")
    return ResultTable(_("Weights"), [_("term"), *heads], rows, note)
