"""Logistic regression."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import logistic
from chalkfit.settings.pages import LogisticSettings
from chalkfit.ui import fit_controls, mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.page import Page

VIEWS = fit_controls.shared_views() | {"threshold": _("Threshold")}

page = Page(LogisticSettings, VIEWS)
view = page.settings.view
data = choose_data(page, fit_controls.axes_shown(page))
with st.sidebar:
    if view in fit_controls.shared_views():
        fit_controls.choose_for_view(page, data)
    else:
        fit_controls.choose_penalty(page)
        fit_controls.choose_more(page, data, set())
    if view in ("descent", "threshold"):
        page.toggle("versus", _("Compare with least squares"))
page.show(logistic.scene, mathematics.LOGISTIC)
