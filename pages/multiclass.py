"""Many classes from binary classifiers."""

import streamlit as st

from chalkfit.i18n import _
from chalkfit.scenes.views import multiclass
from chalkfit.settings.pages import MulticlassSettings
from chalkfit.ui import code_controls, mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.page import Page

VIEWS = {
    "encode": _("Encode"),
    "decode": _("Decode"),
    "break": _("Break it"),
    "design": _("Design"),
    "compare": _("Compare"),
}

page = Page(MulticlassSettings, VIEWS)
s = page.settings
if s.view in ("decode", "design"):
    with st.sidebar:
        page.toggle("paper", _("On paper, without data"))
data = choose_data(page) if s.uses_data else None
k = len(data.classes) if data else s.classes
with st.sidebar:
    if not data:
        page.whole("classes", _("Classes"))
    code_controls.choose_code(page, k)
    if s.view == "design":
        code_controls.type_code(page, k)
    elif not data:
        code_controls.type_answers(page)
    else:
        if s.view == "decode":
            page.toggle("shade", _("Shade contested ground"))
        code_controls.choose_learner(page)
    if s.view in ("decode", "break"):
        code_controls.choose_decoded(page, data, k)
page.show(multiclass.scene, mathematics.MULTICLASS)
