"""Add columns that are computed from others. The user picks an operation and never types code."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Mask
from algorithms.findings import Finding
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
def derived_values(rule: Derived, parents: Sequence[Array]) -> Array:
    """Apply a rule to its parents' values. An undefined result, such as the log of 0, is NaN."""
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


def threshold_labels(rule: Derived) -> list[str]:
    """Return the labels of the two classes of the operation "above"."""
    return [f"{sign} {rule.other:.12g}" for sign in "≤>"]


def derived_column(rule: Derived, parents: Sequence[Array]) -> pd.Series:
    """Return a derived column as a table holds it, with labels for the operation "above"."""
    values = pd.Series(derived_values(rule, parents))
    if rule.operation == "above":
        return values.map(dict(enumerate(threshold_labels(rule)))).astype("str")
    return values


def numeric_columns(source: Source) -> list[int]:
    """Return the indices of the columns from which others can be derived."""
    own = source.types[: len(source.types) - len(source.derived)]
    return [j for j, kind in enumerate(own) if kind.type == "number"]


def with_derived(source: Source, rules: tuple[Derived, ...]) -> Source:
    """Return the source with one more column for each rule, from the cache if it is there."""
    if not rules:
        return source
    if not {j for rule in rules for j in rule.parents} <= set(numeric_columns(source)):
        raise DataError("unknown_column", "A derived column needs numbers that this table lacks.")
    return source.cache.get(
        (source, rules, language.get()), lambda: add_derived_columns(source, rules)
    )


def add_derived_columns(source: Source, rules: tuple[Derived, ...]) -> Source:
    """Compute the derived columns, and return the source with them after its own."""
    table, known = source.table, column_names(source)
    frame, types, notes = table.frame.copy(deep=False), dict(table.types), [*table.notes]
    names = [
        NAMES[r.operation].format(*(known[j] for j in r.parents), value=r.other) for r in rules
    ]
    for rule, name in zip(rules, unique_names([*known, *names], [])[len(known) :], strict=True):
        parents = [source.columns[j].to_numpy() for j in rule.parents]
        frame[name] = derived_column(rule, parents).array
        if rule.operation == "above":
            types[name] = ColumnType("category", levels=threshold_labels(rule))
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


def undefined_rows(source: Source, j: int) -> Mask:
    """Return the rows in which derived column j has no value although its parents have one."""
    if j not in source.derived:
        return np.zeros(len(source.table.rows), bool)
    parents = [source.columns[p].to_numpy() for p in source.derived[j].parents]
    return source.columns[j].isna().to_numpy() & ~np.isnan(sum(parents))
