"""A column of numbers or categories, held as an array of floats."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Indices, Mask


class Column(NamedTuple):
    """A column's numbers, or each row's index into `levels`. A missing value is NaN."""

    values: Array
    #: The displayed names of the categories, in order. This is None for numbers.
    levels: Sequence[str] | None = None

    def at(self, rows: Mask | Indices) -> "Column":
        """Return the column with only these rows."""
        return Column(self.values[rows], self.levels)

    @property
    def typical(self) -> float:
        """Return the mean of numbers or the most common category, or NaN if all are missing."""
        known = self.values[~np.isnan(self.values)]
        if not len(known):
            return np.nan
        if self.levels is None:
            return float(known.mean())
        return float(np.bincount(known.astype(int)).argmax())

    def readable(self) -> Any:
        """Return the values for a DataFrame, with only the categories that occur."""
        if self.levels is None:
            return self.values
        same, names = pd.factorize(pd.Index(self.levels))  # Two numbers can have the same text.
        codes = np.r_[same, -1][np.nan_to_num(self.values, nan=-1).astype(int)]
        return pd.Categorical.from_codes(codes, names).remove_unused_categories()


#: Columns by their indices in the table.
Columns = dict[int, Column]
