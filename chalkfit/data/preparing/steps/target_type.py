"""Decide whether the target holds classes or numbers, and whether a page can take it."""

from chalkfit import limits
from chalkfit.data.preparing.selection import column_names
from chalkfit.data.reading.column_notes import doubt_about
from chalkfit.data.source import Source, can_be_classes, looks_like_classes
from chalkfit.data.table import DataError
from chalkfit.settings.data import Need

#: Up to this many different values may be classes, as in 0, 1, 2 and "more".
MOST_CODES = 7


def target_has_classes(source: Source, j: int, need: Need, categorical: bool) -> bool:
    """Return whether the target is read as classes. Refuse one that the page cannot take."""
    column, name = source.columns[j], column_names(source)[j]
    doubt = doubt_about(source.table, name)
    if doubt and not categorical and column.nunique() > MOST_CODES:
        raise DataError("wrong_task", "The target cannot be used yet. {question}", question=doubt)
    if need is Need.ANY:
        need = Need.CLASSES if categorical or looks_like_classes(column) else Need.NUMBER
    if need is Need.NUMBER and column.dtype == float:
        return False
    distinct = column.nunique()
    if (
        need is Need.TWO_CLASSES
        and source.waits_for_answers  # Stored work must keep opening.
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
        can_be_classes(column) or (categorical and distinct <= limits.CLASSES)
    ):
        return True
    if doubt:
        raise DataError("wrong_task", "The target cannot be used yet. {question}", question=doubt)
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
        count=distinct,
    )
