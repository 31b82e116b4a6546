"""Controls for output codes."""

from contextlib import suppress
from typing import Any

import streamlit as st

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.coding.paper import example_answers
from chalkfit.scenes.coding.presets import NAMES, TEXTBOOK, as_text, code_for, from_text

from .data_controls import choose_probe
from .fit_controls import choose_penalty
from .page import Page


def choose_code(page: Page[Any], k: int) -> None:
    """A strategy or a preset that suits k classes, and how to decode it."""
    s = page.settings
    unsuited = {*TEXTBOOK} if k != 4 else set()
    unsuited |= {"edited"} if len(s.matrix) != k else set()
    options = {
        name: _(title) for name, title in NAMES.items() if name == s.code or name not in unsuited
    }
    page.select(
        "code", _("Strategy"), options, to=lambda name: {"code": name, "flips": (), "answers": ""}
    )
    if s.code in ("dense", "sparse"):
        st.number_input(
            _("Columns"),
            1,
            limits.CODE_COLUMNS,
            None,
            placeholder=_("automatic"),
            **page.bind("length"),
        )
        page.whole("draw", _("Seed of the code"))
    if s.code not in ("ovr", "ovo") and s.view != "design":
        decodings = {
            "hamming": _("Hamming distance"),
            "euclidean": _("Euclidean distance"),
            "loss": _("Loss of the margins"),
        }
        page.select("decoding", _("Decoding"), decodings)


def choose_learner(page: Page[Any]) -> None:
    """The binary classifier."""
    with st.expander(_("The binary classifier")):
        page.select("base", _("Model"), {"logistic": _("logistic regression"), "gda": _("GDA")})
        if page.settings.base == "logistic":
            page.slide("degree", _("Polynomial degree"), range(1, 6))
            choose_penalty(page)
        if page.settings.view == "compare":
            page.whole("split", _("Seed of the split"))


def choose_decoded(page: Page[Any], data: Dataset | None, k: int) -> None:
    """The case and its flipped answers, for those who use a keyboard."""
    with st.expander(_("The case to decode")):
        if data:
            page.whole("row", _("Row, or 0 for the probe"))
            choose_probe(page, data)
        with suppress(Refusal):  # the page says why
            columns = range(code_for(page.settings, k).shape[1])
            now = [j for j in page.settings.flips if j in columns]
            bound = page.bind("flips", now, lambda new: {"flips": tuple(sorted(new))}, columns)
            st.multiselect(
                _("Flipped answers"),
                columns,
                format_func=lambda j: str(j + 1),
                placeholder=_("Choose"),
                **bound,
            )


def type_answers(page: Page[Any]) -> None:
    """The classifiers' answers, on paper."""
    with suppress(Refusal):
        hint = _("Signs, scores, or the class that each classifier chose, with spaces between.")
        st.text_area(
            _("Answers"),
            placeholder=example_answers(page.settings),
            max_chars=3_000,
            help=hint,
            **page.bind("answers"),
        )


def type_code(page: Page[Any], k: int) -> None:
    """The whole matrix as text. Rows of uneven length are kept as typed, to be mended."""
    s, typed = page.settings, ""
    with suppress(Refusal):
        typed = as_text(code_for(s, k))
    if not typed and s.code == "edited":
        typed = "\n".join(" ".join(row) for row in s.matrix).translate(str.maketrans("pn", "+-"))
    with st.expander(_("Type the code")):
        st.text_area(_("One line per class"), height=160, **page.bind("typed", typed, from_text))
