"""The Code and Export tabs."""

from functools import partial

import streamlit as st

from chalkfit.controls.kinds import Control
from chalkfit.courses.built_in import question_of
from chalkfit.courses.handout import one_view
from chalkfit.export import tables
from chalkfit.export.experiment import Experiment, save
from chalkfit.export.script import DATA_FILE, data_table, script
from chalkfit.i18n import _, language
from chalkfit.i18n.formatting import comma_separated, short
from chalkfit.models.fitted import Fitted
from chalkfit.models.plain.program import NUMBERS_FILE, PlainProgram
from chalkfit.player.packed_result import PackedResult
from chalkfit.server.results import local_fit
from chalkfit.ui.session.state import Session
from chalkfit.ui.shell import text
from chalkfit.ui.shell.download import download, download_table
from chalkfit.ui.shell.page import Page

#: Of a longer list of columns, the middle is left out.
MOST_NAMES = 12


def show_code(page: Page, fit: Fitted) -> None:
    """Show the plain NumPy program if the fit has one, or else the script that uses the library."""
    text.note(fit.described)
    with local_fit(page.settings, page.session.own_upload):
        program = fit.plain_program()
    if program is None:
        text.note(
            _("No short NumPy program gives exactly this fit's numbers, so this uses the library.")
        )
        show_script(page.session, fit)
        return
    kinds = {"plain": _("Plain NumPy"), "library": _("With the library")}
    kind = st.segmented_control(
        _("Code"), kinds, format_func=kinds.__getitem__, default="plain", required=True,
        key=f"code-{language.get()}", label_visibility="collapsed",
    )  # fmt: skip
    if kind == "library":
        show_script(page.session, fit)
    else:
        show_plain_program(page.session, program)


def show_plain_program(session: Session, program: PlainProgram) -> None:
    """Show a plain program, with downloads of it and of its data."""
    with st.container(horizontal=True):
        download(session, _("The script"), "chalkfit_plain.py", program.code.encode, key="plain")
        download(session, _("Its data (CSV)"), NUMBERS_FILE, program.csv, key="plain")
    columns = _("The file holds only numbers. Its columns are {names}.")
    names = [f"“{short(name, 40)}”" for name in program.columns]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES - 3 : -2] = ["…"]
    text.note(columns.format(names=comma_separated(names)))
    st.code(program.code, "python")


def show_script(session: Session, fit: Fitted) -> None:
    """Show the script that uses the library, with downloads of it and of its data."""
    code = script(recipe := fit.recipe(), fit.data.classes)
    with st.container(horizontal=True):
        download(session, _("The script"), "chalkfit_fit.py", code.encode)
        download(
            session,
            _("Its data (CSV)"),
            DATA_FILE,
            lambda: tables.as_csv(data_table(recipe, fit.data.classes)),
        )
    st.code(code, "python")


def show_downloads(page: Page, shown: PackedResult) -> None:
    """Offer the experiment, the animation and the tables, and a question for the link."""
    (packed, result), session, address = shown, page.session, page.session.address
    fit, sheets = result.fit_at(address), result.sheets_at(address)
    experiment = Experiment(address, session.own_upload)
    recording = partial(one_view, packed, address, question_of(page.settings))
    with st.container(horizontal=True):
        download(
            session, _("Save the experiment"), "chalkfit-experiment.json", lambda: save(experiment)
        )
        download(
            session,
            _("This animation, as offline HTML"),
            "chalkfit.html",
            lambda: recording().encode(),
        )
    text.note(
        _(
            "Both files contain the plotted data. Open a saved experiment on the page Your data "
            "or Lessons."
        )
    )
    with st.container(horizontal=True):
        if fit.subject:
            download_table(
                session, _("Predictions (CSV)"), "predictions", lambda: tables.own_predictions(fit)
            )
            download_table(session, _("Weights (CSV)"), "weights", lambda: fit.weights().frame())
        if result.fitted.runs:
            download_table(
                session, _("Every step (CSV)"), "trace", lambda: tables.every_step(result.fitted)
            )
        if result.fitted.fold_of_rows is not None:
            download_table(
                session, _("The folds (CSV)"), "folds", lambda: tables.fold_table(result.fitted)
            )
        if sheets:
            download_table(
                session, _("The first table of results (CSV)"), "results", sheets[0].frame
            )
    pictures = _("To save a picture as PNG or SVG, point at it and use the buttons in its corner.")
    text.note(fit.described, pictures)
    ask = Control(
        "ask", _("A question for your class, shown above the pictures and kept in the link")
    )
    st.text_input(
        ask.label, page.settings.ask, max_chars=300, **page.widgets.bind(ask, page.settings.ask)
    )
