"""Giving each column a type, and saying what was assumed or unclear."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.data.reading.column_notes import about
from chalkfit.data.table import TYPES, ColumnType, DataError

from . import dates, labels, notations
from .coded_columns import without_codes
from .ids import is_id, is_serial
from .numbers import MISSING, MULTIPLIER, Readings, currencies_in, plain_numbers, units_in

#: With more labels than this, they are neither ordered nor compared.
MOST_LABELS = 1_000
#: The notes that leave no doubt that a column is text.
LABELS = ("missing_or_class", "similar_labels", "respelled", "merged_labels")


@dataclass(frozen=True, eq=False)
class Cells:
    """One column as it is written, with the fields of its `ColumnType` that the user chose."""

    name: str
    written: pa.Array
    chosen: Mapping[str, Any]

    @lazy
    def notation(self) -> tuple[str, str]:
        """How its numbers are written if they have several parts, and the unit that this gives."""
        if "notation" in self.chosen or self.chosen.get("type") not in (None, "number"):
            return self.chosen.get("notation", ""), ""
        return notations.notation_of(self.written[:200].to_pylist())

    @lazy
    def text(self) -> pa.Array:
        """Without what the user named as missing."""
        return blanked(self.written, self.chosen.get("missing", ()))

    @lazy
    def cells(self) -> pa.Array:
        """The same, with each number in one part."""
        return notations.as_plain_numbers(self.text, self.notation[0])

    @lazy
    def plain(self) -> Array | None:
        """Most columns of numbers need no more than this."""
        return plain_numbers(self.cells)

    @lazy
    def units(self) -> list[str]:
        """The words after its numbers."""
        if "unit" in self.chosen or self.plain is not None or any(self.notation):
            return [*filter(None, [self.chosen.get("unit", self.notation[1])])]
        return units_in(self.cells[:200].to_pylist())

    @lazy
    def read(self) -> Readings:
        """Under each decimal mark."""
        return Readings.of(self.cells, self.units[0] if self.units else "")

    @lazy
    def words(self) -> Mask:
        """The cells that keep it from being numbers."""
        return self.read.words & ~self.read.infinite

    @property
    def marks(self) -> set[str]:
        """The decimal marks that it proves, if it is numbers."""
        if self.notation[0]:
            return set()
        if self.plain is not None:
            return Readings.of(self.cells[:200]).proven
        return (
            set() if self.words.any() and self.chosen.get("type") != "number" else self.read.proven
        )


def blanked(cells: pa.Array, missing: Collection[str]) -> pa.Array:
    """With these values emptied."""
    return (
        pc.if_else(pc.is_in(cells, pa.array(missing, cells.type)), "", cells) if missing else cells
    )


def is_prose(column: pd.Series) -> bool:
    """Whether a column holds messages rather than categories, numbers or addresses."""
    sample = column.dropna()[:500]
    if column.dtype == float or len(sample) < 4 or 2 * sample.nunique() <= len(sample):
        return False
    wordy = pc.match_substring_regex(pa.array(sample.tolist()), r"\pL.* .*\pL|\p{Han}.*\p{Han}")
    return bool(2 * pc.sum(wordy).as_py() > len(sample) and sample.str.len().mean() > 5)


def plain_type(column: pd.Series) -> ColumnType:
    """For a column that no file has spelled."""
    return ColumnType(
        "number" if column.dtype == float else "text" if is_prose(column) else "category"
    )


def checked(columns: Any) -> dict[str, dict[str, Any]]:
    """The user's choices, if each is a field of a `ColumnType` with a value that it can take."""

    def allowed(key: str, value: Any) -> bool:
        if key in ("missing", "levels", "merged"):
            kind = Mapping if key == "merged" else (list, tuple)
            texts = isinstance(value, kind) and [*value, *getattr(value, "values", list)()]
            return texts is not False and all(isinstance(text, str) for text in texts)
        if key == "dates":
            return isinstance(value, str) and dates.is_format(value)
        if key == "last_year":
            return isinstance(value, int) and (value == 0 or 1900 <= value <= 2200)
        if key == "notation":
            return value in ("", *notations.NOTATIONS)
        if key == "unit":
            return isinstance(value, str) and len(value) < 20 and "\\" not in value
        return value in {"type": TYPES, "decimal": ("", ".", ","), "percent": (0, 1)}.get(key, ())

    for name, chosen in columns.items():
        if not isinstance(chosen, Mapping) or not all(allowed(*item) for item in chosen.items()):
            raise DataError("column_type", "The choices for {column} are not valid.", column=[name])
    return dict(columns)


