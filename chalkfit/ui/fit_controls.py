"""The Model part of the sidebar, for pages that fit a generalized linear model."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from algorithms.glm.families import FAMILIES
from algorithms.glm.solvers import options_of
from chalkfit.data.catalog import SETS
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.fits.by_hand import Hand
from chalkfit.scenes.model import Model, family_id, standardizes
from chalkfit.scenes.notation import family_notation, rule_notation
from chalkfit.scenes.style import subscript
from chalkfit.settings.base import kinds_of

from . import store
from .page import Page

RATES = (
    None, 1e-8, 1e-6, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8,
    1, 1.5, 2, 3, 5, 10, 20, 50, 100,
)  # fmt: skip
PENALTIES = (0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
STEPS = (10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000)


def shared_views() -> dict[str, str]:
    """The views that the linear and logistic pages share."""
    return {"descent": _("Descent"), "sweep": _("Sweep"), "hand": _("Fit it yourself")}


def axes_shown(page: Page[Any]) -> int:
    """How many features the chosen picture has on its axes."""
    return {"two": 2, "one": 1, "score": 0}[page.settings.picture]


def choose_fit(page: Page[Any], data: Dataset) -> None:
    """The solver and what it needs. A control that would do nothing is not shown."""
    s = page.settings
    solvers: Any = kinds_of(page.kind)["solver"]
    page.select(
        "solver", _("Solver"), {name: _(rule_notation(name).name) for name in solvers.options}
    )
    if "learning_rate" in options_of(s.solver):
        choose_rate(page)
    choose_scaling(page, data)
    choose_penalty(page)
    with choose_more(page, data, {s.solver}):
        page.toggle("surface", _("The loss as a 3D surface"))


def choose_for_view(page: Page[Any], data: Dataset) -> None:
    """The controls of the three views that the linear and logistic pages share."""
    controls = {"descent": choose_fit, "sweep": choose_sweep, "hand": choose_handles}
    controls[page.settings.view](page, data)


def choose_sweep(page: Page[Any], data: Dataset) -> None:
    """What to sweep, and what stays fixed meanwhile."""
    page.select("sweep", _("Sweep"), {"rate": _("Learning rate α"), "l2": _("L2 penalty λ")})
    choose_scaling(page, data)
    if page.settings.sweep == "rate":
        choose_penalty(page)
    with choose_more(page, data, set()):
        choose_start(page)


def choose_handles(page: Page[Any], data: Dataset) -> None:
    """The handles of a fit by hand, typed."""
    hand = Hand(Model(data, page.settings))
    if not hand.lock:
        page.slide("sharpness", _("Sharpness"), (0.25, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 20))
    labels = [f"{'xy'[j]}{subscript(i + 1)}" for i, j in np.argwhere(hand.free)]
    with st.expander(_("Type the handles")):
        page.place("hand", labels, hand.values(hand.home))


def choose_family(page: Page[Any], data: Dataset | None) -> None:
    """A family that a built-in set cannot take brings its own example along."""
    s = page.settings

    def to(family: str) -> dict[str, Any]:
        if s.data not in SETS or not SETS[s.data].features:
            return {"family": family}
        plain = store.dataset(replace(type(s)(), data=s.data, view=s.view if data else "fit"))
        least = {"bernoulli": 2, "multinomial": 3}.get(family)
        suits = len(plain.classes) >= least if least else not plain.classes and plain.y.min() >= 0
        numbers = "sales" if family_notation(family).discrete else "houses"
        example = {"bernoulli": "exams", "multinomial": "grades"}.get(family, numbers)
        return {"family": family} | ({} if suits else {"data": example})

    now = family_id(data, s) if data else s.family.replace("auto", "poisson")
    page.select(
        "family",
        _("Family"),
        {k: _(family_notation(k).name) for k in FAMILIES},
        value=now,
        to=to,
    )


def choose_more(page: Page[Any], data: Dataset, solvers: set[str]) -> Any:
    """The folded controls. A page can add its own to the container that is returned."""
    with (more := st.expander(_("More about the model"))):
        page.slide("degree", _("Polynomial degree"), range(1, 13))
        page.slide("test", _("Share of rows held out for testing"), (0, 0.1, 0.2, 0.3, 0.4, 0.5))
        if page.settings.test:
            page.whole("split", _("Seed of the split"))
        choose_picture(page, data)
        choose_details(page, solvers)
    return more


def choose_start(page: Page[Any]) -> None:
    """What a click on the landscape sets."""
    page.place("start", [_("Start: across"), _("Start: up")], (0, 0))


def choose_rate(page: Page[Any]) -> None:
    """The learning rate."""
    help = _("Auto is 1/L, where L is the largest curvature of the loss.")
    page.slide("rate", _("Learning rate α"), RATES, help)


def choose_penalty(page: Page[Any]) -> None:
    """The strength of the L2 penalty."""
    page.slide("l2", _("L2 penalty λ"), PENALTIES)


def choose_scaling(page: Page[Any], data: Dataset) -> None:
    """Standardizing changes what the weights mean, so it also returns the start to zero."""
    page.toggle(
        "standardize",
        _("Standardize"),
        _("The optimizer sees each column with mean 0 and variance 1."),
        value=standardizes(data, page.settings),
        to=lambda on: {"standardize": on, "start": ()},
    )


def choose_picture(page: Page[Any], data: Dataset) -> None:
    """How to draw the fit, where there is a choice."""
    several = len(data.features) > 1
    options = (
        {"two": _("Two features"), "one": _("One feature")} if several else {"two": _("The data")}
    )
    if len(data.classes) <= 2:
        options["score"] = _("The score θᵀx") if data.classes else _("Predicted against actual")
    picture = page.settings.picture if page.settings.picture in options else "two"
    if len(options) > 1:
        page.select("picture", _("Picture"), options, value=picture)
    if several and not data.classes and picture == "two":
        page.slide("turn", _("Turn the plane"), range(-80, 81, 10))


def choose_details(page: Page[Any], solvers: set[str]) -> None:
    """The options of these solvers."""
    options = {option for solver in solvers for option in options_of(solver)}
    if "batch_size" in options:
        page.slide("batch", _("Batch size"), (1, 2, 4, 8, 16, 32, 64, 128, 256))
    if "decay" in options:
        page.toggle("decay", _("Let the rate decay"))
    if "seed" in options:
        page.whole("shuffle", _("Seed of the shuffle"))
    if "momentum" in options:
        page.slide("momentum", _("Momentum β"), (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99))
    if "damped" in options:
        page.toggle(
            "damped", _("Damp the steps"), _("Halve any Newton step that would raise the loss.")
        )
    if "max_steps" in options:
        page.slide("steps", _("Step limit"), STEPS)
        choose_start(page)
