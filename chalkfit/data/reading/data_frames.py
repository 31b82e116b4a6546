"""Turn a DataFrame into a `Table`. Numbers stay numbers, and everything else becomes text."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from algorithms.arrays import Indices
from algorithms.findings import Finding
from chalkfit.data.table import ColumnType, DataError, Table

from .column_notes import column_note
from .grid import check_size
from .structure.layout import unique_names
from .structure.non_cases import LABEL_COLUMNS, left_out_notes, summary_notes
from .structure.summary_rows import find_summaries
from .values import labels
from .values.choices import validate_choices
from .values.coded_columns import remove_missing_codes
from .values.column_types import MOST_LABELS, merged_labels_note, plain_type
from .values.dates import YEAR_FIRST
from .values.ids import is_id


def read_data_frame(
    given: pd.DataFrame,
    left_out: Collection[int] | None = None,
    columns: Mapping[str, Mapping[str, Any]] | None = None,
    **others: Any,
) -> Table:
    """Return a DataFrame as a table, whose rows are numbered from 1.

    Of the options of `read_table`, only `left_out` and a column's "missing" and "merged" apply.
    """
    notes: list[Finding] = []
    check_size(*given.shape)
    chosen, names = (
        validate_choices(columns or {}),
        unique_names([str(name) for name in given], notes),
    )
    options_given = {*others, *(key for own in chosen.values() for key in own)}
    if unknown := options_given - {"missing", "merged"}:
        raise DataError(
            "options",
            "A DataFrame takes only left_out, and a column's missing and merged; not {options}.",
            options=sorted(unknown),
        )
    given, rows = given.set_axis(names, axis=1), np.arange(len(given)) + 1
    if left_out is None:
        left_out = summary_rows_in(given, rows, notes)
    else:
        notes += left_out_notes(sorted(left_out))
    if len(left_out):
        given, rows = given[kept := ~np.isin(rows, [*left_out])], rows[kept]
    typed, types = {}, {}
    for j, (name, column) in enumerate(given.items()):
        values = typed_column(column).reset_index(drop=True)
        if values.dtype == float and (endless := np.isinf(values).to_numpy()).any():
            cell, row = [str(values[endless].iloc[0])], int(rows[endless.argmax()])
            notes.append(column_note(name, "infinite", row=row, cell=cell))
            values = values.mask(endless)
        kind = (
            ColumnType("id") if is_id(values, name, j == 0, len(names)) else type_of(column, values)
        )
        typed[name], types[name] = corrected_column(name, values, kind, chosen.get(name, {}), notes)
    unchosen = {name: None for name in names if "missing" not in chosen.get(name, {})}
    remove_missing_codes(typed, types, unchosen, rows, notes)
    ids = [name for name, kind in types.items() if kind.type == "id"]
    options = {"left_out": sorted(left_out)}
    return Table(pd.DataFrame(typed), rows, notes, ids, options, types=types)


def summary_rows_in(given: pd.DataFrame, rows: Indices, notes: list[Finding]) -> list[int]:
    """Return the numbers of the summary rows, such as totals. The index may hold their labels."""
    columns = [typed_column(column) for _name, column in given.items()]
    words = [c for c in [typed_column(given.index.to_series()), *columns] if c.dtype != float]
    texts = [pa.array(c.fillna(""), pa.large_string()) for c in words[:LABEL_COLUMNS]]
    numbers = [np.where(np.isfinite(c), c, np.nan) for c in columns if c.dtype == float]
    found = find_summaries(numbers, texts)
    notes += summary_notes(found, rows, lambda i: texts[0][i].as_py()[:30] if texts else "")
    return rows[sorted(found.certain)].tolist()


def corrected_column(
    name: str, values: pd.Series, kind: ColumnType, chosen: Mapping[str, Any], notes: list[Finding]
) -> tuple[pd.Series, ColumnType]:
    """Return a column and its type, with the chosen values missing and spellings merged."""
    if missing := [*chosen.get("missing", ())]:
        gaps = pd.to_numeric(missing, errors="coerce") if values.dtype == float else missing
        values, kind = values.mask(values.isin(gaps)), replace(kind, missing=missing)
    if kind.type != "category" or len(found := values.value_counts().index.tolist()) > MOST_LABELS:
        return values, kind
    merged = chosen.get("merged", labels.respellings(found, labels.loose))
    if merged and "merged" not in chosen:
        if labels.can_merge(found, merged):
            notes.append(merged_labels_note(name, values, next(iter(merged)), merged))
        else:
            merged = {}
    return values.replace(merged), replace(kind, merged=merged)


def type_of(given: pd.Series, typed: pd.Series) -> ColumnType:
    """Return a column's type. Dates stay dates, and categories keep their order."""
    holds = pd.api.types.infer_dtype(given, skipna=True)
    if holds in ("datetime64", "datetime", "date"):
        return ColumnType("date", dates=YEAR_FIRST)
    if holds.startswith("timedelta"):
        return ColumnType("number", unit="min", notation="minutes")
    if isinstance(given.dtype, pd.CategoricalDtype):
        return ColumnType("category", levels=[*map(str, given.cat.categories)])
    if (kind := plain_type(typed)).type == "category" and typed.nunique() <= MOST_LABELS:
        return ColumnType("category", levels=labels.natural_order(typed.dropna().unique().tolist()))
    return kind


def typed_column(column: pd.Series) -> pd.Series:
    """Return numbers as floats, durations as minutes, and anything else as text."""
    holds = pd.api.types.infer_dtype(column, skipna=True)
    if holds in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column).astype(float)
    if holds.startswith("timedelta"):
        return pd.to_timedelta(column).dt.total_seconds() / 60
    return column.astype("str").replace("", None)
