"""Whether a page can take a target, and which of its classes it takes."""

import numpy as np

from algorithms.arrays import Indices
from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.column import Column, Columns
from chalkfit.data.reading.column_notes import doubt_about
from chalkfit.data.source import Source, can_be_classes, looks_like_classes
from chalkfit.data.table import DataError
from chalkfit.i18n import _
from chalkfit.settings.data import DataSettings, Need

from .selection import chosen_pair, column_names

#: So few numbers beside a word may well be classes, as in 0, 1, 2 and "more".
MOST_CODES = 7


def wants_classes(source: Source, j: int, need: Need, categorical: bool) -> bool:
    """Whether the target is to be read as classes. Refuse a target that the page cannot take."""
    column, name = source.columns[j], column_names(source)[j]
    doubt = doubt_about(source.table, name)
    if doubt and not categorical and column.nunique() > MOST_CODES:
        raise DataError("wrong_task", "The target cannot be used yet. {reason}", reason=doubt)
    if need is Need.ANY:
        need = Need.CLASSES if categorical or looks_like_classes(column) else Need.NUMBER
    if need is Need.NUMBER and column.dtype == float:
        return False
    distinct = column.nunique()
    if (
        need is Need.TWO_CLASSES
        and source.waits_for_answers  # stored work opens as it did
        and column.dtype == float
        and not categorical
        and can_be_classes(column)
        and distinct > max(MOST_CODES, column.count() / 3)
    ):
        raise DataError(
            "wrong_task",
            "This page predicts one of a few classes, but the target {target} is a count or a "
            "measurement: it has {count} different numbers in {rows} rows.",
            target=[name], count=distinct, rows=int(column.count()),
        )  # fmt: skip
    if need is not Need.NUMBER and (
        can_be_classes(column) or (categorical and column.nunique() <= limits.CLASSES)
    ):
        return True
    if doubt:
        raise DataError("wrong_task", "The target cannot be used yet. {reason}", reason=doubt)
    if need is Need.NUMBER:
        raise DataError(
            "wrong_task",
            "This page predicts a number, but the target {target} holds text.",
            target=[name],
        )
    if column.dtype == float and (column.dropna() % 1 != 0).any():
        raise DataError(
            "wrong_task",
            "This page predicts one of a few classes, but the target {target} is a measurement.",
            target=[name],
        )
    raise DataError(
        "wrong_task",
        "This page predicts one of at most {limit} classes, but the target {target} has "
        "{count:,} different values.",
        target=[name],
        limit=limits.CLASSES,
        count=column.nunique(),
    )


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


def two_of(
    source: Source, settings: DataSettings, target: Column
) -> tuple[Column, tuple[int, int]]:
    """The target, and its negative and positive class. The rest are one more class, the last."""
    labels = target.levels or ()
    negative, positive = chosen_pair(source, settings, len(labels))
    if not settings.rest or len(labels) < 3:
        return target, (negative, positive)
    others = (target.values != positive) & ~np.isnan(target.values)
    rest = _("not {name}").format(name=labels[positive])
    merged = Column(np.where(others, len(labels), target.values), [*labels, rest])
    return merged, (len(labels), positive)


def of_classes(
    columns: Columns, rows: Indices, target: int, styles: tuple[int, ...]
) -> tuple[Columns, Indices]:
    """The rows of the classes in use."""
    if len(styles) >= len(columns[target].levels or ()):
        return columns, rows
    used = np.isin(columns[target].values, styles)
    return {j: column.at(used) for j, column in columns.items()}, rows[used]


def other_classes(classes: list[str], used: int, total: int) -> Finding:
    """That some rows belong to neither of the two."""
    return Finding(
        "other_classes",
        "{used:,} of {total:,} rows are used: only those of the two classes {classes}.",
        used=used, total=total, classes=[name[:30] for name in classes],
    )  # fmt: skip
