"""The tabs under the player. Only the open one is computed."""

from collections.abc import Callable, Sequence

import pandas as pd
import streamlit as st

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data.reading.tables import read_cells
from chalkfit.drawing.errors import error_panel
from chalkfit.export import tables
from chalkfit.i18n import _, language, worded
from chalkfit.models.fitted import Fitted
from chalkfit.models.sheet import Sheet
from chalkfit.server.results import TURNS, Served
from chalkfit.settings.base import Need, Settings
from chalkfit.topics.catalog import Result

from . import text
from .downloads import download_table, show_code, show_downloads
from .figures import still
from .page import Page
from .progress import progress_bar


def tabs(page: Page, shown: Served) -> None:
    """All read the one fit that the frame shows. Without a model there is less to report."""
    result, fit = shown.result, shown.result.fit_at(page.address)
    parts: dict[str, Callable[[], object]] = {
        _("Results"): lambda: side_by_side(result.sheets_at(page.address)),
        _("Statistics"): lambda: show_statistics(fit),
        _("Predict"): lambda: show_predictions(page.settings, fit),
        _("The mathematics"): lambda: st.markdown("\n\n".join(map(_, page.topic.mathematics))),
        _("Code"): lambda: show_code(fit),
        _("Export"): lambda: show_downloads(page, shown),
    }
    if not fit.subject:
        del parts[_("Statistics")], parts[_("Predict")], parts[_("Code")]
    opened = st.tabs(list(parts), key=tabs_key(result), on_change="rerun")
    for tab, show in zip(opened, parts.values(), strict=True):
        if tab.open:
            with tab, progress_bar(page.status):
                try:
                    show()
                except Refusal as refusal:
                    text.message(worded(refusal.finding))


def tabs_key(result: Result) -> str:
    """The widget remembers its labels."""
    return f"tab-{bool(result.data.features)}-{language.get()}"


def follows_the_frame(result: Result) -> bool:
    """Whether the tabs depend on where the player stands."""
    exporting = st.session_state.get(tabs_key(result)) == _("Export")
    return exporting or callable(result.scene.sheets) or result.fitted.at(0) is not result.fitted


def side_by_side(sheets: Sequence[Sheet]) -> None:
    """Tables, as many to a line as fit."""
    with st.container(horizontal=True, gap="medium"):
        for sheet in sheets:
            with st.container(width="content"):
                text.sheet(sheet)


def show_statistics(fit: Fitted) -> None:
    """The weights' uncertainty, then metrics and errors on held-out rows."""
    text.note(fit.described)
    text.sheet(fit.weights())
    with TURNS.take():
        sheet, truth, predicted = fit.score
    left, right = st.columns(2)
    with left:
        text.sheet(sheet)
    with right:
        still(error_panel(fit.data, truth, predicted), "errors", 320)


def show_predictions(settings: Settings, fit: Fitted) -> None:
    """For a typed case, and for the rows of a second file."""
    text.note(fit.described)
    data = fit.data
    case = data.frame.iloc[:1].astype(
        {n: object for n, c in data.frame.items() if c.dtype != float}
    )
    with st.container(horizontal=True):
        for j, (name, column) in enumerate(data.frame.iloc[:, :40].items()):
            label, key = text.literal(name), f"new-{settings.data}-{data.features[0].source}-{name}"
            if settings.need is Need.TEXT:
                case.iloc[0, j] = st.text_input(
                    label, str(column.dropna().iloc[0])[:1_000], 1_000, key
                )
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
    title = _("predicted {target}").format(target=data.target.name)
    text.sheet(frame_sheet(title, tables.predictions(fit, case).iloc[:, case.shape[1] :]))
    file = st.file_uploader(
        _("Or predict every row of a file with the same column names"),
        max_upload_size=limits.UPLOAD_MB,
    )
    if file:
        cells, notes = read_cells(file.getvalue(), file.name)
        answers = tables.predictions(fit, cells)
        text.note(*map(worded, notes[:6]))
        download_table(_("Predictions (CSV)"), "new-predictions", lambda: answers)
        text.sheet(frame_sheet(_("Predictions"), answers))


def frame_sheet(title: str, frame: pd.DataFrame) -> Sheet:
    """The first rows of a frame."""
    head = frame.iloc[: text.MOST_ROWS + 1].astype(object)
    return Sheet(title, list(frame.columns), head.where(head.notna(), None).to_numpy().tolist())
