"""Replace the codes for a missing value in a table's numeric columns."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from algorithms.arrays import Indices
from algorithms.findings import Finding
from chalkfit.data.reading.column_notes import column_note
from chalkfit.data.table import ColumnType

from .missing_codes import find_codes, zeros_apart


def remove_missing_codes(
    columns: dict[str, pd.Series],
    types: dict[str, ColumnType],
    written: Mapping[str, pa.Array | None],
    rows: Indices,
    notes: list[Finding],
) -> None:
    """Turn certain codes into gaps, and add notes on doubtful ones.

    This changes `columns` and `types`. `written` names the columns to examine, with their cells if
    they come from a file.
    """
    numbers = {n: columns[n].to_numpy() for n in written if types[n].type == "number"}
    found = {name: find_codes(values) for name, values in numbers.items()}
    known = {code for codes in found.values() if codes for code in codes.certain}

    def spelled(name: str, where: np.ndarray) -> list[str]:
        if (cells := written[name]) is None:
            return [f"{value:g}" for value in np.unique(numbers[name][where])]
        return sorted(cells.filter(where).unique().to_pylist())

    for name, values in numbers.items():
        codes = find_codes(values, known) if known else found[name]
        if codes and codes.certain:
            cells = spelled(name, where := np.isin(values, codes.certain))
            columns[name] = columns[name].mask(where)
            types[name] = replace(types[name], missing=cells)
            notes.append(column_note(name, "missing_code", cells=cells, count=int(where.sum())))
            # The certain codes may have hidden a doubtful one.
            codes = find_codes(columns[name].to_numpy())
        if codes:
            where = np.isin(values, codes.certain + codes.doubtful)
            cells, row = spelled(name, where), int(rows[where.argmax()])
            facts = {"low": codes.low, "high": codes.high}
            notes.append(column_note(name, "possible_code", row=row, cells=cells, **facts))
        elif others := zeros_apart(values):
            cells, count = spelled(name, values == 0), int((values == 0).sum())
            low, high = others
            notes.append(
                column_note(name, "possible_zero", cells=cells, count=count, low=low, high=high)
            )
