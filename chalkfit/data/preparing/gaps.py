"""Rows with a missing value are dropped or filled, and never in silence."""

import numpy as np

from algorithms.arrays import Indices, Mask
from algorithms.findings import Finding
from chalkfit.data.column import Column, Columns
from chalkfit.data.table import DataError


def complete(
    columns: Columns,
    rows: Indices,
    target: int,
    way: str,
    names: list[str],
    notes: list[Finding],
    undefined: dict[int, Mask],
) -> tuple[Columns, Indices]:
    """Keep or fill in missing features if asked to, and drop the rows that still have a gap.

    An `undefined` value, such as the log of a negative number, is not missing and is never filled.
    """
    gaps = {j: gap for j, column in columns.items() if (gap := np.isnan(column.values)).any()}
    never = np.zeros(len(rows), bool)
    holes = {j: gap & ~undefined.get(j, never) for j, gap in gaps.items() if j != target}
    if way == "fill" and (fillable := [j for j in holes if holes[j].any() and not gaps[j].all()]):
        count = sum(int(holes[j].sum()) for j in fillable)
        for j in fillable:
            filled = np.where(holes[j], columns[j].typical, columns[j].values)
            columns, gaps[j] = columns | {j: Column(filled, columns[j].levels)}, np.isnan(filled)
        gaps = {j: gap for j, gap in gaps.items() if gap.any()}
        notes.append(
            Finding(
                "filled",
                "Missing values filled with the training rows' mean or commonest category: "
                "{count:,}, in {columns}.",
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
    facts["fillable"] = int(
        (~kept & ~np.any([gaps.get(target, never), *undefined.values()], axis=0)).sum()
    )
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
