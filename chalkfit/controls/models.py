"""The Model part of the sidebar."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.glm.families import FAMILIES
from algorithms.glm.solvers import options_of
from chalkfit.data.builtin.catalog import SETS
from chalkfit.drawing.glm.by_hand import Hand
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import subscript
from chalkfit.models.glm.fitted import by_hand
from chalkfit.models.glm.notation import family_notation, rule_notation
from chalkfit.models.glm.specification import family_id, standardizes
from chalkfit.settings.base import Changes, kinds_of
from chalkfit.settings.models import FamilySettings

from .data import NOISE
from .kinds import (
    Context,
    Control,
    Dial,
    Group,
    Item,
    Select,
    Slider,
    Toggle,
    coordinates,
    seed_box,
)

RATES = (
    None, 1e-8, 1e-6, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8,
    1, 1.5, 2, 3, 5, 10, 20, 50, 100,
)  # fmt: skip

STRENGTHS = (0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)

STEP_LIMITS = (10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000)


def reads(option: str) -> Callable[[Context], bool]:
    """Whether any solver of the view has this option."""
    return lambda now: any(option in options_of(solver) for solver in now.settings.solvers)


def solver(now: Context) -> Iterator[Control]:
    """Those that the page offers."""
    offered: Any = kinds_of(type(now.settings))["solver"]
    yield Select("solver", _("Solver"), {s: _(rule_notation(s).name) for s in offered.options})


def scaling(now: Context) -> Iterator[Control]:
    """Standardizing changes what the weights mean, so it also returns the start to zero."""
    yield Toggle(
        "standardize", _("Standardize"), value=standardizes(now.data, now.settings),
        help=_("The optimizer sees each column with mean 0 and variance 1."),
        to=lambda on: {"standardize": on, "start": ()},
    )  # fmt: skip


def start(now: Context) -> Iterator[Group]:
    """What a click on the landscape sets."""
    yield coordinates(now, "start", [_("Start: across"), _("Start: up")], (0, 0))


def picture(now: Context) -> Iterator[Control]:
    """How to draw the fit, where there is a choice."""
    classes, several = now.data.classes, len(now.data.features) > 1
    options = (
        {"two": _("Two features"), "one": _("One feature")} if several else {"two": _("The data")}
    )
    if len(classes) <= 2:
        options["score"] = _("The score θᵀx") if classes else _("Predicted against actual")
    chosen = now.settings.picture if now.settings.picture in options else "two"
    if len(options) > 1:
        yield Select("picture", _("Picture"), options, value=chosen)
    if several and not classes and chosen == "two":
        yield Slider("turn", _("Turn the plane"), range(-80, 81, 10))


def handles(now: Context) -> Iterator[Group]:
    """The handles of a fit by hand, typed."""
    hand = Hand(by_hand(now.data, now.settings))
    labels = [f"{'xy'[j]}{subscript(i + 1)}" for i, j in np.argwhere(hand.free)]
    yield Group(_("Type the handles"), [coordinates(now, "hand", labels, hand.values(hand.home))])


def family(now: Context) -> Iterator[Control]:
    """The family of the fit."""
    yield family_choice(now.settings, family_id(now.data, now.settings))


def family_choice(s: FamilySettings, shown: str) -> Select:
    """A family that a built-in set cannot take brings its own example along, and says so."""

    def to(family: str) -> Changes:
        if s.data not in SETS or not SETS[s.data].features:
            return {"family": family}
        plain = Context(type(s)(data=s.data)).data
        least = {"bernoulli": 2, "multinomial": 3}.get(family)
        suits = len(plain.classes) >= least if least else not plain.classes and plain.y.min() >= 0
        numbers = "sales" if family_notation(family).discrete else "houses"
        example = {"bernoulli": "exams", "multinomial": "grades"}.get(family, numbers)
        return {"family": family} | ({} if suits else {"data": example})

    def label(family: str) -> str:
        name, other = _(family_notation(family).name), family != shown and to(family).get("data")
        said = _("{family}, on {data}")
        return said.format(family=name, data=_(SETS[other].title)) if other else name

    names = {key: label(key) for key in FAMILIES}
    return Select("family", _("Family"), names, value=shown, to=to)


def more_about_the_model(*items: Item) -> Group:
    """The folded controls of a GLM, and then these."""
    return Group(N_("More about the model"), [*TERMS_AND_ROWS, picture, *items])


RATE = Dial(
    "rate", N_("Learning rate α"), RATES, when=reads("learning_rate"),
    help=N_("Auto is 1/L, where L is the largest curvature of the loss."),
)  # fmt: skip
PENALTY = Dial("l2", N_("L2 penalty λ"), STRENGTHS)
MOMENTUM = Dial(
    "momentum",
    N_("Momentum β"),
    (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99),
    when=reads("momentum"),
)
RUN_DIALS = (RATE, MOMENTUM, PENALTY, NOISE)
RESAMPLE = seed_box("resample", N_("Seed of the resamples"))
DIVISOR = Select(
    "ddof",
    N_("Variances divide by"),
    {0: N_("m, as in CS229"), 1: N_("one fewer per class, as in Zhou")},
)
DEGREE = Slider("degree", N_("Polynomial degree"), range(1, 13))
TERMS_AND_ROWS = (
    DEGREE,
    Slider("test", N_("Share of rows held out for testing"), (0, 0.1, 0.2, 0.3, 0.4, 0.5)),
    seed_box("split", N_("Seed of the split"), when=lambda now: now.settings.test),
)
SOLVER_OPTIONS: tuple[Item, ...] = (
    Slider("batch", N_("Batch size"), [2**n for n in range(9)], when=reads("batch_size")),
    Toggle("decay", N_("Let the rate decay"), when=reads("decay")),
    seed_box("shuffle", N_("Seed of the shuffle"), when=reads("seed")),
    Toggle(
        "damped",
        N_("Damp the steps"),
        help=N_("Halve any Newton step that would raise the loss."),
        when=reads("damped"),
    ),
    Group("", [Slider("steps", N_("Step limit"), STEP_LIMITS), start], when=reads("max_steps")),
)
SURFACE = Toggle("surface", N_("The loss as a 3D surface"))
#: For a view of one run, and for a sweep.
ONE_RUN: tuple[Item, ...] = (
    solver,
    scaling,
    more_about_the_model(*SOLVER_OPTIONS, SURFACE),
)
SWEEP: tuple[Item, ...] = (
    Select("sweep", N_("Sweep"), {"rate": N_("Learning rate α"), "l2": N_("L2 penalty λ")}),
    scaling,
    replace(PENALTY, when=lambda now: now.settings.sweep == "rate"),
    more_about_the_model(start),
)
