"""Gaussian discriminant analysis."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import gda
from chalkfit.settings.pages import GDASettings
from chalkfit.ui import mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.fit_controls import axes_shown
from chalkfit.ui.page import Page

page = Page(GDASettings)
data = choose_data(page, axes_shown(page))
with st.sidebar:
    forms = {
        "shared": _("Shared"),
        "per_class": _("Per class"),
        "diagonal": _("Diagonal, per class"),
    }
    page.select("covariance", _("Covariance"), forms)
page.show(gda.scene, mathematics.GDA)
