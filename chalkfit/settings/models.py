"""The settings of the models, which pages extend with their own."""

from dataclasses import dataclass
from math import comb
from typing import Any

from algorithms.glm.families import FAMILIES
from chalkfit import limits
from chalkfit.i18n import N_

from .data import COLUMNS, Need
from .declaring import Part, choice, setting
from .kinds import SEED, Auto, Flag, Many, Number, OneOf, Signs, Whole
from .page import AXES, Settings
from .solver import SolverSettings

PENALTIES = (0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
CODES = ("auto", "ovr", "ovo", "exhaustive", "dense", "sparse", "zhou", "ternary", "edited")


def penalty(default: float) -> Any:
    """Declare the strength of an L2 penalty."""
    return setting(default, Number(0, 1e4), N_("L2 penalty λ"), stops=PENALTIES, is_dial=True)


def variance_divisor() -> Any:
    """Declare what is subtracted from the number of rows when a variance is estimated."""
    choices = {0: N_("m, as in CS229"), 1: N_("one fewer per class, as in Zhou")}
    return setting(0, Whole(0, 1), N_("Variances divide by"), choices=choices)


@dataclass(frozen=True)
class ModelSettings(Part):
    """The terms of a generalized linear model, and its rows.

    A setting with a label appears under "More about the model", unless it is a dial.
    """

    #: None is off for made-up data, whose columns have similar sizes, and on for real data.
    standardize: bool | None = setting(None, Auto(Flag()))
    l2: float = penalty(0.0)
    intercept: bool = setting(True, Flag(), N_("Fit an intercept"), resets_zoom=True)
    degree: int = setting(1, Whole(1, 12), N_("Polynomial degree"), stops=range(1, 13))
    test: float = setting(
        0.0, Number(0, 0.5), N_("Share of rows held out for testing"),
        stops=(0, 0.1, 0.2, 0.3, 0.4, 0.5),
    )  # fmt: skip
    split: int = setting(0, SEED, N_("Seed of the split"), applies=lambda s: s.model.test)


@dataclass(frozen=True)
class FitSettings(Settings):
    """A page that fits a generalized linear model, and how it draws the fit."""

    model: ModelSettings = ModelSettings()
    solver: SolverSettings = SolverSettings()

    picture: str = setting("two", OneOf("two", "one", "score"), resets_zoom=True)
    turn: int = setting(30, Whole(-80, 80), N_("Turn the plane"), stops=range(-80, 81, 10))
    surface: bool = setting(False, Flag(), N_("The loss as a 3D surface"))
    sweep: str = choice(
        "rate", N_("Sweep"), {"rate": N_("Learning rate α"), "l2": N_("L2 penalty λ")},
        resets_frame=True, resets_zoom=True,
    )  # fmt: skip
    #: Where the handles of a fit by hand are.
    hand: tuple[float, ...] = setting((), Many(Number(), 4), reset_by=AXES)

    @property
    def solvers(self) -> set[str]:
        """The solvers that the view runs."""
        return {self.solver.name}

    def most_terms(self, count: int) -> int:
        return comb(count + self.model.degree, count)


@dataclass(frozen=True)
class FamilySettings(FitSettings):
    """A page on which the user chooses the family. With "auto", the target decides."""

    family: str = setting("auto", OneOf("auto", *FAMILIES), reset_by=COLUMNS)

    @property
    def need(self) -> Need:
        needs = {"auto": Need.ANY, "bernoulli": Need.TWO_CLASSES, "multinomial": Need.MANY_CLASSES}
        return needs.get(self.family, Need.NUMBER)


@dataclass(frozen=True)
class CodeSettings(Settings):
    """An output code, and the binary classifier that learns its columns."""

    code: str = setting("auto", OneOf(*CODES))
    #: The length and the seed of a random code, and the rows of an edited one.
    length: int | None = setting(None, Auto(Whole(1, limits.CODE_COLUMNS)))
    draw: int = setting(0, SEED, N_("Seed of the code"))
    matrix: tuple[str, ...] = setting((), Many(Signs(limits.CODE_COLUMNS), limits.CLASSES))
    decoding: str = choice(
        "hamming", N_("Decoding"),
        {"hamming": N_("Hamming distance"), "euclidean": N_("Euclidean distance"),
         "loss": N_("Loss of the margins")},
        applies=lambda s: s.code not in ("ovr", "ovo"),
    )  # fmt: skip
    base: str = choice(
        "logistic", N_("Model"), {"logistic": N_("logistic regression"), "gda": N_("GDA")}
    )
    degree: int = setting(1, Whole(1, 12), N_("Polynomial degree"), stops=range(1, 6))
    l2: float = penalty(0.01)
    split: int = setting(0, SEED, N_("Seed of the split"))

    def most_terms(self, count: int) -> int:
        return comb(count + self.degree, count)
