"""The tabs under the player. Only the open one is computed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data import read_table
from chalkfit.data.dataset import Dataset
from chalkfit.export import statistics, tables
from chalkfit.export.models import Trained
from chalkfit.i18n import _, language, worded
from chalkfit.scenes.scene import Sheet
from chalkfit.settings.base import Need

from . import store, text
from .downloads import download, show_code, show_downloads
from .figures import still
from .progress import progress_bar

if TYPE_CHECKING:
    from .page import Page


def tabs(page: "Page[Any]", shown: store.Shown, mathematics: Sequence[str]) -> None:
    """A view without data has no model to report on."""
    parts: dict[str, Callable[[], object]] = {
        _("Results"): lambda: side_by_side(shown.scene.sheets)
    }
    if page.settings.uses_data:
        parts[_("Statistics")] = lambda: show_statistics(page, *store.trained(page.settings))
        parts[_("Predict")] = lambda: show_predictions(page, *store.trained(page.settings))
    parts[_("The mathematics")] = lambda: st.markdown("\n\n".join(map(_, mathematics)))
    if page.settings.uses_data:
        parts[_("Code")] = lambda: show_code(page, *store.trained(page.settings))
    parts[_("Export")] = lambda: show_downloads(page, shown)
    key = f"tab-{len(parts)}-{language.get()}"
    for tab, show in zip(
        st.tabs(list(parts), key=key, on_change="rerun"), parts.values(), strict=True
    ):
        if tab.open:
            with tab, progress_bar(page.status):
                try:
                    show()
                except Refusal as refusal:
                    text.message(worded(refusal.finding))


def side_by_side(sheets: Sequence[Sheet]) -> None:
    """Tables, as many to a line as fit."""
    with st.container(horizontal=True, gap="medium"):
        for sheet in sheets:
            with st.container(width="content"):
                text.sheet(sheet)


def show_statistics(page: "Page[Any]", data: Dataset, trained: Trained) -> None:
    """The weights' uncertainty, then metrics and errors on held-out rows."""
    text.sheet(statistics.weights_table(trained))
    s = page.settings
    sheet, panel = store.in_turn(
        data.memo, ("evaluation", s), lambda: statistics.evaluation(data, s)
    )
    left, right = st.columns(2)
    with left:
        text.sheet(sheet)
    with right:
        still(panel, "errors", 320)


def show_predictions(page: "Page[Any]", data: Dataset, trained: Trained) -> None:
    """For a typed case, and for the rows of a second file."""
    case = data.frame.iloc[:1].astype(
        {n: object for n, c in data.frame.items() if c.dtype != float}
    )
    with st.container(horizontal=True):
        for j, (name, column) in enumerate(data.frame.iloc[:, :40].items()):
            label, key = (
                text.literal(name),
                f"new-{page.settings.data}-{data.features[0].source}-{name}",
            )
            if page.settings.need is Need.TEXT:
                case.iloc[0, j] = st.text_input(label, max_chars=1_000, key=key)
            elif column.dtype == float:
                case.iloc[0, j] = st.number_input(
                    label, value=float(f"{column.median():.6g}"), format="%g", key=key, width=170
                )
            else:
                case.iloc[0, j] = st.selectbox(
                    label, column.dropna().unique().tolist()[:500], key=key, width=170
                )
    if data.frame.shape[1] > 40:
        text.note(_("The other columns keep the values of the first row."))
    answer = tables.predictions(data, trained, case).iloc[:, case.shape[1] :]
    text.sheet(frame_sheet(trained.name, answer))
    file = st.file_uploader(
        _("Or predict every row of a file with the same column names"),
        max_upload_size=limits.UPLOAD_MB,
    )
    if file:
        table = read_table(file.getvalue(), file.name)
        answers = tables.predictions(data, trained, table.frame)
        text.note(*map(worded, table.notes[:6]))
        download(
            _("Predictions (CSV)"), "chalkfit-new-predictions.csv", lambda: tables.as_csv(answers)
        )
        text.sheet(frame_sheet(_("Predictions"), answers))


def frame_sheet(title: str, frame: pd.DataFrame) -> Sheet:
    """The first rows of a frame."""
    head = frame.iloc[: text.MOST_ROWS + 1].astype(object)
    return Sheet(title, list(frame.columns), head.where(head.notna(), None).to_numpy().tolist())
