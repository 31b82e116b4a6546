"""From a table and the user's choices to a dataset. Nothing is dropped or filled in silence."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.findings import Finding
from chalkfit.data.column import Column
from chalkfit.data.dataset import Dataset, Feature, Form, Parent
from chalkfit.data.memo import Shelf
from chalkfit.data.reading.column_notes import QUESTIONS
from chalkfit.data.source import Source, notes_on
from chalkfit.data.table import DataError
from chalkfit.i18n import language
from chalkfit.i18n.formatting import told_apart
from chalkfit.settings.data import DataSettings, Need
from chalkfit.settings.page import Settings

from .deriving import following, undefined
from .editing import edited
from .encoding import encode
from .gaps import complete
from .selection import chosen_columns, column_names, levels
from .targets import check_classes, of_classes, other_classes, two_of, wants_classes

#: Beyond these sizes, squares and their sums leave the range of floating point.
LARGEST, SMALLEST = 1e30, 1e-30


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


def prepare(source: Source, settings: DataSettings, need: Need) -> Dataset:
    """Choose columns and classes, deal with missing values, apply edits, and encode."""
    guess = source.guess if settings.target is None else None
    try:
        data = dataset(source, settings, need)
    except DataError as error:
        if guess and error.kind == "wrong_task" and error.finding.fields:  # about the target
            raise DataError(
                error.kind, "{reason} {guess}", reason=error.finding, guess=guess
            ) from error
        raise
    return replace(data, notes=[*data.notes, guess]) if guess else data


def require_answers(source: Source, used: tuple[int, ...]) -> None:
    """Ask the reader's first question about the rows, or about these columns."""
    for note in notes_on(source, used) if source.waits_for_answers else ():
        if note.kind in QUESTIONS:
            raise DataError("question", "{question}", question=note)


def require_features(source: Source, features: tuple[int, ...], need: Need) -> None:
    """Say why there are none."""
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


def dataset(source: Source, settings: DataSettings, need: Need) -> Dataset:
    """The work of `prepare`."""
    target, features = chosen_columns(source, settings, need)
    require_answers(source, (target, *features))
    require_features(source, features, need)
    raw = need in (Need.TABLE, Need.TEXT)
    names, notes = column_names(source), list[Finding]()
    has_classes = wants_classes(source, target, need, target in settings.categorical)
    columns = {
        j: column_of(source, j, source.columns[j].dtype != float or j in settings.categorical)
        for j in features
    }
    columns[target] = column_of(source, target, has_classes)
    way, styles = (
        "keep" if raw else settings.missing,
        tuple(range(len(columns[target].levels or ()))),
    )
    forms = {
        names[j]: form_of(source, j, c, way == "fill" and j != target) for j, c in columns.items()
    }
    if need is Need.TWO_CLASSES:
        columns[target], styles = two_of(source, settings, columns[target])
    labels = columns[target].levels or ()
    if len(labels) > len(known := forms[names[target]].labels or {}):  # the rest is one class
        kept = labels[styles[1]]
        known |= {value: kept if label == kept else labels[-1] for value, label in known.items()}

    filled = {names[j]: gaps_in(source, settings, j, columns[j]) for j in features if way == "fill"}
    whole = complete(
        columns, source.table.rows, target, way, names, notes, undefined(source, features)
    )
    before, used = of_classes(*whole, target, styles)
    if len(used) < len(whole[1]):
        notes.append(other_classes([labels[k] for k in styles], len(used), len(whole[1])))
    columns, rows = of_classes(
        *edited(*whole, settings.edits, int(source.table.rows[-1])), target, styles
    )
    if settings.edits and source.derived:
        touched = np.isin(rows, [edit.row for edit in settings.edits]) | (
            rows > source.table.rows[-1]
        )
        columns = following(source, columns, touched)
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
    encoded = tuple(
        replace(f, name=name, unit=source.unit(f.source) * (not f.indicator))
        for f, name in zip(encoded, told_apart([f.name for f in encoded]), strict=True)
    )
    low, high = (
        (0, 1) if has_classes else (before[target].values.min(), before[target].values.max())
    )
    goal = Feature(names[target], target, has_classes, low, high, unit=source.unit(target))
    return Dataset(
        X, encoded, y, goal,
        tuple(told_apart([labels[k] for k in styles])), styles, rows,
        {names[j]: columns[j] for j in features},
        notes, source.friendly_units, Shelf(source.memo), forms,
        filled={name: gaps for name, gaps in filled.items() if len(gaps)},
        identifiers=source.identifiers,
        unedited=(used, before[target].values) if settings.edits else None,
    )  # fmt: skip


def form_of(source: Source, j: int, column: Column, fills: bool) -> Form:
    """What a second file needs to know of a column."""
    labels, typical = None, column.typical if fills else np.nan
    fill: float | str | None = None if np.isnan(typical) else typical
    if column.levels is not None:
        labels = dict(zip(source.categories(j)[1], column.levels, strict=True))
        fill = None if fill is None else column.levels[int(fill)]
    rule = source.derived.get(j)
    names = column_names(source) if rule else []
    parents = [(p, Column(source.columns[p].to_numpy())) for p in (rule.parents if rule else ())]
    span = (np.fmin.reduce(column.values), np.fmax.reduce(column.values))
    return Form(
        source.table.frame.columns[j], source.types[j], source.origin(j), span, labels, fill, rule,
        tuple(Parent(names[p], form_of(source, p, c, False), c.typical) for p, c in parents),
    )  # fmt: skip


def gaps_in(source: Source, settings: DataSettings, j: int, column: Column) -> Indices:
    """The rows that lack a value in this column, and have not been given one by hand."""
    given = [edit.row for edit in settings.edits if j in dict(edit.cells)]
    return np.setdiff1d(source.table.rows[np.isnan(column.values)], given)


def prepared(source: Source, settings: Settings) -> Dataset:
    """The table as these settings need it, from the source's memo if it is there."""
    selection, need = settings.data, settings.need
    return source.memo.get(
        (selection, need, language.get()), lambda: prepare(source, selection, need)
    )
