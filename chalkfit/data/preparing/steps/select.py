"""The first step takes the target and the features out of the table."""

import numpy as np

from chalkfit.data.column import Column
from chalkfit.data.dataset import ColumnForm, Parent
from chalkfit.data.preparing.selection import (
    chosen_columns,
    chosen_roles,
    column_names,
    is_categorical,
    levels,
)
from chalkfit.data.reading.column_notes import QUESTIONS
from chalkfit.data.source import Source, notes_on
from chalkfit.data.table import HIDDEN, DataError
from chalkfit.i18n import N_
from chalkfit.settings.data import DataSettings, Need

from .preparation import Preparation
from .target_type import target_has_classes

#: Beyond these sizes, squares and their sums leave the range of floating point.
LARGEST, SMALLEST = 1e30, 1e-30


def select_columns(source: Source, settings: DataSettings, need: Need) -> Preparation:
    """Return all rows of the chosen columns, each as numbers or as categories."""
    target, features = chosen_columns(source, settings, need)
    require_answers(source, (target, *features))
    require_features(source, features, need)
    roles = chosen_roles(settings, target)
    require_not_hidden(source, (target, *features, *roles.values()))
    # With trials, the target counts successes until `split_trials` turns them into classes.
    wanted = Need.NUMBER if "trials" in roles else need
    has_classes = target_has_classes(source, target, wanted, target in settings.categorical)
    columns = {j: column_of(source, j, is_categorical(source, settings, j)) for j in features}
    columns[target] = column_of(source, target, has_classes)
    forms = {j: form_of(source, j, column) for j, column in columns.items()}
    columns |= {j: role_column(source, j, role, columns.get(j)) for role, j in roles.items()}
    names, rows = column_names(source), source.table.rows
    return Preparation(source, settings, need, names, target, features, columns, forms, rows, roles)


def role_column(source: Source, j: int, role: str, as_feature: Column | None) -> Column:
    """Return a column with a role. Only a group may be anything but numbers."""
    if role != "group" and source.columns[j].dtype != float:
        raise DataError(
            "wrong_role", "{column} holds text, but its role needs numbers.",
            column=[column_names(source)[j]],
        )  # fmt: skip
    return as_feature or column_of(source, j, role == "group")


def require_answers(source: Source, used: tuple[int, ...]) -> None:
    """Raise the reader's first open question about the rows or about these columns."""
    for note in notes_on(source, used) if source.waits_for_answers else ():
        if note.kind in QUESTIONS:
            raise DataError("question", "{question}", question=note)


def require_not_hidden(source: Source, used: tuple[int, ...]) -> None:
    """Refuse a column whose cells a students' copy lacks. A fit would silently ignore it."""
    if hidden := [column_names(source)[j] for j in used if [*source.types[j].levels] == [HIDDEN]]:
        raise DataError(
            "hidden_column", "The students' copy does not include {names}. Choose other columns.",
            names=hidden,
        )  # fmt: skip


def require_features(source: Source, features: tuple[int, ...], need: Need) -> None:
    """Raise a `DataError` with the reason if there is no feature."""
    if features:
        return
    if need is Need.TEXT:
        raise DataError(
            "wrong_task", "The spam filter needs a column of messages, and this data has none."
        )
    if source.texts:
        raise DataError(
            "only_text",
            "Choose a feature. For the messages in this data, use the spam filter on the Naive "
            "Bayes page.",
        )
    unsettled = [note for note in source.left_out if note.kind == "unsettled"]
    reason = unsettled[0] if unsettled else ""
    raise DataError("no_features", "Choose at least one feature. {reason}", reason=reason)


def column_of(source: Source, j: int, as_categories: bool) -> Column:
    """Return column j of the table. Refuse numbers that are too large or too small to use."""
    if as_categories:
        return Column(source.categories(j)[0], levels(source, j))
    values = source.columns[j].to_numpy()
    size = np.fmax.reduce(np.abs(values))
    if np.isnan(size):
        reason = N_("{column} is empty. Choose another column.")
    elif size >= LARGEST:
        reason = N_("The numbers of {column} are too large to compute with. Change its units.")
    elif 0 < size < SMALLEST:
        reason = N_("The numbers of {column} are too small to compute with. Change its units.")
    else:
        return Column(values)
    raise DataError("unusable_numbers", reason, column=[column_names(source)[j]])


def form_of(source: Source, j: int, column: Column) -> ColumnForm:
    """Return how column j was read, so that new cases can be read in the same way."""
    labels, parents = None, []
    if column.levels is not None:
        labels = dict(zip(source.categories(j)[1], column.levels, strict=True))
    rule = source.derived.get(j)
    for p in rule.parents if rule else ():
        parent = Column(source.columns[p].to_numpy())
        parents.append(Parent(column_names(source)[p], form_of(source, p, parent), parent.typical))
    name, kind = source.table.frame.columns[j], source.types[j]
    span = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    return ColumnForm(name, kind, source.origin(j), span, labels, rule=rule, parents=tuple(parents))
