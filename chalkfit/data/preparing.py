"""From a table and the user's choices to a dataset. Nothing is dropped or filled in silence."""

from typing import Any

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Indices
from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.i18n import _, language
from chalkfit.settings.base import DataSettings, Need, Settings

from .column import Column
from .dataset import Dataset, Feature
from .editing import edited
from .memo import Shelf
from .source import Source, can_be_classes, looks_like_classes
from .table import DataError

#: Beyond these sizes, squares and their sums leave the range of floating point.
LARGEST, SMALLEST = 1e30, 1e-30
#: By their places in the table.
Columns = dict[int, Column]


def shown(source: Source, value: object) -> str:
    """A column's name or a category, as the user reads it."""
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    return _(text) if source.built_in else text


def column_names(source: Source) -> list[str]:
    """The table's columns, as the user reads them."""
    return [shown(source, name) for name in source.table.frame.columns.tolist()]


def levels(source: Source, j: int) -> list[str]:
    """A column's categories in sorted order, as the user reads them."""
    return [shown(source, value) for value in source.categories(j)[1]]


def column_of(source: Source, j: int, as_categories: bool) -> Column:
    """A column of the table. Numbers that cannot be computed with are refused."""
    if as_categories:
        return Column(source.categories(j)[0], levels(source, j))
    values = source.columns[j].to_numpy()
    size = np.fmax.reduce(np.abs(values))
    if not size < LARGEST or 0 < size < SMALLEST:
        raise DataError(
            "unusable_numbers",
            "{column} is empty, or its numbers are too large or too small to compute with. "
            "Leave it out or change its units.",
            column=[column_names(source)[j]],
        )

    return Column(values)


def chosen_columns(
    source: Source, settings: DataSettings, need: Need = Need.ANY
) -> tuple[int, tuple[int, ...]]:
    """The target and the features."""
    target = source.target if settings.target is None else settings.target
    features = settings.features
    if features is None:
        features = source.features if source.built_in and need is not Need.TABLE else source.usable
    if need is Need.TEXT:
        features = (*(j for j in features if j in source.texts), *source.texts)[:1]
    width = source.table.frame.shape[1]
    if max((target, *features)) >= width:
        raise DataError(
            "unknown_column",
            "A column was asked for that this table of {width} lacks.",
            width=width,
        )
    return target, tuple(j for j in features if j != target)


def chosen_pair(source: Source, settings: DataSettings, n_classes: int) -> tuple[int, int]:
    """The negative and the positive class."""
    pair = settings.pair or source.pair
    return pair if max(pair) < n_classes else (0, 1)


def prepare(source: Source, settings: DataSettings, need: Need) -> Dataset:
    """Choose columns and classes, deal with missing values, apply edits, and encode."""
    target, features = chosen_columns(source, settings, need)
    if not features and need is Need.TEXT:
        raise DataError(
            "wrong_task", "The spam filter needs a column of messages, and this data has none."
        )
    if not features and source.texts:
        raise DataError(
            "only_text",
            "Choose a feature. For the messages in this data, use the spam filter on the Naive "
            "Bayes page.",
        )
    if not features:
        raise DataError("no_features", "Choose at least one feature.")
    raw = need in (Need.TABLE, Need.TEXT)
    names, notes = column_names(source), list[Finding]()
    has_classes = wants_classes(
        source.columns[target], names[target], need, target in settings.categorical
    )
    columns = {
        j: column_of(source, j, source.columns[j].dtype != float or j in settings.categorical)
        for j in features
    }
    columns[target] = column_of(source, target, has_classes)
    labels = columns[target].levels or ()
    styles = tuple(range(len(labels)))
    if need is Need.TWO_CLASSES:
        styles = chosen_pair(source, settings, len(styles))

    whole = complete(
        columns, source.table.rows, target, "keep" if raw else settings.missing, names, notes
    )
    before = of_classes(*whole, target, styles)[0]
    columns, rows = of_classes(
        *edited(*whole, settings.edits, int(source.table.rows[-1])), target, styles
    )
    y = columns[target].values
    if has_classes:
        styles = tuple(k for k in styles if k in y)
        places = np.zeros(len(labels))
        places[list(styles)] = np.arange(len(styles))
        y = places[y.astype(int)]
        check_classes(tuple(labels[k] for k in styles), names[target], need)
    if len(rows) < 2:
        raise DataError("too_few_rows", "Fewer than two rows are left, which is too few for a fit.")

    if raw:
        X: Array = np.empty((len(rows), 0))
        encoded = tuple(
            Feature(names[j], j, columns[j].levels is not None, 0, 1, names[j]) for j in features
        )
    else:
        X, encoded = encode(
            {j: columns[j] for j in features}, before, names, dict(settings.bases), notes
        )
    span = (0, 1) if has_classes else (before[target].values.min(), before[target].values.max())
    return Dataset(
        X, encoded, y, Feature(names[target], target, has_classes, *span),
        tuple(labels[k] for k in styles), styles, rows, {names[j]: columns[j] for j in features},
        notes, source.friendly_units, Shelf(source.memo), source.table.options.get("decimal", "."),
    )  # fmt: skip


