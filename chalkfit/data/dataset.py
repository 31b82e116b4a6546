"""Data that a model can take."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.settings.kinds import Derived

from .column import Column
from .memo import SHARED, Shelf
from .table import ColumnType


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
    #: What its numbers measure, where the name does not say.
    unit: str = ""

    @property
    def title(self) -> str:
        """For an axis."""
        return f"{self.name} ({self.unit})" if self.unit else self.name


class Form(NamedTuple):
    """How one column's cells became its values, so that a new cell can go the same way."""

    #: Its name in the table, which may be a built-in one that is shown translated.
    name: str
    type: ColumnType
    #: For a date: the day that counts as 0.
    origin: float
    #: For numbers and dates: the least and the greatest value.
    span: tuple[float, float]
    #: For categories: what each value of the table is called here.
    labels: dict[Any, str] | None
    #: What a gap is filled with, if gaps are.
    fill: float | str | None
    #: For a derived column: its rule, and the columns that it reads.
    rule: Derived | None = None
    parents: tuple["Parent", ...] = ()


class Parent(NamedTuple):
    """A column that another is derived from, with a typical value of it."""

    name: str
    form: Form
    typical: float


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
    #: For the features and the target, under their displayed names.
    forms: dict[str, Form]
    #: Whether it has only some of the features that the user chose.
    narrowed: bool = False
    #: By column: the numbers of the rows whose gap in it was filled.
    filled: dict[str, Indices] = field(default_factory=dict)
    #: The file's ids and names, by row number.
    identifiers: pd.DataFrame | None = None
    #: If points were edited: the rows' numbers before that, and their targets in the table's terms.
    unedited: tuple[Indices, Array] | None = None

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
        parts["filled"] = {name: rows for name, rows in self.filled.items() if name in kept}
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
    {}, [], True, Shelf(SHARED), {},
)  # fmt: skip
