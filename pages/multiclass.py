"""Many classes from binary classifiers."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import multiclass
from chalkfit.settings.pages import MulticlassSettings
from chalkfit.ui import mathematics
from chalkfit.ui.data_controls import choose_data, choose_probe
from chalkfit.ui.page import Page

page = Page(MulticlassSettings)
data = choose_data(page)
with st.sidebar:
    decodings = {
        "hamming": _("Hamming distance"),
        "euclidean": _("Euclidean distance"),
        "loss": _("Loss of the margins"),
    }
    page.select("decoding", _("Decoding"), decodings)
    choose_probe(page, data)
page.show(multiclass.scene, mathematics.MULTICLASS)
