"""Deciding whether each column holds numbers or text, and saying what was assumed or unclear."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from algorithms.arrays import Array, Indices
from algorithms.findings import Finding

from .numbers import MISSING, Readings, plain_numbers

#: Notes of these kinds ask for a decision. The others only report an assumption.
DOUBTS = {
    "footer",
    "ambiguous_number",
    "mixed_marks",
    "stray_word",
    "missing_or_class",
    "similar_labels",
}


@dataclass
class Typist:
    """Types the columns of one table, and collects notes on the way."""

    rows: Indices
    notes: list[Finding]
    #: The decimal mark, if the user gave one.
    decimal: str | None
    #: Whether a lone 1.234 may be taken at face value; not so where semicolons hint at Europe.
    trust_points: bool
    numbers: Collection[str]
    na_is_missing: bool
    merge_labels: bool
    marks_seen: set[str] = field(default_factory=set)

    def frame(self, columns: dict[str, pa.Array]) -> pd.DataFrame:
        """All columns. One column's 1,5 settles what another's 1,234 means."""
        plain = {name: plain_numbers(cells) for name, cells in columns.items()}
        readings = {name: Readings.of(columns[name]) for name in columns if plain[name] is None}
        for name, cells in columns.items():
            sample = readings.get(name) or Readings.of(cells[:200])
            if not sample.words.any():
                self.marks_seen |= {mark for mark in ".," if sample.only(mark).any()}
        if self.decimal == "," or "," in self.marks_seen or not self.trust_points:
            readings |= {n: Readings.of(c) for n, c in columns.items() if n not in readings}
        typed = {}
        for name, cells in columns.items():
            values = (
                self.as_numbers(name, cells, readings[name]) if name in readings else plain[name]
            )
            typed[name] = self.as_text(name, cells) if values is None else values
        return pd.DataFrame(typed, copy=False)

    def as_numbers(self, name: str, cells: pa.Array, read: Readings) -> Array | None:
        """The column's numbers, or None if it must stay text."""
        present = int((~read.missing).sum())
        if name not in self.numbers and read.words.any():
            self.doubt_words(name, cells, read.words, present)
            return None
        mark = self.decimal or self.decimal_mark(name, cells, read)
        if mark is None or (not present and cells.unique().to_pylist() != [""]):
            return None
        values = read.values[mark]
        unread = np.isnan(values) & ~read.missing
        if name not in self.numbers and unread.any():
            self.doubt_words(name, cells, unread, present, always=True)
            return None
        if (gaps := np.flatnonzero(np.isnan(values))).size:
            marks = cells.take(gaps).unique().to_pylist()
            facts = {"column": [name], "rows": self.rows[gaps].tolist(), "cells": marks}
            self.notes.append(
                Finding(
                    "missing", "{column}: no value in rows {rows}, which hold {cells}.", **facts
                )
                if any(marks)
                else Finding("missing", "{column} is empty in rows {rows}.", **facts)
            )
        if read.percent.any():
            self.notes.append(
                Finding(
                    "percent", "{column}: percentages are read so that 45% is 0.45.", column=[name]
                )
            )
        return np.where(read.percent, values / 100, values)

    def decimal_mark(self, name: str, cells: pa.Array, read: Readings) -> str | None:
        """The mark that this column's cells prove, else the rest of the table's, else None."""
        own = {mark for mark in ".," if read.only(mark).any()}
        if len(own) == 2:
            rarer = min((read.only(mark) for mark in ".,"), key=np.sum)
            self.notes.append(
                Finding(
                    "mixed_marks",
                    "{column} mixes decimal points and decimal commas, as in row {row}: {cell}. "
                    "It stays text until the file is mended.",
                    **self.place(name, cells, rarer),
                )
            )
            return None
        if not own and not read.two_faced.any():
            return "."
        if len(proven := own or self.marks_seen) == 1:
            return next(iter(proven))
        place = self.place(name, cells, read.two_faced)
        if self.trust_points and not self.marks_seen and "," not in str(place["cell"]):
            return "."
        self.notes.append(
            Finding(
                "ambiguous_number",
                "{column}, row {row}: the mark in {cell} may be a decimal mark or a thousands "
                "mark. The column stays text until you choose the decimal mark.",
                **place,
            )
        )
        return None

    def doubt_words(
        self, name: str, cells: pa.Array, words: np.ndarray, present: int, always: bool = False
    ) -> None:
        """A few words among many numbers are more likely slips than categories."""
        count = int(words.sum())
        if always or 5 * count <= present or (count == 1 and present > 2):
            self.notes.append(
                Finding(
                    "stray_word",
                    "{column}, row {row}: {cell} is not a number (cells like it: {count}). The "
                    "column stays text; read it as numbers to make those cells missing.",
                    count=count,
                    **self.place(name, cells, words),
                )
            )

    def as_text(self, name: str, cells: pa.Array) -> pd.Series:
        """Only an empty cell is surely missing: NA may be North America."""
        text = pd.Series(cells, dtype="str")
        text = text.mask(text == "")
        counts = text.value_counts()
        if marks := [label for label in counts.index[:1_000] if label.lower() in MISSING]:
            if self.na_is_missing:
                text = text.mask(text.isin(marks))
            else:
                self.notes.append(
                    Finding(
                        "missing_or_class",
                        "{column}, row {row}: {cell} is kept as a category, though it may mean a "
                        "missing value.",
                        **self.place(name, cells, text.isin(marks).to_numpy()),
                    )
                )
        return self.check_spelling(name, cells, text, counts) if len(counts) <= 1_000 else text

    def check_spelling(
        self, name: str, cells: pa.Array, text: pd.Series, counts: pd.Series
    ) -> pd.Series:
        """Labels that differ only in case or spacing are merged on request, never unasked."""
        commonest: dict[str, str] = {}
        usual = {
            label: commonest.setdefault("".join(label.casefold().split()), label)
            for label in counts.index
        }
        rare = [label for label in usual if usual[label] != label]
        if rare and self.merge_labels:
            return text.map(usual).astype("str")
        if rare:
            self.notes.append(
                Finding(
                    "similar_labels",
                    "{column}, row {row}: {cell} differs from {usual} only in case or spacing. "
                    "They count as different categories unless you merge them.",
                    usual=[usual[rare[0]]],
                    **self.place(name, cells, (text == rare[0]).to_numpy()),
                )
            )
        return text

    def place(self, name: str, cells: pa.Array, where: np.ndarray) -> dict[str, object]:
        """The column, row and content of the first cell marked."""
        i = int(where.argmax())
        return {"column": [name], "row": int(self.rows[i]), "cell": [cells[i].as_py()[:40]]}
