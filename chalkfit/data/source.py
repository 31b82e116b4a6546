"""A table together with its proposed target and features."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.i18n import _
from chalkfit.settings.kinds import Derived

from .cache import Cache
from .reading.formats.arff import ARFF
from .reading.formats.libsvm import LIBSVM
from .reading.values.column_types import plain_type
from .reading.values.dates import format_date, read_dates
from .table import ColumnType, Table


@dataclass(frozen=True, eq=False)
class Source:
    """A table that models can be fitted to. A column is identified by its index in the table."""

    table: Table
    target: int
    features: tuple[int, ...]
    #: The two classes to take out of many, unless the user chooses.
    pair: tuple[int, int] = (0, 1)
    #: Built-in names are translated; a user's own never are.
    built_in: bool = False
    #: Whether the units are such that descent works without standardizing.
    has_similar_scales: bool = False
    #: These notes say why some columns were not proposed as features.
    left_out: list[Finding] = field(default_factory=list)
    usable: tuple[int, ...] = ()
    #: If the target was chosen only for its position, this note says that it is a guess.
    guess: Finding | None = None
    #: Whether nothing is fitted while the reader has a question about the columns in use.
    waits_for_answers: bool = True
    #: The cache of results computed from this table. Each upload has its own.
    cache: Cache = field(default_factory=lambda: Cache(limits.OWN_CACHE_MB))

    #: The rules of the derived columns, by index. They follow the table's own columns.
    derived: dict[int, Derived] = field(default_factory=dict)
    #: The cache of `categories`.
    sorted_columns: dict[int, tuple[Array, list[Any]]] = field(default_factory=dict)

    @lazy
    def types(self) -> list[ColumnType]:
        """Return each column's type. A built-in table takes its types from its DataFrame."""
        known, frame = self.table.types, self.table.frame
        return [known.get(name) or plain_type(column) for name, column in frame.items()]

    @lazy
    def days(self) -> dict[int, Array]:
        """Return the columns of dates as days since 1970, by index."""
        found = {}
        for j, kind in enumerate(self.types):
            if kind.type == "date":
                cells = pa.array(self.table.frame.iloc[:, j].fillna(""), pa.large_string())
                found[j] = read_dates(cells, kind.dates, kind.last_year)
        return found

    def origin(self, j: int) -> float:
        """Return the first day in column j if it holds dates, and otherwise 0."""
        return float(np.floor(np.fmin.reduce(self.days[j]))) if j in self.days else 0

    def unit(self, j: int) -> str:
        """Return the unit of column j, or "" if it has none."""
        if j in self.days and not np.isnan(self.origin(j)):
            return _("days from {date}").format(date=format_date(self.origin(j)))
        return self.types[j].unit

    @lazy
    def columns(self) -> list[pd.Series]:
        """Return each column's values. A date becomes the days since its column's first date."""
        return [
            pd.Series(self.days[j] - self.origin(j)) if j in self.days else column
            for j, (_name, column) in enumerate(self.table.frame.items())
        ]

    def categories(self, j: int) -> tuple[Array, list[Any]]:
        """Return each row's index (or NaN) into column j's ordered values, and those values."""
        if j not in self.sorted_columns:
            codes, values = pd.factorize(self.columns[j], sort=True)
            places = {label: place for place, label in enumerate(self.types[j].levels)}
            labels = values.tolist()
            order = np.argsort([places.get(label, len(places)) for label in labels], kind="stable")
            ranks = np.r_[np.argsort(order), np.nan]
            self.sorted_columns[j] = ranks[codes], [labels[k] for k in order]
        return self.sorted_columns[j]

    def left_out_as(self, *kinds: str) -> list[str]:
        """Return the names of the columns that were not proposed for one of these reasons."""
        return [n for note in self.left_out if note.kind in kinds for n in note.fields["names"]]

    @lazy
    def identifiers(self) -> pd.DataFrame | None:
        """Return the columns that identify the rows, indexed by row number."""
        names = self.left_out_as("ids", "names", "subjects")
        return self.table.frame[names].set_axis(self.table.rows) if names else None

    @lazy
    def texts(self) -> tuple[int, ...]:
        """Return the indices of the columns that hold messages, with the longest first."""
        frame = self.table.frame
        found = [j for j, kind in enumerate(self.types) if kind.type == "text"]
        return tuple(sorted(found, key=lambda j: -frame.iloc[:500, j].str.len().sum()))


def can_be_classes(column: pd.Series) -> bool:
    """Return whether a column has few values, and they are text, whole numbers or just two."""
    values = column.unique()
    values = values[~pd.isna(values)]
    whole = column.dtype != float or len(values) == 2 or bool((values % 1 == 0).all())
    return whole and len(values) <= limits.CLASSES


def looks_like_classes(column: pd.Series) -> bool:
    """Return whether a target is more likely classes than numbers."""
    return column.dtype != float or (can_be_classes(column) and column.nunique() <= 3)


def notes_on(source: Source, used: Collection[int]) -> list[Finding]:
    """Return the reader's notes on the rows, on these columns and on their parents."""
    places = {*used, *(p for j in used if j in source.derived for p in source.derived[j].parents)}
    names = {source.table.frame.columns[j] for j in places}
    return [note for note in source.table.notes if names >= {*note.fields.get("column", ())}]


def reading_notes(source: Source) -> list[Finding]:
    """Return all that the reader assumed or doubts, beginning with the separator."""
    notes, names = [*source.table.notes, *source.left_out], source.table.frame.columns
    notes += [
        Finding("date", "{column} is one trend: {unit}.", column=[names[j]], unit=source.unit(j))
        for j in source.days
    ]
    if (separator := source.table.options.get("separator")) and separator not in (ARFF, LIBSVM):
        name = {"\t": _("tab"), "whitespace": _("spaces")}.get(separator, separator)
        notes.insert(
            0, Finding("separator", "Cells are separated by {separator}.", separator=[name])
        )
    return notes
