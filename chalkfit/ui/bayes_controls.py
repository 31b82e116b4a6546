"""Controls of the generative models: the variance's divisor, and a case to classify."""

from typing import Any

import pandas as pd
import streamlit as st

from algorithms.generative.naive_bayes import Categorical
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.counting.table_case import UNSEEN, TableCase

from . import text
from .page import Page

MISSING = -2
MOST_FIELDS = 40


def choose_divisor(page: Page[Any]) -> None:
    """Textbooks differ."""
    page.select(
        "ddof",
        _("Variances divide by"),
        {0: _("m, as in CS229"), 1: _("one fewer per class, as in Zhou")},
    )


def choose_case(page: Page[Any], data: Dataset) -> None:
    """Pick a row, and type over any of its values."""
    case = TableCase(data, page.settings)
    bound = page.bind(
        "row",
        int(data.rows[case.position]),
        lambda row: {"row": nearest_row(data, row, page.settings.row), "case": ()},
        page.settings.data,
    )
    st.number_input(
        _("Row to classify"),
        0,
        10**8,
        help=_("Rows are numbered as in the file, where a header is row 1."),
        **bound,
    )
    if not (typing := st.expander(_("Type a case"), key="typing", on_change="rerun")).open:
        return
    with typing:
        for j, (name, value) in enumerate(
            zip(data.frame.columns[:MOST_FIELDS], case.values, strict=False)
        ):
            type_value(page, j, text.literal(name), value, case.model.factors_[j])


def nearest_row(data: Dataset, row: int, before: int) -> int:
    """A row that is in use. Stepping up or down passes over those that are not."""
    i = data.rows.searchsorted(row, "right") - 1 if row < before else data.rows.searchsorted(row)
    return int(data.rows[min(max(int(i), 0), len(data.rows) - 1)])


def type_value(page: Page[Any], j: int, label: str, value: Any, estimate: Any) -> None:
    """One column of the case. An empty number is a missing one."""

    def to(new: float | None) -> dict[str, Any]:
        missing = new is None or (new == MISSING and isinstance(estimate, Categorical))
        others = tuple(entry for entry in page.settings.case if entry[0] != j)
        return {"case": (*others, (float(j),) if missing else (float(j), new))}

    if isinstance(estimate, Categorical):
        options = dict(enumerate(estimate.levels[:200])) | {
            UNSEEN: _("(a new category)"),
            MISSING: _("(missing)"),
        }
        now = (
            MISSING if pd.isna(value) else next((i for i in options if options[i] == value), UNSEEN)
        )
        page.select(f"case{j}", label, options, value=now, to=to)
    else:
        bound = page.bind(
            f"value{j}", None if pd.isna(value) else min(max(float(value), -1e15), 1e15), to
        )
        st.number_input(label, -1e15, 1e15, None, format="%g", placeholder=_("(missing)"), **bound)
