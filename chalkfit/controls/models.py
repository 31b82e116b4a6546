"""The Model part of the sidebar."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from algorithms.glm.families import FAMILIES
from chalkfit.data.builtin.catalog import SETS
from chalkfit.drawing.glm.by_hand import Handles
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import subscript
from chalkfit.models.glm.fitted import by_hand
from chalkfit.models.glm.notation import family_notation
from chalkfit.models.glm.specification import Specification, family_id, standardizes
from chalkfit.settings.declaring import Changes
from chalkfit.settings.models import FamilySettings, ModelSettings
from chalkfit.settings.solver import options_of

from .data import NOISE
from .kinds import Context, Control, Group, Item, Select, Toggle, coordinates, declared


def rule_options(dials: bool, context: Context) -> Iterator[Control]:
    """Yield the dials, or else the other controls, for the options of the view's solvers."""
    for name, option in options_of(*context.settings.solvers).items():
        if option.is_dial == dials:
            yield from declared(name, help=option.help)(context)


def takes_steps(context: Context) -> bool:
    """Whether the view runs any solver but the exact one."""
    return context.settings.solvers != {"exact"}


def scaling(context: Context) -> Iterator[Control]:
    """Yield the Standardize switch. It changes what the weights mean, so it resets the start."""
    help = _("The optimizer sees each column with mean 0 and variance 1.")
    if not context.settings.model.intercept:
        help = _("The optimizer sees each column scaled to a mean square of 1.")
    yield Toggle(
        "standardize", _("Standardize"), value=standardizes(context.data, context.settings),
        help=help, to=lambda on: {"standardize": on, "start": ()},
    )  # fmt: skip


def start(context: Context) -> Iterator[Group]:
    """Yield the number boxes for the start, which a click on the landscape also sets."""
    model = context.settings.model
    count = min(2, len(context.data.features) * model.degree + model.intercept)
    yield coordinates(context, "start", [_("Start: across"), _("Start: up")][:count], [0] * count)


def picture(context: Context) -> Iterator[Control]:
    """Yield the choice of how to draw the fit, if there is more than one way."""
    data, settings = context.data, context.settings
    usual = Specification(data, settings.with_values(picture="two", test=0.0))
    options = {"two": _("The data")}
    if usual.shows_scores:
        options = {"one": _("One feature")}
    elif usual.window.has_two_axes:
        options = {"two": _("Two features"), "one": _("One feature")}
    options["score"] = _("The score θᵀx") if data.classes else _("Predicted against actual")
    chosen = (
        settings.picture if settings.picture in options else "two" if "two" in options else "score"
    )
    yield Select("picture", _("Picture"), options, value=chosen)
    if usual.window.has_two_axes and not data.classes and chosen == "two":
        yield from declared("turn")(context)


def handles(context: Context) -> Iterator[Group]:
    """Yield the number boxes for the handles of a fit by hand."""
    hand = Handles(by_hand(context.data, context.settings))
    labels = [f"{'xy'[j]}{subscript(i + 1)}" for i, j in np.argwhere(hand.movable)]
    boxes = coordinates(context, "hand", labels, hand.values(hand.default_places))
    yield Group(_("Type the handles"), [boxes])


def family(context: Context) -> Iterator[Control]:
    """Yield the choice of the family."""
    yield family_choice(context.settings, family_id(context.data, context.settings))


def family_choice(settings: FamilySettings, shown: str) -> Select:
    """Return the choice of the family.

    If a family does not suit the built-in data, choosing it also chooses an example that does. Its
    label names that example.
    """

    def to(family: str) -> Changes:
        if settings.data.id not in SETS or not SETS[settings.data.id].features:
            return {"family": family}
        data = Context(settings.of(data=settings.data.id)).data
        least = {"bernoulli": 2, "multinomial": 3}.get(family)
        suits = len(data.classes) >= least if least else not data.classes and data.y.min() >= 0
        numbers = "sales" if family_notation(family).discrete else "houses"
        example = {"bernoulli": "exams", "multinomial": "grades"}.get(family, numbers)
        return {"family": family} | ({} if suits else {"data": example})

    def label(family: str) -> str:
        name = _(family_notation(family).name)
        if family != shown and (example := to(family).get("data")):
            return _("{family}, on {data}").format(family=name, data=_(SETS[example].title))
        return name

    names = {key: label(key) for key in FAMILIES}
    return Select("family", _("Family"), names, value=shown, to=to)


def more_about_the_model(*items: Item) -> Group:
    """Return the section "More about the model", with these items at its end."""
    return Group(N_("More about the model"), [*TERMS_AND_ROWS, picture, *items], on_demand=True)


TERMS_AND_ROWS = [n for n, d in ModelSettings.declarations().items() if d.label and not d.is_dial]
RULE_DIALS = partial(rule_options, True)
RUN_DIALS: tuple[Item, ...] = (RULE_DIALS, "l2", NOISE)
SOLVER_OPTIONS: tuple[Item, ...] = (
    partial(rule_options, False),
    Group("", ["steps", start], when=takes_steps),
)


def one_run(*more: Item) -> tuple[Item, ...]:
    """Return the controls of a view of one run. All but the solver are in the closed section."""
    return "solver", more_about_the_model(scaling, *SOLVER_OPTIONS, "surface", *more)


#: The controls of a sweep.
SWEEP: tuple[Item, ...] = (
    "sweep",
    declared("l2", when=lambda context: context.settings.sweep == "rate"),
    more_about_the_model(scaling, start),
)
