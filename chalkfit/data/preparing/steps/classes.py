"""The steps that choose the classes of the target and drop the rows of other classes."""

from dataclasses import replace

import numpy as np

from algorithms.findings import Finding
from chalkfit.data.column import Column
from chalkfit.data.preparing.selection import chosen_pair
from chalkfit.i18n import _
from chalkfit.settings.data import Need

from .preparation import Preparation


def choose_classes(data: Preparation) -> Preparation:
    """Choose all classes or, on a page that takes two, the negative and the positive class."""
    count = len(data.columns[data.target].levels or ())
    if data.need is not Need.TWO_CLASSES:
        return replace(data, classes=tuple(range(count)))
    negative, positive = chosen_pair(data.source, data.settings, count)
    if data.settings.rest and count > 2:
        return one_against_the_rest(data, positive)
    return replace(data, classes=(negative, positive))


def one_against_the_rest(data: Preparation, positive: int) -> Preparation:
    """Merge all classes but the positive one into a new negative class, which is the last level."""
    target, form = data.columns[data.target], data.forms[data.target]
    levels = target.levels or ()
    kept, rest = levels[positive], _("not {name}").format(name=levels[positive])
    is_other = (target.values != positive) & ~np.isnan(target.values)
    merged = Column(np.where(is_other, len(levels), target.values), [*levels, rest])
    labels = {cell: kept if label == kept else rest for cell, label in (form.labels or {}).items()}
    return replace(
        data,
        columns=data.columns | {data.target: merged},
        forms=data.forms | {data.target: form._replace(labels=labels)},
        classes=(len(levels), positive),
    )


def drop_other_classes(data: Preparation) -> Preparation:
    """Keep only the rows of the chosen classes. The note counts the rows before any edits."""
    levels = data.columns[data.target].levels or ()
    if len(data.classes) >= len(levels):
        return data
    kept = rows_of_chosen_classes(data)
    if data.unedited:
        kept = replace(kept, unedited=rows_of_chosen_classes(data.unedited))
    used, total = len((kept.unedited or kept).rows), len((data.unedited or data).rows)
    note = Finding(
        "other_classes",
        "{used:,} of {total:,} rows are used: only those of the two classes {classes}.",
        used=used, total=total, classes=[levels[k][:30] for k in data.classes],
    )  # fmt: skip
    return kept.with_note(note) if used < total else kept


def rows_of_chosen_classes(data: Preparation) -> Preparation:
    """Return the rows whose target is one of `data.classes`."""
    return data.with_rows(np.isin(data.columns[data.target].values, data.classes))