def wants_classes(column: pd.Series, name: str, need: Need, categorical: bool) -> bool:
    """Whether the target is to be read as classes. Refuse a target that the page cannot take."""
    if need is Need.ANY:
        need = Need.CLASSES if categorical or looks_like_classes(column) else Need.NUMBER
    if need is Need.NUMBER:
        if column.dtype != float:
            raise DataError(
                "wrong_task",
                "This page predicts a number, but the target {target} holds text.",
                target=[name],
            )
        return False
    if not (can_be_classes(column) or (categorical and column.nunique() <= limits.CLASSES)):
        raise DataError(
            "wrong_task",
            "This page predicts one of a few classes (at most {limit}), but the target {target} "
            "is a measurement or has {count:,} different values.",
            target=[name],
            limit=limits.CLASSES,
            count=column.nunique(),
        )
    return True


def check_classes(classes: tuple[str, ...], name: str, need: Need) -> None:
    """Refuse too few classes."""
    least = 3 if need is Need.MANY_CLASSES else 2
    if len(classes) < least:
        raise DataError(
            "wrong_task",
            "This page needs rows of at least {least} classes, but {target} has {count}: "
            "{classes}.",
            least=least, target=[name], count=len(classes), classes=classes,
        )  # fmt: skip


def of_classes(
    columns: Columns, rows: Indices, target: int, styles: tuple[int, ...]
) -> tuple[Columns, Indices]:
    """The rows of the classes in use."""
    if len(styles) >= len(columns[target].levels or ()):
        return columns, rows
    used = np.isin(columns[target].values, styles)
    return {j: column.at(used) for j, column in columns.items()}, rows[used]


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
    facts = {"total": len(rows), "columns": [names[j] for j in needed]}
    if not kept.any():
        raise DataError(
            "too_few_rows", "All {total:,} rows lack a value in one of {columns}.", **facts
        )
    count = int((~kept).sum())
    notes.append(
        Finding(
            "dropped",
            "Dropped {count:,} of {total:,} rows for a missing value in {columns}.",
            count=count,
            **facts,
        )
    )
    return {j: column.at(kept) for j, column in columns.items()}, rows[kept]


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
    if width > limits.FEATURES or width * m > 2 * limits.CELLS:
        raise DataError(
            "limit",
            "Encoding gives {width:,} features for {rows:,} rows; the limit is {limit} features "
            "and {cells:,} values. Leave out some columns, first those with many categories.",
            width=width, rows=m, limit=limits.FEATURES, cells=2 * limits.CELLS,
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


def prepared(source: Source, settings: Settings) -> Dataset:
    """The table as these settings need it, from the source's memo if it is there."""
    selection, need = settings.selection, settings.need
    return source.memo.get(
        (selection, need, language.get()), lambda: prepare(source, selection, need)
    )
