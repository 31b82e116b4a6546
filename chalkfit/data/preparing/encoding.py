"""Columns as the matrix X."""

from typing import Any

import numpy as np

from algorithms.arrays import Array
from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.column import Columns
from chalkfit.data.dataset import Feature
from chalkfit.data.table import DataError


def encode(
    features: Columns,
    before: Columns,
    names: list[str],
    bases: dict[int, int],
    notes: list[Finding],
) -> tuple[Array, tuple[Feature, ...]]:
    """Numbers as they are, and for a category one 0/1 column per level except the base."""
    present = {
        j: np.unique(c.values).astype(int) for j, c in features.items() if c.levels is not None
    }
    width = len(features) + sum(len(codes) - 2 for codes in present.values())
    m = len(next(iter(features.values())).values)
    if width > limits.FEATURES or width * m > limits.ENCODED:
        raise DataError(
            "limit",
            "Encoding gives {width:,} features for {rows:,} rows; the limit is {limit} features "
            "and {cells:,} values. Leave out some columns, first those with many categories.",
            width=width, rows=m, limit=limits.FEATURES, cells=limits.ENCODED,
        )  # fmt: skip
    columns: list[Any] = []
    encoded = []
    for j, (values, labels) in features.items():
        if labels is None:
            usual = before[j].values if len(before[j].values) else values
            columns.append(values)
            encoded.append(Feature(names[j], j, False, usual.min(), usual.max(), names[j]))
            continue
        base = bases[j] if bases.get(j) in present[j] else present[j][0]
        notes.append(
            Finding(
                "base_level",
                "{column} is compared with its base level {base}.",
                column=[names[j]],
                base=[labels[base]],
            )
        )
        for code in present[j][present[j] != base]:
            columns.append(values == code)
            encoded.append(
                Feature(f"{names[j]} = {labels[code]}", j, True, 0, 1, names[j], labels[code])
            )
    if not columns:
        raise DataError("no_features", "The chosen features have one value each. Choose another.")
    return np.array(columns, dtype=float).T, tuple(encoded)
