"""Data that a model can take."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from algorithms.lazy import lazy

from .column import Column
from .memo import SHARED, Shelf


@dataclass(frozen=True)
class Feature:
    """One column of X."""

    name: str
    #: Its column in the table.
    source: int
    #: Whether it is the 0/1 indicator of one category.
    indicator: bool
    #: Its range before any point was edited, so that axes stay still while points move.
    low: float
    high: float
    #: The name of its column in the table and, for an indicator, its category.
    column: str = ""
    level: str = ""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Encoded features and a target, with no value missing."""

    X: Array
    features: tuple[Feature, ...]
    #: The target's values or, where it has classes, each row's place in `classes`.
    y: Array
    target: Feature
    classes: tuple[str, ...]
    #: Each class's place among all of the column's classes. It fixes its color and shape.
    styles: tuple[int, ...]
    #: Each row's number in its file.
    rows: Indices
    #: The features before encoding, under their displayed names.
    columns: dict[str, Column]
    notes: list[Finding]
    friendly_units: bool
    #: Models trained on this data, in the memo of its source, and so as private as that is.
    memo: Shelf
    #: The decimal mark of its file.
    decimal: str = "."
    #: Whether it has only some of the features that the user chose.
    narrowed: bool = False

    @lazy
    def frame(self) -> pd.DataFrame:
        """Those columns as a table, by row number."""
        readable = {name: column.readable() for name, column in self.columns.items()}
        return pd.DataFrame(readable, self.rows, copy=False)

    @property
    def names(self) -> list[str]:
        """The features' names."""
        return [feature.name for feature in self.features]

    @property
    def index(self) -> Indices:
        """Each row's class."""
        return self.y.astype(int)

    def only(self, columns: tuple[int, ...]) -> "Dataset":
        """The same rows with just these features."""
        features = tuple(self.features[j] for j in columns)
        kept = {feature.column: self.columns[feature.column] for feature in features}
        parts: dict[str, Any] = {"X": self.X[:, columns], "features": features, "columns": kept}
        narrowed = len(features) < len(self.features)
        return replace(self, **parts, narrowed=narrowed, memo=self.memo.another())

    def subset(self, chosen: Mask) -> "Dataset":
        """Some of the rows."""
        parts = {name: getattr(self, name)[chosen] for name in ("X", "y", "rows")}
        parts["columns"] = {name: column.at(chosen) for name, column in self.columns.items()}
        return replace(self, **parts, memo=self.memo.another())


#: What a view without data is given.
NO_DATA = Dataset(
    np.empty((0, 0)), (), np.empty(0), Feature("", 0, False, 0, 1), (), (), np.empty(0, int),
    {}, [], True, Shelf(SHARED),
)  # fmt: skip
