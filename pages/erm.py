"""Empirical risk minimization."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import erm
from chalkfit.settings.pages import ERMSettings
from chalkfit.ui import mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.fit_controls import axes_shown
from chalkfit.ui.page import Page

VIEWS = {"candidates": _("Hypotheses"), "losses": _("Three losses"), "resamples": _("True error")}

page = Page(ERMSettings, VIEWS)
data = choose_data(page, axes_shown(page))
with st.sidebar:
    if len(data.features) > 1:
        page.select(
            "picture", _("Hypotheses"), {"two": _("Lines"), "one": _("Thresholds on one feature")}
        )
    if page.settings.view == "resamples":
        page.whole("resample", _("Seed of the resamples"))
page.show(erm.scene, mathematics.ERM)
