"""The controls that choose or type the case to classify."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from algorithms.generative.naive_bayes import Categorical
from chalkfit.controls.data import data_controls
from chalkfit.controls.kinds import Context, Control, Group, Item, NumberBox, Select, declared
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import N_, _
from chalkfit.models.naive_bayes import FittedNaiveBayes
from chalkfit.settings.declaring import Changes

from .case import UNSEEN, Case

#: In the list of a column's categories, this stands for a missing value.
MISSING = -2

MOST_FIELDS = 40


def case_of(now: Context) -> Case:
    """Return the current case. A model is fitted, as the controls need its categories."""
    return Case(FittedNaiveBayes(now.data, 1, now.settings.ddof), now.settings)


def row_box(now: Context) -> Iterator[Control]:
    """Yield the control that chooses a row of the data."""
    data = now.data
    yield NumberBox(
        "row", _("Row to classify"), 0, 10**8, value=int(data.rows[case_of(now).position]),
        to=lambda row: {"row": nearest_row(data, row, now.settings.row), "case": ()},
        help=_("Rows are numbered as in the file, where a header is row 1."),
    )  # fmt: skip


def nearest_row(data: Dataset, row: int, before: int) -> int:
    """Return the nearest row in use, in the direction in which the user stepped from `before`."""
    i = data.rows.searchsorted(row, "right") - 1 if row < before else data.rows.searchsorted(row)
    return int(data.rows[min(max(int(i), 0), len(data.rows) - 1)])


def typed_values(now: Context) -> Iterator[Control]:
    """Yield a control for each column of the case. An empty number box means a missing value."""
    case = case_of(now)

    def to(j: int, missing: int | None, new: float | None) -> Changes:
        others = tuple(entry for entry in now.settings.case if entry[0] != j)
        return {"case": (*others, (float(j),) if new == missing else (float(j), new))}

    for j, (name, value) in enumerate(zip(now.data.names[:MOST_FIELDS], case.values, strict=False)):
        if isinstance(estimate := case.fitted.factors[j], Categorical):
            options = dict(enumerate(estimate.levels[:200]))
            place = MISSING
            if not pd.isna(value):
                place = next((i for i in options if options[i] == value), UNSEEN)
            options |= {UNSEEN: _("(a new category)"), MISSING: _("(missing)")}
            yield Select(
                f"case{j}", name, options, value=place, to=partial(to, j, MISSING), verbatim=True
            )
        else:
            yield NumberBox(
                f"value{j}", name, -1e15, 1e15, _("(missing)"), verbatim=True,
                value=None if pd.isna(value) else value, to=partial(to, j, None),
            )  # fmt: skip


TABLE = data_controls(0)
CASE: tuple[Item, ...] = (
    row_box,
    Group(N_("Type a case"), [typed_values], on_demand=True),
    "smooth_prior",
    declared("ddof", when=lambda now: not all(f.indicator for f in now.data.features)),
)