@dataclass
class Typist:
    """Types the columns of one table, and collects notes on the way."""

    rows: Indices
    notes: list[Finding]
    #: The decimal mark, if the user gave one.
    decimal: str | None
    #: Whether a lone 1.234 may be taken at face value; not so where semicolons hint at Europe.
    trust_points: bool
    na_is_missing: bool
    merge_labels: bool | None
    marks_seen: set[str] = field(default_factory=set)
    types: dict[str, ColumnType] = field(default_factory=dict)

    def frame(self, columns: list[Cells], given: list[str] | None) -> pd.DataFrame:
        """All columns, under the names that the header gave. One's 1,5 settles another's 1,234."""
        self.marks_seen = set().union(*(column.marks for column in columns))
        typed = {}
        for j, column in enumerate(columns):
            kind, values = (
                self.as_numbers(column) or self.as_dates(column) or self.as_labels(column)
            )
            guessed = "type" not in column.chosen and kind.type != "date"
            if guessed and is_id(values, given[j] if given else None, j == 0, len(columns)):
                kind = replace(kind, type="id")
            self.types[column.name], typed[column.name] = replace(kind, **self.kept(column)), values
        unchosen = {c.name: c.written for c in columns if "missing" not in c.chosen}
        without_codes(typed, self.types, unchosen, self.rows, self.notes)
        return pd.DataFrame(typed, copy=False)

    def kept(self, column: Cells) -> dict[str, Any]:
        """The choices that no guess may alter."""
        return {key: value for key, value in column.chosen.items() if key in ("type", "levels")}

    def as_numbers(self, column: Cells) -> tuple[ColumnType, pd.Series] | None:
        """The column as numbers, or None if it must stay text."""
        wanted, mark = column.chosen.get("type"), column.chosen.get("decimal", self.decimal)
        kind = ColumnType("number", column.chosen.get("missing", ()))
        if wanted not in (None, "number", "id"):
            return None
        if wanted != "number" and not_quantities(column):
            return None
        trusted = mark is None and self.trust_points and "," not in self.marks_seen
        if column.plain is not None and (trusted or mark in ("", ".")) and not column.notation[0]:
            mark = "".join(self.marks_seen) if mark is None else mark
            return replace(kind, decimal=mark), pd.Series(column.plain, copy=False)
        read, insist = column.read, wanted == "number"
        mark = "" if column.notation[0] else mark
        if not insist and column.words.any():
            self.doubt_words(column, column.words)
            return None
        mark = self.decimal_mark(column, insist) if mark is None else mark
        if mark is None or (
            not insist and read.missing.all() and column.cells.unique().to_pylist() != [""]
        ):
            return None
        values = read.under(mark)
        if not insist and (unread := np.isnan(values) & ~read.missing & ~read.infinite).any():
            self.doubt_words(column, unread, always=True)
            return None
        if column.notation[0] and (bare := notations.lacks_notation(column.text, values)).any():
            if not insist:
                example = column.text[int((np.isfinite(values) & ~bare).argmax())].as_py()
                self.note(column, "mixed_notations", bare, usual=[example])
                return None
            values = np.where(bare, np.nan, values)
        if not insist and self.doubt_scales(column, values):
            return None
        self.report_gaps(column, np.isnan(values))
        if (accounted := matching(column.cells, r"^\(|-$") & (values < 0)).any():
            self.note(column, "negative", accounted)
        if read.infinite.any():
            self.note(column, "infinite", read.infinite)
        if read.percent.any():
            self.notes.append(about(column.name, "percent"))
        unit, percent = "".join(column.units[:1]), bool(read.percent.any())
        if (column.notation[0] or unit.startswith("/")) and np.isfinite(values).any():
            i = int(np.nanargmin(np.abs(values - np.nanmean(values))))  # a typical cell
            told = "minutes" if unit == "min" else "notation"
            cell = [column.written[i].as_py()[:40]]
            self.notes.append(about(column.name, told, cell=cell, number=values[i]))
        elif unit:
            self.notes.append(about(column.name, "unit", unit=[unit]))
        kind = replace(kind, decimal=mark, unit=unit, percent=percent, notation=column.notation[0])
        return kind, pd.Series(values)

    def doubt_scales(self, column: Cells, values: Array) -> bool:
        """Whether 55 stands among 45%, 900 among 50k, or euros among dollars."""
        read, unit = column.read, "".join(column.units[:1])
        least = 1 if read.percent.any() else 0 if MULTIPLIER.fullmatch(unit) else np.inf
        if (bare := read.bare & (np.abs(values) > least)).any():
            self.note(column, "mixed_scales", bare, unit=[unit or "%"])
            return True
        cells = column.cells[:1_000].to_pylist()
        if len(money := currencies_in(cells)) > 1:
            others = np.array([currencies_in([cell]) == money[1:2] for cell in cells])
            self.note(column, "mixed_units", others, units=money)
        return len(money) > 1

    def decimal_mark(self, column: Cells, insist: bool) -> str | None:
        """The mark that this column's cells prove, else the rest of the table's, else None."""
        read, own = column.read, column.read.proven
        if len(own) == 2:
            rarer, commoner = sorted(".,", key=lambda mark: read.only(mark).sum())
            if insist:
                return commoner
            self.note(column, "mixed_marks", read.only(rarer))
            return None
        if len(proven := own or self.marks_seen) == 1:
            return next(iter(proven))
        if not read.two_faced.any():
            return ""
        example = column.cells[int(read.two_faced.argmax())].as_py()
        if self.trust_points and not self.marks_seen and "," not in example:
            return "."
        self.note(column, "ambiguous_number", read.two_faced)
        return None

    def doubt_words(self, column: Cells, words: Mask, always: bool = False) -> None:
        """Among numbers, a few words or one frequent word are more likely gaps than labels."""
        if column.chosen.get("type"):
            return
        count, numbers = int(words.sum()), ~column.read.missing & ~words
        if not numbers.any():
            return
        distinct = len(column.cells.filter(words).unique())
        if len(column.units) > 1 and len(column.cells.unique()) > limits.CLASSES // 3:
            self.note(column, "mixed_units", words, units=column.units)
        elif (
            always
            or 4 * count <= numbers.sum()
            or (distinct == 1 and len(column.cells.unique()) > 2)
        ):
            self.note(column, "stray_word", words, count=count, distinct=distinct)

    def as_dates(self, column: Cells) -> tuple[ColumnType, pd.Series] | None:
        """The column's own text, without what is no date; or None."""
        wanted, format = column.chosen.get("type"), column.chosen.get("dates")
        if wanted not in (None, "date"):
            return None
        formats = [format] if format else dates.formats_of(column.cells)
        if len(formats) > 1:
            first, second = (dates.days(column.cells, format) for format in formats[:2])
            self.note(column, "ambiguous_date", np.abs(first - second) > 0, formats=formats[:2])
            return None
        if not (formats or wanted):
            return None
        format = formats[0] if formats else dates.YEAR_FIRST
        last = column.chosen.get("last_year")
        if last is None:
            last = dates.last_year_of(column.cells, format) if "%y" in format else 0
        self.report_gaps(column, gaps := np.isnan(days := dates.days(column.cells, format, last)))
        if "%y" in format and (years := dates.years_of(days)):
            self.notes.append(about(column.name, "century", first=years[0], last=years[-1]))
        kind = ColumnType("date", column.chosen.get("missing", ()), dates=format, last_year=last)
        return kind, pd.Series(column.cells, dtype="str").mask(gaps)

    def as_labels(self, column: Cells) -> tuple[ColumnType, pd.Series]:
        """Only an empty cell is surely missing: NA may be North America."""
        text, chosen = pd.Series(column.text, dtype="str"), column.chosen
        counts = (text := text.mask(text == "")).value_counts()
        found, missing = counts.index[:MOST_LABELS].tolist(), [*chosen.get("missing", ())]
        marks = [label for label in found if label.lower() in MISSING]
        if marks and self.na_is_missing:
            text, missing = text.mask(text.isin(marks)), missing + marks
        elif marks and "levels" not in chosen:
            self.note(column, "missing_or_class", text.isin(marks).to_numpy())
        found = [label for label in found if label not in missing] * (len(counts) <= MOST_LABELS)
        merged = chosen["merged"] if "merged" in chosen else self.spellings(column, text, found)
        text = text.replace(dict(merged)) if merged else text
        order = labels.natural_order([label for label in found if label not in merged])
        in_doubt = any(
            n.fields.get("column") == [column.name] and n.kind not in LABELS for n in self.notes
        )
        type = "text" if not in_doubt and is_prose(text) else "category"
        levels = order * (type == "category" and order != sorted(order))
        return ColumnType(type, missing, merged=merged, levels=levels), text

    def spellings(self, column: Cells, text: pd.Series, found: list[str]) -> dict[str, str]:
        """Labels that look the same are one, and so are those that nearly do."""
        alike, same = (labels.respellings(found, key) for key in (labels.loose, labels.canonical))
        for label, usual in [*same.items()][:1]:
            self.notes.append(about(column.name, "respelled", cell=[label], usual=[usual]))
        near = [label for label in alike if label not in same]
        if not near or is_prose(text.map(alike).fillna(text)):
            return same
        if self.merge_labels or (self.merge_labels is None and labels.can_merge(found, alike)):
            self.notes.append(merging(column.name, text, near[0], alike))
            return alike
        self.note(column, "similar_labels", (text == near[0]).to_numpy(), usual=[alike[near[0]]])
        return same

    def report_gaps(self, column: Cells, gaps: Mask) -> None:
        """Where a column of numbers or dates has no value, and what stands there."""
        if gaps.any():
            held, rows = column.written.filter(gaps).unique().to_pylist(), self.rows[gaps].tolist()
            kind = "missing" if any(held) else "empty_cells"
            self.notes.append(about(column.name, kind, rows=rows, cells=[c[:40] for c in held]))

    def note(self, column: Cells, kind: str, where: Mask, **more: object) -> None:
        """A note on the first of these cells."""
        i = int(where.argmax())
        cell = [column.written[i].as_py()[:40]]
        self.notes.append(about(column.name, kind, row=int(self.rows[i]), cell=cell, **more))


def merging(name: str, text: pd.Series, example: str, merged: Mapping[str, str]) -> Finding:
    """The note that some labels were merged."""
    count = int(text.isin(merged).sum())
    return about(name, "merged_labels", cell=[example], usual=[merged[example]], count=count)


def matching(cells: pa.Array, pattern: str) -> Mask:
    """The cells in which this is found."""
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


def not_quantities(column: Cells) -> bool:
    """Whether it only looks like numbers: 00901, 2021.10 for a month, or answers (1), (2), (3)."""
    head = [cell for cell in column.cells[:200].to_pylist() if cell]
    if is_serial(head):
        return len(head[0]) > 15 or len(column.cells.unique()) == len(column.cells)
    coded = len(head) > 4 and all(re.fullmatch(r"\(\d\d?\)|\d\d?-", cell) for cell in head)
    return coded or dates.are_months(head)
