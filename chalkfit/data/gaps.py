"""Rows with a missing value are dropped or filled, and never in silence."""

import numpy as np

from algorithms.arrays import Indices
from algorithms.findings import Finding

from .column import Column, Columns
from .table import DataError


def complete(
    columns: Columns, rows: Indices, target: int, way: str, names: list[str], notes: list[Finding]
) -> tuple[Columns, Indices]:
    """Keep or fill in missing features if asked to, and drop the rows that still have a gap."""
    gaps = {j: gap for j, column in columns.items() if (gap := np.isnan(column.values)).any()}
    if way == "fill" and (fillable := [j for j in gaps if j != target and not gaps[j].all()]):
        count = sum(int(gaps[j].sum()) for j in fillable)
        for j in fillable:
            filled = np.where(gaps.pop(j), columns[j].typical, columns[j].values)
            columns = columns | {j: Column(filled, columns[j].levels)}
        notes.append(
            Finding(
                "filled",
                "Missing values filled with the column's mean or commonest category: {count:,}, "
                "in {columns}.",
                count=count,
                columns=[names[j] for j in fillable],
            )
        )
    if not (needed := [j for j in gaps if way != "keep" or j == target]):
        return columns, rows
    kept = ~np.any([gaps[j] for j in needed], axis=0)
    facts: dict[str, object] = {"total": len(rows), "columns": [names[j] for j in needed]}
    if not kept.any():
        raise DataError(
            "too_few_rows", "All {total:,} rows lack a value in one of {columns}.", **facts
        )
    count = int((~kept).sum())
    facts["fillable"] = int((~kept & ~gaps.get(target, np.zeros_like(kept))).sum())
    notes.append(
        Finding(
            "dropped",
            "Dropped {count:,} of {total:,} rows for a missing value in {columns}.",
            count=count,
            used=len(rows) - count,
            **facts,
        )
    )
    return {j: column.at(kept) for j, column in columns.items()}, rows[kept]
