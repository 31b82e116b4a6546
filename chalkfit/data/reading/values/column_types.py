"""Give each column a type, with notes on what was assumed or is unclear."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.reading.column_notes import column_note
from chalkfit.data.table import ColumnType

from . import dates, labels, notations
from .cells import Cells
from .coded_columns import remove_missing_codes
from .ids import is_id, is_serial
from .numbers import (
    MISSING,
    currencies_in,
    largest_bare_number,
    matching,
)

#: With more labels than this, they are neither ordered nor compared.
MOST_LABELS = 1_000
#: These notes do not question that a column is text.
LABEL_NOTES = ("missing_or_class", "similar_labels", "respelled", "merged_labels")


def is_prose(column: pd.Series) -> bool:
    """Return whether a column holds messages rather than categories, numbers or addresses."""
    if column.dtype == float:
        return False
    sample = pa.array(column).drop_null()[:500]
    if len(sample) < 4 or 2 * len(sample.unique()) <= len(sample):
        return False
    wordy = pc.match_substring_regex(sample, r"\pL.* .*\pL|\p{Han}.*\p{Han}")
    length = pc.mean(pc.utf8_length(sample)).as_py()
    return bool(2 * pc.sum(wordy).as_py() > len(sample) and length > 5)


def plain_type(column: pd.Series) -> ColumnType:
    """Return the type of a column that comes from a DataFrame and not from a file."""
    if column.dtype == float:
        return ColumnType("number")
    return ColumnType("text" if is_prose(column) else "category")


@dataclass
class TypeGuesser:
    """Gives a type to each column of one table, and collects the notes about them."""

    rows: Indices
    notes: list[Finding]
    #: The decimal mark, if the user gave one.
    decimal: str | None
    #: Whether a lone 1.234 has a decimal point. Semicolons as separators make that doubtful.
    trust_points: bool
    na_is_missing: bool
    merge_labels: bool | None
    marks_seen: set[str] = field(default_factory=set)
    types: dict[str, ColumnType] = field(default_factory=dict)

    def frame(self, columns: list[Cells], given: list[str] | None) -> pd.DataFrame:
        """Return the typed columns. A 1,5 in one column decides what 1,234 means in another."""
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
        remove_missing_codes(typed, self.types, unchosen, self.rows, self.notes)
        return pd.DataFrame(typed, copy=False)

    def kept(self, column: Cells) -> dict[str, Any]:
        """Return the user's choices that no guess may change."""
        return {key: value for key, value in column.chosen.items() if key in ("type", "levels")}

    def as_numbers(self, column: Cells) -> tuple[ColumnType, pd.Series] | None:
        """Return the column's type and values as numbers, or None if it must stay text."""
        wanted, mark = column.chosen.get("type"), column.chosen.get("decimal", self.decimal)
        kind = ColumnType("number", column.chosen.get("missing", ()))
        if wanted not in (None, "number", "id"):
            return None
        if wanted != "number" and only_looks_numeric(column):
            return None
        trusted = mark is None and self.trust_points and "," not in self.marks_seen
        if column.plain is not None and (trusted or mark in ("", ".")) and not column.notation[0]:
            mark = "".join(self.marks_seen) if mark is None else mark
            return replace(kind, decimal=mark), pd.Series(column.plain, copy=False)
        read, forced = column.read, wanted == "number"
        mark = "" if column.notation[0] else mark
        if not forced and column.words.any():
            self.doubt_words(column, column.words)
            return None
        mark = self.decimal_mark(column, forced) if mark is None else mark
        if mark is None or (
            not forced and read.missing.all() and column.cells.unique().to_pylist() != [""]
        ):
            return None
        values = read.under(mark)
        if not forced and (unread := np.isnan(values) & ~read.missing & ~read.infinite).any():
            self.doubt_words(column, unread, always=True)
            return None
        if column.notation[0] and (bare := notations.lacks_notation(column.text, values)).any():
            if not forced:
                example = column.text[int((np.isfinite(values) & ~bare).argmax())].as_py()
                self.note(column, "mixed_notations", bare, usual=[example])
                return None
            values = np.where(bare, np.nan, values)
        if not forced and self.doubt_scales(column, values):
            return None
        unit, percent = "".join(column.units[:1]), bool(read.percent.any())
        self.report_numbers(column, values, unit)
        kind = replace(kind, decimal=mark, unit=unit, percent=percent, notation=column.notation[0])
        return kind, pd.Series(values)

    def report_numbers(self, column: Cells, values: Array, unit: str) -> None:
        """Add notes on the gaps, signs, percentages and unit of a numeric column."""
        self.report_gaps(column, np.isnan(values))
        if (negative := matching(column.cells, r"^\(|-$") & (values < 0)).any():
            self.note(column, "negative", negative)
        if column.read.infinite.any():
            self.note(column, "infinite", column.read.infinite)
        if column.read.percent.any():
            self.notes.append(column_note(column.name, "percent"))
        if (column.notation[0] or unit.startswith("/")) and np.isfinite(values).any():
            i = int(np.nanargmin(np.abs(values - np.nanmean(values))))  # This is a typical cell.
            kind = "minutes" if unit == "min" else "notation"
            cell = [column.written[i].as_py()[:40]]
            self.notes.append(column_note(column.name, kind, cell=cell, number=values[i]))
        elif unit:
            self.notes.append(column_note(column.name, "unit", unit=[unit]))

    def doubt_scales(self, column: Cells, values: Array) -> bool:
        """Add a note and return True if scales are mixed: 55 and 45%, 900 and 50k, or € and $."""
        read, unit = column.read, "".join(column.units[:1])
        least = largest_bare_number(unit, bool(read.percent.any()))
        if (bare := read.bare & (np.abs(values) > least)).any():
            self.note(column, "mixed_scales", bare, unit=[unit or "%"])
            return True
        cells = column.cells[:1_000].to_pylist()
        if len(money := currencies_in(cells)) > 1:
            others = np.array([currencies_in([cell]) == money[1:2] for cell in cells])
            self.note(column, "mixed_units", others, units=money)
        return len(money) > 1

    def decimal_mark(self, column: Cells, forced: bool) -> str | None:
        """Return the mark that this column proves, or else the table's, or None if unclear."""
        read, own = column.read, column.read.proven
        if len(own) == 2:
            rarer, commoner = sorted(".,", key=lambda mark: read.only(mark).sum())
            if forced:
                return commoner
            self.note(column, "mixed_marks", read.only(rarer))
            return None
        if len(proven := own or self.marks_seen) == 1:
            return next(iter(proven))
        if not read.ambiguous.any():
            return ""
        example = column.cells[int(read.ambiguous.argmax())].as_py()
        if self.trust_points and not self.marks_seen and "," not in example:
            return "."
        self.note(column, "ambiguous_number", read.ambiguous)
        return None

    def doubt_words(self, column: Cells, words: Mask, always: bool = False) -> None:
        """Add a note on a few words, or one frequent word, among numbers. They may be gaps."""
        if column.chosen.get("type"):
            return
        count, numbers = int(words.sum()), ~column.read.missing & ~words
        if not numbers.any():
            return
        distinct, values = len(column.cells.filter(words).unique()), len(column.cells.unique())
        if len(column.units) > 1 and values > limits.CLASSES // 3:
            self.note(column, "mixed_units", words, units=column.units)
        elif always or 4 * count <= numbers.sum() or (distinct == 1 and values > 2):
            self.note(column, "stray_word", words, count=count, distinct=distinct)

    def as_dates(self, column: Cells) -> tuple[ColumnType, pd.Series] | None:
        """Return the column's type and its text as dates, or None if it holds no dates."""
        wanted, format = column.chosen.get("type"), column.chosen.get("dates")
        if wanted not in (None, "date"):
            return None
        formats = [format] if format else dates.formats_of(column.cells)
        if len(formats) > 1:
            first, second = (dates.read_dates(column.cells, format) for format in formats[:2])
            self.note(column, "ambiguous_date", np.abs(first - second) > 0, formats=formats[:2])
            return None
        if not (formats or wanted):
            return None
        format = formats[0] if formats else dates.YEAR_FIRST
        last = column.chosen.get("last_year")
        if last is None:
            last = dates.last_year_of(column.cells, format) if "%y" in format else 0
        self.report_gaps(
            column, gaps := np.isnan(days := dates.read_dates(column.cells, format, last))
        )
        if "%y" in format and (years := dates.years_of(days)):
            self.notes.append(column_note(column.name, "century", first=years[0], last=years[-1]))
        kind = ColumnType("date", column.chosen.get("missing", ()), dates=format, last_year=last)
        return kind, pd.Series(column.cells, dtype="str").mask(gaps)

    def as_labels(self, column: Cells) -> tuple[ColumnType, pd.Series]:
        """Return the column's type and labels. NA is kept, since it may mean North America."""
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
            n.fields.get("column") == [column.name] and n.kind not in LABEL_NOTES
            for n in self.notes
        )
        type = "text" if not in_doubt and is_prose(text) else "category"
        levels = order * (type == "category" and order != sorted(order))
        return ColumnType(type, missing, merged=merged, levels=levels), text

    def spellings(self, column: Cells, text: pd.Series, found: list[str]) -> dict[str, str]:
        """Return a map from rare spellings to the usual ones, and add notes on them."""
        alike, same = (labels.respellings(found, key) for key in (labels.loose, labels.canonical))
        for label, usual in [*same.items()][:1]:
            self.notes.append(column_note(column.name, "respelled", cell=[label], usual=[usual]))
        near = [label for label in alike if label not in same]
        if not near or is_prose(text.map(alike).fillna(text)):
            return same
        if self.merge_labels or (self.merge_labels is None and labels.can_merge(found, alike)):
            self.notes.append(merged_labels_note(column.name, text, near[0], alike))
            return alike
        self.note(column, "similar_labels", (text == near[0]).to_numpy(), usual=[alike[near[0]]])
        return same

    def report_gaps(self, column: Cells, gaps: Mask) -> None:
        """Add a note on the rows in which a column of numbers or dates has no value."""
        if gaps.any():
            held, rows = column.written.filter(gaps).unique().to_pylist(), self.rows[gaps].tolist()
            kind = "missing" if any(held) else "empty_cells"
            self.notes.append(
                column_note(column.name, kind, rows=rows, cells=[c[:40] for c in held])
            )

    def note(self, column: Cells, kind: str, where: Mask, **more: object) -> None:
        """Add a note about the first of the cells that `where` selects."""
        i = int(where.argmax())
        cell = [column.written[i].as_py()[:40]]
        self.notes.append(column_note(column.name, kind, row=int(self.rows[i]), cell=cell, **more))


def merged_labels_note(
    name: str, text: pd.Series, example: str, merged: Mapping[str, str]
) -> Finding:
    """Return the note which says that some labels were merged."""
    count = int(text.isin(merged).sum())
    return column_note(name, "merged_labels", cell=[example], usual=[merged[example]], count=count)


def only_looks_numeric(column: Cells) -> bool:
    """Return whether the cells are codes: 00901, 2021.10 for a month, or (1), (2), (3)."""
    head = [cell for cell in column.cells[:200].to_pylist() if cell]
    if is_serial(head):
        return len(head[0]) > 15 or len(column.cells.unique()) == len(column.cells)
    coded = len(head) > 4 and all(re.fullmatch(r"\(\d\d?\)|\d\d?-", cell) for cell in head)
    return coded or dates.are_months(head)
