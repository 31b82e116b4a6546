"""New cases, encoded as a dataset's own rows were."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from algorithms.arrays import Array
from algorithms.findings import listed
from chalkfit.data.reading.numbers import Readings
from chalkfit.i18n import _

from .dataset import Dataset
from .preparing import LARGEST
from .table import DataError


class Cases(NamedTuple):
    """Rows to predict, in both of a dataset's forms."""

    X: Array
    frame: pd.DataFrame
    #: For each row, why it cannot be predicted, or "".
    faults: list[str]


def encode_cases(data: Dataset, given: pd.DataFrame) -> Cases:
    """Columns are matched by name, and read as the dataset's own were."""
    if absent := [name for name in data.frame if name not in given]:
        raise DataError("absent_columns", "The file lacks the columns {columns}.", columns=absent)
    frame = pd.DataFrame(
        {name: like(known, given[name], data) for name, known in data.frame.items()}
    )
    faults, bad = [""] * len(frame), frame.isna().to_numpy()
    if not data.X.size:  # naive Bayes leaves such a value out, and predicts unless all are gone
        bad = bad & bad.all(axis=1, keepdims=True)
    columns = [
        frame[f.column] == f.level if f.indicator else frame[f.column].fillna(0)
        for f in data.features[: data.X.shape[1]]
    ]
    fault = _("No prediction: a missing or unknown value in {columns}.")
    for i in np.flatnonzero(bad.any(axis=1)):
        faults[i] = fault.format(columns=listed(frame.columns[bad[i]].tolist()))
    return Cases(np.array(columns, dtype=float).reshape(len(columns), len(frame)).T, frame, faults)


def like(known: pd.Series, given: pd.Series, data: Dataset) -> pd.Series:
    """Numbers or categories, as the known column has. What cannot be encoded is missing."""
    numbers = as_numbers(given, data.decimal)
    if known.dtype == float:
        return numbers.where(numbers.abs() < LARGEST)
    text, levels = given.astype("str").astype(object), known.dropna().unique()
    as_level = numbers.map("{:.12g}".format)  # 2.0 is the level "2"
    text = text.where(text.isin(levels) | ~as_level.isin(levels), as_level)
    return text.where(text.isin(levels) if data.X.size else text != "")


def as_numbers(given: pd.Series, decimal: str) -> pd.Series:
    """With the decimal mark that the cells prove, or else with this one."""
    if given.dtype.kind in "iuf":
        return given.astype(float)
    read = Readings.of(pa.array(given.astype("str").fillna("").tolist(), pa.large_string()))
    proven = [mark for mark in ".," if read.only(mark).any()]
    values = read.values[proven[0] if len(proven) == 1 else decimal]
    return pd.Series(np.where(read.percent, values / 100, values), given.index)
