"""The Predict tab: a typed case, and the rows of a second file."""

from typing import Any

import pandas as pd
import streamlit as st

from chalkfit.data.dataset import Dataset
from chalkfit.data.reading import workbook
from chalkfit.data.reading.dates import written
from chalkfit.data.second_file import SecondFile, read_second
from chalkfit.export import tables
from chalkfit.i18n import _, worded
from chalkfit.models.fitted import Fitted
from chalkfit.models.sheet import Sheet
from chalkfit.server.budget import BUDGET, to_read
from chalkfit.server.parcels import Parcel
from chalkfit.settings.base import Need, Settings

from . import text
from .downloads import download_table
from .file_box import file_box
from .keeping import not_loaded
from .session import upload

MOST_INPUTS = 40


def show_predictions(settings: Settings, fit: Fitted) -> None:
    """Both are kept while another tab is open."""
    text.note(fit.described)
    case = typed_case(settings, fit.data)
    title = _("predicted {target}").format(target=fit.data.target.name)
    text.sheet(frame_sheet(title, tables.predictions(fit, case).iloc[:, case.shape[1] :]))
    box = file_box("second", _("Or predict every row of a file with the same column names"))
    if parcel := box.parcel:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.section(parcel.name)
            st.button(_("Close"), "close-second", on_click=box.clear, args=(parcel,))
        if parcel.refusal:
            text.message(worded(not_loaded(parcel.name, parcel.refusal)))
        else:
            show_second(fit, second_file(parcel, settings, fit.data))


def typed_case(settings: Settings, data: Dataset) -> pd.DataFrame:
    """An input for each feature, which starts at a typical value."""
    case: dict[str, Any] = {}
    with st.container(horizontal=True):
        for j, (name, column) in enumerate(data.frame.items()):
            label, form, known = text.literal(name), data.forms[name], column.dropna()
            kept: dict[str, Any] = {
                "key": f"new-{settings.data}-{name}-{column.dtype}",
                "persist_state": "session",
            }
            if form.rule:
                for parent in form.parents:
                    if parent.name not in (*case, *data.frame):
                        kept["key"] = f"new-{settings.data}-{parent.name}-parent"
                        case[parent.name] = number_box(parent.name, parent.typical, kept)
                continue
            is_date = form.type.type == "date"
            if j >= MOST_INPUTS or known.empty:
                case[name] = (
                    written(form.origin + column.iloc[0])
                    if is_date and len(known)
                    else column.iloc[0]
                )
            elif settings.need is Need.TEXT:
                case[name] = st.text_input(label, str(known.iloc[0])[:1_000], 1_000, **kept)
            elif is_date:
                case[name] = st.text_input(
                    label, written(form.origin + known.max()), width=170, **kept
                )
            elif column.dtype == float:
                case[name] = number_box(name, known.median(), kept)
            else:
                case[name] = st.selectbox(
                    label, column.cat.categories[:500].tolist(), width=170, **kept
                )
    if len(case) > MOST_INPUTS:
        text.note(_("The other columns keep the values of the first row."))
    return pd.DataFrame([case])


def number_box(name: str, typical: float, kept: dict[str, Any]) -> float:
    """An input that starts at about this value."""
    usual = float(f"{typical:.6g}")
    return st.number_input(text.literal(name), value=usual, format="%g", width=170, **kept)


def second_file(parcel: Parcel, settings: Settings, data: Dataset) -> SecondFile:
    """It is read once for each choice of sheet and columns."""
    state, sheet, file = st.session_state, None, upload()
    if state.get("second sheets", (None,))[0] != id(parcel):
        is_workbook = workbook.is_workbook(parcel.content)
        state["second sheets"] = (
            id(parcel),
            workbook.sheet_names(parcel.content) if is_workbook else [],
        )
    if len(sheets := state["second sheets"][1]) > 1:
        key = f"second-sheet-{hash(tuple(sheets))}"
        sheet = st.selectbox(
            _("Sheet"), sheets, None, key=key, placeholder=_("automatic"), width=260,
            persist_state="session",
        )  # fmt: skip
    if parcel.made[0] != (purpose := (settings.data, *data.forms, sheet)):
        first = file.reading if file and settings.is_upload else {}
        with BUDGET.room(to_read(parcel.content)):
            read = read_second(parcel.content, parcel.name, data, first, sheet)
        BUDGET.hold(parcel, len(parcel.content) + int(read.cells.memory_usage(deep=True).sum()))
        parcel.made = purpose, read
    return parcel.made[1]


def show_second(fit: Fitted, second: SecondFile) -> None:
    """What was assumed, the score if there is one, and the predictions."""
    answers = tables.predictions(fit, second.cells)
    lacking, total = int(answers[_("prediction")].isna().sum()), len(answers)
    said = _("{count:,} of {total:,} rows have no prediction. The last column says why.")
    text.note(
        *map(worded, second.notes[:8]), said.format(count=lacking, total=total) * bool(lacking)
    )
    download_table(_("Predictions (CSV)"), "new-predictions", lambda: answers)
    if score := tables.score_on(fit, second.cells):
        text.sheet(score)
    text.sheet(frame_sheet(_("Predictions"), answers))


def frame_sheet(title: str, frame: pd.DataFrame) -> Sheet:
    """The first rows of a frame."""
    head = frame.iloc[: text.MOST_ROWS + 1].astype(object)
    return Sheet(title, list(frame.columns), head.where(head.notna(), None).to_numpy().tolist())
