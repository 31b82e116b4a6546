"""Naive Bayes, on tables and on text."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import naive_bayes
from chalkfit.settings.pages import BayesSettings
from chalkfit.ui import mathematics
from chalkfit.ui.bayes_controls import choose_case, choose_divisor
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.page import Page

VIEWS = {
    "product": _("The product"),
    "smoothing": _("Smoothing"),
    "copies": _("Copied features"),
    "text": _("Spam filter"),
}

page = Page(BayesSettings, VIEWS)
view = page.settings.view
data = choose_data(page, 0)
with st.sidebar:
    if view != "smoothing":
        page.slide("alpha", _("Smoothing α"), (0, 0.01, 0.1, 0.5, 1, 2, 5, 10))
    if view == "text":
        st.text_area(_("Type a message"), max_chars=1_000, **page.bind("message"))
        page.switch(
            "events", _("Model"), {"multinomial": _("Multinomial"), "bernoulli": _("Bernoulli")}
        )
    else:
        if view == "copies":
            names = dict(enumerate(data.names))
            page.select(
                "copied",
                _("Feature to copy"),
                names,
                value=min(page.settings.copied, len(names) - 1),
            )
        choose_case(page, data)
        if not all(feature.indicator for feature in data.features):
            choose_divisor(page)
page.show(naive_bayes.scene, mathematics.NAIVE_BAYES)
