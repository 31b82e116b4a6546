"""A table as the models see it, with a first idea of what to predict from what."""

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

from .memo import Memo
from .reading.formats.arff import ARFF
from .reading.formats.libsvm import LIBSVM
from .reading.values.column_types import plain_type
from .reading.values.dates import days, written
from .table import ColumnType, Table


@dataclass(frozen=True, eq=False)
class Source:
    """Columns are given by their place in the table."""

    table: Table
    target: int
    features: tuple[int, ...]
    #: The two classes to take out of many, unless the user chooses.
    pair: tuple[int, int] = (0, 1)
    #: Built-in names are translated; a user's own never are.
    built_in: bool = False
    #: Whether the units are such that descent works without standardizing.
    friendly_units: bool = False
    #: Why columns were not proposed as features.
    left_out: list[Finding] = field(default_factory=list)
    usable: tuple[int, ...] = ()
    #: What to say beside a picture, if nothing but its place suggested the target.
    guess: Finding | None = None
    #: Whether nothing is fitted while the reader has a question about the columns in use.
    waits_for_answers: bool = True
    #: What has lately been computed from this table. A user's own table has a memo of its own.
    memo: Memo = field(default_factory=lambda: Memo(limits.OWN_CACHE_MB))

    #: The rules of its last columns, by their places.
    derived: dict[int, Derived] = field(default_factory=dict)
    #: What `categories` has found so far.
    sorted_columns: dict[int, tuple[Array, list[Any]]] = field(default_factory=dict)

    @lazy
    def types(self) -> list[ColumnType]:
        """By their places. A built-in table has no types but those of its frame."""
        known, frame = self.table.types, self.table.frame
        return [known.get(name) or plain_type(column) for name, column in frame.items()]

    @lazy
    def days(self) -> dict[int, Array]:
        """The columns of dates, as days since 1970."""
        frame = self.table.frame
        return {
            j: days(
                pa.array(frame.iloc[:, j].fillna(""), pa.large_string()), kind.dates, kind.last_year
            )
            for j, kind in enumerate(self.types)
            if kind.type == "date"
        }

    def origin(self, j: int) -> float:
        """The first day in a column of dates, or else 0."""
        return float(np.floor(np.fmin.reduce(self.days[j]))) if j in self.days else 0

    def unit(self, j: int) -> str:
        """What a column's numbers measure, where its name does not say."""
        if j in self.days and not np.isnan(self.origin(j)):
            return _("days from {date}").format(date=written(self.origin(j)))
        return self.types[j].unit

    @lazy
    def columns(self) -> list[pd.Series]:
        """By their places. A date is one trend: the days since its column's first."""
        return [
            pd.Series(self.days[j] - self.origin(j)) if j in self.days else column
            for j, (_name, column) in enumerate(self.table.frame.items())
        ]

    def categories(self, j: int) -> tuple[Array, list[Any]]:
        """Each row's place among a column's values in order, or NaN; and those values."""
        if j not in self.sorted_columns:
            codes, values = pd.factorize(self.columns[j], sort=True)
            places = {label: place for place, label in enumerate(self.types[j].levels)}
            labels = values.tolist()
            order = np.argsort([places.get(label, len(places)) for label in labels], kind="stable")
            ranks = np.r_[np.argsort(order), np.nan]
            self.sorted_columns[j] = ranks[codes], [labels[k] for k in order]
        return self.sorted_columns[j]

    @lazy
    def identifiers(self) -> pd.DataFrame | None:
        """The columns that say who or what each row is, by row number."""
        kinds = ("ids", "names", "subjects")
        names = [n for note in self.left_out if note.kind in kinds for n in note.fields["names"]]
        return self.table.frame[names].set_axis(self.table.rows) if names else None

    @lazy
    def texts(self) -> tuple[int, ...]:
        """The columns of messages, the longest first."""
        frame = self.table.frame
        found = [j for j, kind in enumerate(self.types) if kind.type == "text"]
        return tuple(sorted(found, key=lambda j: -frame.iloc[:500, j].str.len().sum()))


def can_be_classes(column: pd.Series) -> bool:
    """Text, two values of any sort, or a few whole numbers."""
    values = column.unique()
    values = values[~pd.isna(values)]
    whole = column.dtype != float or len(values) == 2 or bool((values % 1 == 0).all())
    return whole and len(values) <= limits.CLASSES


def looks_like_classes(column: pd.Series) -> bool:
    """The likelier task for this target. Numbers count as classes only if they are very few."""
    return column.dtype != float or (can_be_classes(column) and column.nunique() <= 3)


def notes_on(source: Source, used: Collection[int]) -> list[Finding]:
    """The reader's notes on the rows, on these columns, and on any that they are derived from."""
    places = {*used, *(p for j in used if j in source.derived for p in source.derived[j].parents)}
    names = {source.table.frame.columns[j] for j in places}
    return [note for note in source.table.notes if names >= {*note.fields.get("column", ())}]


def reading_notes(source: Source) -> list[Finding]:
    """What was assumed or is in doubt. The separator is worth saying even when nothing else is."""
    said, names = [*source.table.notes, *source.left_out], source.table.frame.columns
    said += [
        Finding("date", "{column} is one trend: {unit}.", column=[names[j]], unit=source.unit(j))
        for j in source.days
    ]
    if (separator := source.table.options.get("separator")) and separator not in (ARFF, LIBSVM):
        name = {"\t": _("tab"), "whitespace": _("spaces")}.get(separator, separator)
        said.insert(
            0, Finding("separator", "Cells are separated by {separator}.", separator=[name])
        )
    return said
