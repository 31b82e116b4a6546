"""Optimizers side by side, and up close."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.optimizers.race import RUNNERS, solver_of
from chalkfit.scenes.optimizers.tangents import CURVES
from chalkfit.scenes.views import optimizers
from chalkfit.settings.pages import OptimizerSettings
from chalkfit.ui import fit_controls, mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.page import Page

VIEWS = {
    "race": _("Race"),
    "tangents": _("Newton's tangents"),
    "quadratic": _("Newton's bowls"),
    "stopping": _("When to stop"),
}

page = Page(OptimizerSettings, VIEWS)
s = page.settings
if s.view == "tangents":
    with st.sidebar:
        curves = {name: _(curve.title) for name, curve in CURVES.items()}
        page.select("curve", _("Function"), curves, to=lambda name: {"curve": name, "guess": ()})
        page.place("guess", [_("Starting θ")], [CURVES[s.curve].start])
else:
    data = choose_data(page, fit_controls.axes_shown(page))
    solvers = {"quadratic": {"newton"}, "stopping": {"gd"}}.get(
        s.view, set(map(solver_of, s.runners))
    )
    with st.sidebar:
        if s.view == "race":
            page.pills(
                "runners", _("Runners"), {name: _(RUNNERS[name][0]) for name in reversed(RUNNERS)}
            )
            page.switch("clock", _("Count by"), {"steps": _("steps"), "passes": _("passes")})
        if solvers != {"newton"}:
            fit_controls.choose_rate(page)
        if s.view == "stopping":
            page.slide("epsilon", "ε", [10.0**power for power in range(-8, 0)])
            page.toggle("ascent", _("Show it as ascent on ℓ"))
        fit_controls.choose_scaling(page, data)
        with fit_controls.choose_more(page, data, solvers):
            fit_controls.choose_penalty(page)
            fit_controls.choose_family(page, data)
page.show(optimizers.scene, mathematics.OPTIMIZERS)
