"""Generalized linear models."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import glm
from chalkfit.settings.pages import GLMSettings
from chalkfit.ui import fit_controls, mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.page import Page

VIEWS = {"family": _("The family"), "fit": _("Fit it"), "posterior": _("Poisson classes")}

page = Page(GLMSettings, VIEWS)
view = page.settings.view
data = choose_data(page, fit_controls.axes_shown(page)) if view == "fit" else None
with st.sidebar:
    if view == "posterior":
        page.place("rates", [_("Rate λ₀"), _("Rate λ₁")], page.settings.rates)
    else:
        fit_controls.choose_family(page, data)
    if data:
        fit_controls.choose_fit(page, data)
page.show(glm.scene, mathematics.GLM)
