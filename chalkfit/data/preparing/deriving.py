"""Columns that are computed from others. They are chosen from a list, and never typed as code."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Mask
from algorithms.findings import Finding
from chalkfit.data.column import Column, Columns
from chalkfit.data.reading.structure.layout import unique_names
from chalkfit.data.source import Source
from chalkfit.data.table import ColumnType, DataError
from chalkfit.i18n import language
from chalkfit.settings.kinds import Derived

from .selection import column_names

NAMES = {
    "log": "log({0})", "square": "({0})²", "product": "{0} × {1}", "ratio": "{0} / {1}",
    "above": "{0} > {value:.12g}",
}  # fmt: skip


@np.errstate(all="ignore")
def computed(rule: Derived, parents: Sequence[Array]) -> Array:
    """NaN where it has no value, as for the log of 0. Above is 1, and not above is 0."""
    a, b = parents[0], parents[-1]
    match rule.operation:
        case "log":
            values = np.log(a)
        case "ratio":
            values = a / b
        case "above":
            values = np.where(np.isnan(a), np.nan, a > rule.other)
        case _:
            values = a * b
    return np.where(np.isfinite(values), values, np.nan)


def sides(rule: Derived) -> list[str]:
    """The two classes of "above"."""
    return [f"{sign} {rule.other:.12g}" for sign in "≤>"]


def cells(rule: Derived, parents: Sequence[Array]) -> pd.Series:
    """As a table holds them."""
    values = pd.Series(computed(rule, parents))
    return (
        values.map(dict(enumerate(sides(rule)))).astype("str")
        if rule.operation == "above"
        else values
    )


def numbers_in(source: Source) -> list[int]:
    """The columns that others can be derived from."""
    own = source.types[: len(source.types) - len(source.derived)]
    return [j for j, kind in enumerate(own) if kind.type == "number"]


def with_derived(source: Source, rules: tuple[Derived, ...]) -> Source:
    """The table, with a column for each rule after its own."""
    if not rules:
        return source
    if not {j for rule in rules for j in rule.parents} <= set(numbers_in(source)):
        raise DataError("unknown_column", "A derived column needs numbers that this table lacks.")
    return source.memo.get((source, rules, language.get()), lambda: extended(source, rules))


def extended(source: Source, rules: tuple[Derived, ...]) -> Source:
    """The work of `with_derived`."""
    table, known = source.table, column_names(source)
    frame, types, notes = table.frame.copy(deep=False), dict(table.types), [*table.notes]
    names = [
        NAMES[r.operation].format(*(known[j] for j in r.parents), value=r.other) for r in rules
    ]
    for rule, name in zip(rules, unique_names([*known, *names], [])[len(known) :], strict=True):
        parents = [source.columns[j].to_numpy() for j in rule.parents]
        frame[name] = cells(rule, parents).array
        if rule.operation == "above":
            types[name] = ColumnType("category", levels=sides(rule))
        if count := int((frame[name].isna() & ~np.isnan(sum(parents))).sum()):
            notes.append(
                Finding(
                    "undefined",
                    "{column} is missing in {count:,} rows: a log needs a positive number, and a "
                    "ratio a divisor that is not 0.",
                    column=[name], count=count,
                )
            )  # fmt: skip
    longer = replace(table, frame=frame, types=types, notes=notes)
    derived = dict(enumerate(rules, start=len(known)))
    return replace(source, table=longer, derived=derived, sorted_columns={})


def undefined(source: Source, places: Sequence[int]) -> dict[int, Mask]:
    """For each derived one of these columns, the rows where its formula has no value."""
    return {
        j: source.columns[j].isna().to_numpy()
        & ~np.isnan(sum(source.columns[p].to_numpy() for p in source.derived[j].parents))
        for j in places
        if j in source.derived
    }


def following(source: Source, columns: Columns, changed: Mask) -> Columns:
    """In edited rows, a derived number follows the columns that it comes from, if they are used."""
    for j, rule in source.derived.items():
        parents = [
            columns[p].values for p in rule.parents if p in columns and not columns[p].levels
        ]
        if j in columns and not columns[j].levels and len(parents) == len(rule.parents):
            new = computed(rule, parents)
            columns = columns | {
                j: Column(np.where(changed & ~np.isnan(new), new, columns[j].values))
            }
    return columns
