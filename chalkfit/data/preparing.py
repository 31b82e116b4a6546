"""From a table and the user's choices to a dataset. Nothing is dropped or filled in silence."""

import numpy as np
import pandas as pd

from algorithms.arrays import Array
from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.i18n import _, language
from chalkfit.settings.base import DataSettings, Need, Settings

from .dataset import Dataset, Feature
from .editing import edited, typical
from .memo import Shelf
from .source import Source, can_be_classes, looks_like_classes
from .table import DataError

#: Beyond these sizes, squares and their sums leave the range of floating point.
LARGEST, SMALLEST = 1e30, 1e-30


def shown(source: Source, value: object) -> str:
    """A column's name or a category, as the user reads it."""
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    return _(text) if source.built_in else text


def column_names(source: Source) -> list[str]:
    """The table's columns, as the user reads them."""
    return [shown(source, name) for name in source.table.frame]


def levels(source: Source, j: int) -> list[str]:
    """A column's categories in sorted order, as the user reads them."""
    return [
        shown(source, value) for value in sorted(source.table.frame.iloc[:, j].dropna().unique())
    ]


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
    frame = source.table.frame.iloc[:, [*features, target]]
    frame = frame.set_axis([*features, target], axis=1).set_axis(source.table.rows)

    has_classes = wants_classes(frame[target], names[target], need, target in settings.categorical)
    for j in frame:
        if has_classes if j == target else frame[j].dtype != float or j in settings.categorical:
            frame[j] = frame[j].astype("category")
        elif not (size := frame[j].abs().max()) < LARGEST or 0 < size < SMALLEST:
            raise DataError(
                "unusable_numbers",
                "{column} is empty, or its numbers are too large or too small to compute with. "
                "Leave it out or change its units.",
                column=[names[j]],
            )

    styles = tuple(range(len(frame[target].cat.categories))) if has_classes else ()
    if need is Need.TWO_CLASSES:
        styles = chosen_pair(source, settings, len(styles))
    frame = complete(frame, target, "keep" if raw else settings.missing, names, notes)
    before = of_classes(frame, target, styles)
    frame = of_classes(edited(frame, settings.edits, int(source.table.rows[-1])), target, styles)

    y, classes = frame[target].to_numpy(), tuple[str, ...]()
    if has_classes:
        codes, labels = frame[target].cat.codes.to_numpy(), levels(source, target)
        styles = tuple(k for k in styles if k in codes)
        classes = tuple(labels[k] for k in styles)
        y = pd.Index(styles).get_indexer(codes).astype(float)
        check_classes(classes, names[target], need)
    if len(frame) < 2:
        raise DataError("too_few_rows", "Fewer than two rows are left, which is too few for a fit.")

    if raw:
        X: Array = np.empty((len(frame), 0))
        encoded = tuple(
            Feature(names[j], j, frame[j].dtype != float, 0, 1, names[j]) for j in features
        )
    else:
        X, encoded = encode(source, frame, before, features, dict(settings.bases), notes)
    span = (0, 1) if has_classes else (before[target].min(), before[target].max())
    plain = {names[j]: readable(source, frame[j]) for j in features}
    return Dataset(
        X, encoded, y, Feature(names[target], target, has_classes, *span), classes, styles,
        frame.index.to_numpy(), pd.DataFrame(plain, copy=False), notes, source.friendly_units,
        Shelf(source.memo), source.table.options.get("decimal", "."),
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


def of_classes(frame: pd.DataFrame, target: int, styles: tuple[int, ...]) -> pd.DataFrame:
    """The rows of the classes in use."""
    return frame[frame[target].cat.codes.isin(styles)] if styles else frame


def complete(
    frame: pd.DataFrame, target: int, way: str, names: list[str], notes: list[Finding]
) -> pd.DataFrame:
    """Keep or fill in missing features if asked to, and drop the rows that still have a gap."""
    gaps = frame.isna().sum()
    if not gaps.any():
        return frame
    if way == "fill" and (
        fillable := [j for j in frame if j != target and 0 < gaps[j] < len(frame)]
    ):
        frame = frame.fillna({j: typical(frame[j]) for j in fillable})
        notes.append(
            Finding(
                "filled",
                "Missing values filled with the column's mean or commonest category: {count:,}, "
                "in {columns}.",
                count=int(gaps[fillable].sum()),
                columns=[names[j] for j in fillable],
            )
        )
    needed = [target] if way == "keep" else list(frame)
    kept = frame.dropna(subset=needed)
    facts = {"total": len(frame), "columns": [names[j] for j in needed if frame[j].hasnans]}
    if kept.empty:
        raise DataError(
            "too_few_rows", "All {total:,} rows lack a value in one of {columns}.", **facts
        )
    if len(kept) < len(frame):
        notes.append(
            Finding(
                "dropped",
                "Dropped {count:,} of {total:,} rows for a missing value in {columns}.",
                count=len(frame) - len(kept),
                **facts,
            )
        )
    return kept


def encode(
    source: Source,
    frame: pd.DataFrame,
    before: pd.DataFrame,
    features: tuple[int, ...],
    bases: dict[int, int],
    notes: list[Finding],
) -> tuple[Array, tuple[Feature, ...]]:
    """Numbers as they are, and for a category one 0/1 column per level except the base."""
    names = column_names(source)
    present = {j: np.unique(frame[j].cat.codes) for j in features if frame[j].dtype != float}
    width = len(features) + sum(len(codes) - 2 for codes in present.values())
    if width > limits.FEATURES or width * len(frame) > 2 * limits.CELLS:
        raise DataError(
            "limit",
            "Encoding gives {width:,} features for {rows:,} rows; the limit is {limit} features "
            "and {cells:,} values. Leave out some columns, first those with many categories.",
            width=width, rows=len(frame), limit=limits.FEATURES, cells=2 * limits.CELLS,
        )  # fmt: skip
    columns, encoded = [], []
    for j in features:
        if j not in present:
            usual = before[j] if len(before) else frame[j]
            columns.append(frame[j].to_numpy())
            encoded.append(Feature(names[j], j, False, usual.min(), usual.max(), names[j]))
            continue
        labels = levels(source, j)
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
            columns.append(frame[j].cat.codes.to_numpy() == code)
            encoded.append(
                Feature(f"{names[j]} = {labels[code]}", j, True, 0, 1, names[j], labels[code])
            )
    if not columns:
        raise DataError("no_features", "The chosen features have one value each. Choose another.")
    return np.array(columns, dtype=float).T, tuple(encoded)


def readable(source: Source, column: pd.Series) -> pd.Series:
    """A column with its categories as the user reads them."""
    if column.dtype == float:
        return column
    return column.cat.remove_unused_categories().map(
        lambda value: shown(source, value), na_action="ignore"
    )


def prepared(source: Source, settings: Settings) -> Dataset:
    """The table as these settings need it, from the source's memo if it is there."""
    selection, need = settings.selection, settings.need
    return source.memo.get(
        (selection, need, language.get()), lambda: prepare(source, selection, need)
    )
