"""New cases, encoded as a dataset's own rows were."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from algorithms.arrays import Array
from algorithms.findings import listed
from chalkfit.i18n import _

from .dataset import Dataset
from .table import DataError


class Cases(NamedTuple):
    """Rows to predict, in both of a dataset's forms."""

    X: Array
    frame: pd.DataFrame
    #: For each row, why it cannot be predicted, or "".
    faults: list[str]


def encode_cases(data: Dataset, given: pd.DataFrame) -> Cases:
    """Columns are matched by name."""
    if absent := [name for name in data.frame if name not in given]:
        raise DataError("absent_columns", "The file lacks the columns {columns}.", columns=absent)
    frame, bad = pd.DataFrame(index=given.index), pd.DataFrame(index=given.index)
    for name, known in data.frame.items():
        column = given[name]
        if known.dtype == float:
            frame[name] = pd.to_numeric(column, errors="coerce").where(lambda x: x.abs() < 1e20)
            bad[name] = frame[name].isna()
        else:
            as_text = (
                column.map("{:.12g}".format, na_action="ignore")
                if column.dtype == float
                else column
            )
            frame[name] = as_text.astype(object)
            bad[name] = ~frame[name].isin(known.dropna().unique())
    if not data.X.size:  # naive Bayes leaves such a value out, and still predicts
        return Cases(np.empty((len(frame), 0)), frame, [""] * len(frame))
    columns = [
        frame[f.column] == f.level if f.indicator else frame[f.column].fillna(0)
        for f in data.features
    ]
    faults, marks = [""] * len(frame), bad.to_numpy()
    for i in np.flatnonzero(bad.any(axis=1)):
        names = listed(bad.columns[marks[i]].tolist())
        faults[i] = _("No prediction: a missing or unknown value in {columns}.").format(
            columns=names
        )
    return Cases(np.array(columns, dtype=float).T, frame, faults)
