"""The Code and Export tabs: files to take away."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from chalkfit.controls.kinds import Control
from chalkfit.courses.built_in import question_of
from chalkfit.courses.handout import one_view
from chalkfit.export import tables
from chalkfit.export.experiment import Experiment, save
from chalkfit.export.script import DATA_FILE, data_table, script
from chalkfit.i18n import _, language, speaking
from chalkfit.models.fitted import Fitted
from chalkfit.player.serving import Served

from . import text
from .page import Page
from .session import upload


def show_code(fit: Fitted) -> None:
    """The script, and the data that it reads."""
    text.note(fit.described)
    code = script(recipe := fit.recipe(), fit.data.classes)
    with st.container(horizontal=True):
        download(_("The script"), "chalkfit_fit.py", code.encode)
        download(
            _("Its data (CSV)"),
            DATA_FILE,
            lambda: tables.as_csv(data_table(recipe, fit.data.classes)),
        )
    st.code(code, "python")


def show_downloads(page: Page, shown: Served) -> None:
    """The experiment, the animation, tables for a spreadsheet, and a question for the link."""
    (packed, result), address = shown, page.address
    fit, sheets = result.fit_at(address), result.sheets_at(address)
    experiment = Experiment(address, upload() if page.settings.is_upload else None)
    recording = partial(one_view, packed, address, question_of(page.settings))
    with st.container(horizontal=True):
        download(_("Save the experiment"), "chalkfit-experiment.json", lambda: save(experiment))
        download(
            _("This animation, as offline HTML"), "chalkfit.html", lambda: recording().encode()
        )
    text.note(
        _(
            "Both files contain the plotted data. Open a saved experiment on the Data or "
            "Lessons page."
        )
    )
    with st.container(horizontal=True):
        if fit.subject:
            download_table(
                _("Predictions (CSV)"), "predictions", lambda: tables.own_predictions(fit)
            )
            download_table(_("Weights (CSV)"), "weights", lambda: fit.weights().frame())
        if result.fitted.runs:
            download_table(_("Every step (CSV)"), "trace", lambda: tables.every_step(result.fitted))
        if sheets:
            download_table(_("The first table of results (CSV)"), "results", sheets[0].frame)
    pictures = _("To save a picture as PNG or SVG, point at it and use the buttons in its corner.")
    text.note(fit.described, pictures)
    ask = Control(
        "ask", _("A question for your class, shown above the pictures and kept in the link")
    )
    st.text_input(ask.label, max_chars=300, **page.widgets.bind(ask, page.settings.ask))


def download_table(label: str, name: str, build: Callable[[], pd.DataFrame]) -> None:
    """A table as CSV."""
    download(label, f"chalkfit-{name}.csv", lambda: tables.as_csv(build()))


def download(label: str, name: str, build: Callable[[], bytes]) -> None:
    """A file that is built only on a click. That happens outside the run, and so its language."""
    code = language.get()

    def content() -> bytes:
        with speaking(code):
            return build()

    st.download_button(label, content, name, on_click="ignore")
