"""Gaussian discriminant analysis."""

import streamlit as st

from chalkfit.data.catalog import SETS
from chalkfit.i18n import _
from chalkfit.scenes.views import gda
from chalkfit.settings.pages import GDASettings
from chalkfit.ui import mathematics
from chalkfit.ui.bayes_controls import choose_divisor
from chalkfit.ui.data_controls import choose_data, choose_probe
from chalkfit.ui.fit_controls import axes_shown, choose_penalty
from chalkfit.ui.page import Page

VIEWS = {
    "estimate": _("Estimate"),
    "bayes": _("Bayes' rule"),
    "draw": _("Generate"),
    "duel": _("The duel"),
}
FORMS = {"shared": _("Shared"), "per_class": _("Per class"), "diagonal": _("Diagonal, per class")}
ARENAS = ("gaussian", "skewed", "outliers")

page = Page(GDASettings, VIEWS)
s = page.settings
data = choose_data(page, 0 if s.view == "duel" else axes_shown(page))
with st.sidebar:
    page.select("covariance", _("Covariance"), FORMS)
    if s.view == "duel":
        arenas = {(name, n): f"{_(SETS[name].title)}, n = {n}" for name in ARENAS for n in (2, 10)}
        now = (s.data, len(data.features))
        page.select(
            "arena", _("Or duel on"), arenas if now in arenas else {now: "…"} | arenas, value=now,
            to=lambda arena: {"data": arena[0], "features": tuple(range(arena[1]))},
        )  # fmt: skip
        choose_penalty(page)
    with st.expander(_("More about the model")):
        choose_divisor(page)
        if s.view != "duel" and len(data.features) > 1:
            page.select(
                "picture", _("Picture"), {"two": _("Two features"), "one": _("One feature")}
            )
        if s.view in ("draw", "duel"):
            page.whole("resample", _("Seed of the resamples"))
        if s.view == "bayes":
            choose_probe(page, data, axes_shown(page))
page.show(gda.scene, mathematics.GDA)
