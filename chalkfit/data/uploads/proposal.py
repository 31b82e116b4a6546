"""Propose a target and features for a newly read table."""

import re

import pandas as pd

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.reading.column_notes import doubt_about
from chalkfit.data.reading.values.ids import names_subjects
from chalkfit.data.source import Source
from chalkfit.data.table import DataError, Table
from chalkfit.i18n import N_

TARGET_NAME = re.compile(
    r"(?i)y|target|label|class|outcome|response|survived|species|diagnosis|admit|好瓜|标签|类别"
)

LEFT_OUT = {
    "ids": N_("Left out as row numbers or ids: {names}."),
    "constants": N_("Left out as constant: {names}."),
    "sparse": N_("Left out as mostly missing: {names}."),
    "names": N_("Left out as text with too many different values: {names}."),
    "subjects": N_("Left out as subject ids: {names}."),
    "unsettled": N_("Left out until it is clear how to read them: {names}."),
}


def propose(table: Table) -> Source:
    """Propose a column with a target's name, or else the last, and all other usable columns."""
    names, types = table.frame.columns.tolist(), [kind.type for kind in table.types.values()]
    reasons = [reason_to_leave_out(table, name, few_rows_count="number" in types) for name in names]
    left_out = [
        Finding(kind, sentence, names=found)
        for kind, sentence in LEFT_OUT.items()
        if (found := [name for name, reason in zip(names, reasons, strict=True) if reason == kind])
    ]
    # A typing error in the target must not make another column the target.
    possible = [j for j, reason in enumerate(reasons) if reason in (None, "unsettled")]
    targets = [j for j in possible if not is_date(table, names[j])]
    if len(names) < 2:
        raise DataError(
            "too_few_columns",
            "A model needs a target and a feature, but the file gives only {names}. "
            "If it has more columns, choose its separator.",
            names=[name[:60] for name in names],
        )
    has_messages = "text" in types and any(
        table.frame[names[j]].nunique() <= limits.CLASSES for j in targets
    )
    if not targets or (len(possible) < 2 and not has_messages):
        raise DataError(
            "too_few_columns",
            "It has nothing to fit: a model needs a target and a feature that vary. {reason}",
            reason=left_out[-1] if left_out else "",
        )
    named = [j for j in targets if TARGET_NAME.fullmatch(names[j])]
    target, usable = (named or targets)[-1], tuple(j for j in possible if not reasons[j])
    features = tuple(j for j in usable if j != target)
    guess = None if named else guessed_target_note(names, target, reasons[-1] == "names")
    return Source(table, target, features, left_out=left_out, usable=usable, guess=guess)


def is_date(table: Table, name: str) -> bool:
    """Return whether a column holds dates, even if the order of day and month is unclear."""
    doubt = doubt_about(table, name)
    return table.types[name].type == "date" or bool(doubt and doubt.kind == "ambiguous_date")


def guessed_target_note(names: list[str], target: int, passed_over: bool) -> Finding:
    """Return the note which says that the target is only a guess."""
    if passed_over:
        return Finding(
            "guessed_target",
            "The target {target} is a guess, as {last} has too many different values. Choose it "
            "on the page Your data.",
            target=[names[target][:40]],
            last=[names[-1][:40]],
        )
    return Finding(
        "guessed_target",
        "The target {target} is a guess. Choose it on the page Your data.",
        target=[names[target][:40]],
    )


def reason_to_leave_out(table: Table, name: str, few_rows_count: bool) -> str | None:
    """Return the key in `LEFT_OUT` if a column would mislead a model, and otherwise None.

    Among few rows, labels that never repeat may be classes; but not if the table is all words.
    """
    column, type = table.frame[name], table.types[name].type
    if type == "id":
        return "ids"
    distinct, present = count_distinct(column), column.count()
    if distinct < 2:
        return "constants"
    if type == "number" and names_subjects(name, column):
        return "subjects"
    if 2 * present < len(column):
        return "sparse"
    seldom = distinct > 0.8 * present and (distinct > 5 or not few_rows_count)
    if type == "text" or (type == "category" and (distinct > limits.CLASSES or seldom)):
        return "unsettled" if doubt_about(table, name) else "names"
    # A few levels such as 1, 2, 3 and "4+" are a category. More are numbers with a typing error.
    return "unsettled" if distinct > 6 and doubt_about(table, name) else None


def count_distinct(column: pd.Series) -> int:
    """Count a column's different values. For numbers, the count stops at 2."""
    return 1 + int(column.min() < column.max()) if column.dtype == float else column.nunique()
