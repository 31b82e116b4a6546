"""The Code and Export tabs: files to take away."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st

from chalkfit.data.dataset import Dataset
from chalkfit.export import script, statistics, tables
from chalkfit.export.experiment import Experiment, save
from chalkfit.export.models import Trained
from chalkfit.export.offline import offline_page
from chalkfit.export.recipes import recipe_for
from chalkfit.i18n import _, language, speaking

from . import shell, store, text

if TYPE_CHECKING:
    from .page import Page


def show_code(page: "Page[Any]", data: Dataset, trained: Trained) -> None:
    """The script, and the data that it reads."""
    recipe = recipe_for(data, page.settings, trained)
    with st.container(horizontal=True):
        download(_("The script"), "chalkfit_fit.py", lambda: recipe.script.encode())
        download(_("Its data (CSV)"), script.DATA_FILE, lambda: tables.as_csv(recipe.table))
    st.code(recipe.script, "python")


def show_downloads(page: "Page[Any]", shown: store.Shown) -> None:
    """The experiment, the animation, tables for a spreadsheet, and a question for the link."""
    scene, title = shown.scene, _(shell.PAGES[page.kind.page].question)
    experiment = Experiment(page.settings, store.upload() if page.settings.is_upload else None)
    with st.container(horizontal=True):
        download(_("Save the experiment"), "chalkfit-experiment.json", lambda: save(experiment))
        download(
            _("This animation, as offline HTML"),
            "chalkfit.html",
            lambda: offline_page(shown.packed, title),
        )
    text.note(
        _(
            "Both files contain the plotted data. Open a saved experiment on the Data or Lessons "
            "page."
        )
    )
    with st.container(horizontal=True):
        if page.settings.uses_data:
            data, trained = store.trained(page.settings)
            download(
                _("Predictions (CSV)"),
                "chalkfit-predictions.csv",
                lambda: tables.as_csv(tables.own_predictions(data, trained)),
            )
            download(
                _("Weights (CSV)"),
                "chalkfit-weights.csv",
                lambda: tables.as_csv(tables.sheet_frame(statistics.weights_table(trained))),
            )
            if trained.run:
                download(
                    _("Every step (CSV)"),
                    "chalkfit-trace.csv",
                    lambda: tables.as_csv(tables.trace_frame(trained)),
                )
        download(
            _("The first table of results (CSV)"),
            "chalkfit-results.csv",
            lambda: tables.as_csv(tables.sheet_frame(scene.sheets[0])),
        )
    text.note(_("To save a picture as PNG or SVG, point at it and use the buttons in its corner."))
    st.text_input(
        _("A question for your class, shown above the pictures and kept in the link"),
        max_chars=300,
        **page.bind("ask"),
    )


def download(label: str, name: str, build: Callable[[], bytes]) -> None:
    """A file that is built only on a click. That happens outside the run, and so its language."""
    code = language.get()

    def content() -> bytes:
        with speaking(code):
            return build()

    st.download_button(label, content, name, on_click="ignore")
