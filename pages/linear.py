"""Linear regression."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import linear
from chalkfit.settings.pages import LinearSettings
from chalkfit.ui import fit_controls, mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.page import Page

VIEWS = fit_controls.shared_views() | {"likelihood": _("Likelihood")}

page = Page(LinearSettings, VIEWS)
view = page.settings.view
data = choose_data(page, 1 if view in ("hand", "likelihood") else fit_controls.axes_shown(page))
with st.sidebar:
    if view in fit_controls.shared_views():
        fit_controls.choose_for_view(page, data)
    else:
        page.select(
            "reading",
            _("Read it as"),
            {
                "likelihood": _("A likelihood: data fixed"),
                "probability": _("A probability: θ fixed"),
            },
        )
        page.slide(
            "sigma",
            _("Noise σ"),
            (None, 0.1, 0.3, 1, 3, 6, 12, 25, 50, 100),
            _("Auto is the maximum-likelihood estimate."),
        )
page.show(linear.scene, mathematics.LINEAR)
