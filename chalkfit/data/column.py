"""A column as numbers, whatever it holds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Indices, Mask


class Column(NamedTuple):
    """Numbers, or each category's place among `levels`. A missing value is NaN."""

    values: Array
    #: The categories in order, as the user reads them; None for numbers.
    levels: Sequence[str] | None = None

    def at(self, rows: Mask | Indices) -> "Column":
        """Some of its rows."""
        return Column(self.values[rows], self.levels)

    @property
    def typical(self) -> float:
        """The mean of numbers, or the commonest category."""
        known = self.values[~np.isnan(self.values)]
        if not len(known):
            return np.nan
        return float(
            known.mean() if self.levels is None else np.bincount(known.astype(int)).argmax()
        )

    def readable(self) -> Any:
        """The values for a DataFrame, with only the categories that occur."""
        if self.levels is None:
            return self.values
        same, names = pd.factorize(pd.Index(self.levels))  # two numbers can be written alike
        codes = np.r_[same, -1][np.nan_to_num(self.values, nan=-1).astype(int)]
        return pd.Categorical.from_codes(codes, names).remove_unused_categories()


#: By their places in the table.
Columns = dict[int, Column]
