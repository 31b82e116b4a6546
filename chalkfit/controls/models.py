"""The Model part of the sidebar."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from algorithms.glm.families import FAMILIES
from chalkfit.data.builtin.catalog import SETS
from chalkfit.drawing.glm.by_hand import Hand
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import subscript
from chalkfit.models.glm.fitted import by_hand
from chalkfit.models.glm.notation import family_notation
from chalkfit.models.glm.specification import family_id, standardizes
from chalkfit.settings.declaring import Changes
from chalkfit.settings.models import FamilySettings, ModelSettings
from chalkfit.settings.solver import options_of

from .data import NOISE
from .kinds import (
    Context,
    Control,
    Group,
    Item,
    Select,
    Toggle,
    coordinates,
    declared,
)


def rule_options(dials: bool, now: Context) -> Iterator[Control]:
    """Yield the dials, or else the other controls, for the options of the view's solvers."""
    for name, option in options_of(*now.settings.solvers).items():
        if option.is_dial == dials:
            yield from declared(name, help=option.help)(now)


def takes_steps(now: Context) -> bool:
    """Whether the view runs any solver but the exact one."""
    return now.settings.solvers != {"exact"}


def scaling(now: Context) -> Iterator[Control]:
    """Yield the Standardize switch. It changes what the weights mean, so it resets the start."""
    said = _("The optimizer sees each column with mean 0 and variance 1.")
    if not now.settings.model.intercept:
        said = _("The optimizer sees each column scaled to a mean square of 1.")
    yield Toggle(
        "standardize", _("Standardize"), value=standardizes(now.data, now.settings),
        help=said,
        to=lambda on: {"standardize": on, "start": ()},
    )  # fmt: skip


def start(now: Context) -> Iterator[Group]:
    """Yield the number boxes for the start, which a click on the landscape also sets."""
    model = now.settings.model
    count = min(2, len(now.data.features) * model.degree + model.intercept)
    yield coordinates(now, "start", [_("Start: across"), _("Start: up")][:count], [0] * count)


def picture(now: Context) -> Iterator[Control]:
    """Yield the choice of how to draw the fit, if there is more than one way."""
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
        yield from declared("turn")(now)


def handles(now: Context) -> Iterator[Group]:
    """Yield the number boxes for the handles of a fit by hand."""
    hand = Hand(by_hand(now.data, now.settings))
    labels = [f"{'xy'[j]}{subscript(i + 1)}" for i, j in np.argwhere(hand.free)]
    yield Group(_("Type the handles"), [coordinates(now, "hand", labels, hand.values(hand.home))])


def family(now: Context) -> Iterator[Control]:
    """Yield the choice of the family."""
    yield family_choice(now.settings, family_id(now.data, now.settings))


def family_choice(s: FamilySettings, shown: str) -> Select:
    """Return the choice of the family.

    If a family does not suit the built-in data, choosing it also chooses an example that does. Its
    label names that example.
    """

    def to(family: str) -> Changes:
        if s.data.id not in SETS or not SETS[s.data.id].features:
            return {"family": family}
        plain = Context(s.of(data=s.data.id)).data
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
    """Return the section "More about the model", with these items at its end."""
    return Group(N_("More about the model"), [*TERMS_AND_ROWS, picture, *items])


TERMS_AND_ROWS = [n for n, d in ModelSettings.declarations().items() if d.label and not d.is_dial]
RULE_DIALS = partial(rule_options, True)
RUN_DIALS: tuple[Item, ...] = (RULE_DIALS, "l2", NOISE)
SOLVER_OPTIONS: tuple[Item, ...] = (
    partial(rule_options, False),
    Group("", ["steps", start], when=takes_steps),
)
#: The controls of a view of one run, and those of a sweep.
ONE_RUN: tuple[Item, ...] = ("solver", scaling, more_about_the_model(*SOLVER_OPTIONS, "surface"))
SWEEP: tuple[Item, ...] = (
    "sweep",
    scaling,
    declared("l2", when=lambda now: now.settings.sweep == "rate"),
    more_about_the_model(start),
)
