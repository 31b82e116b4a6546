"""The settings of the models, which pages extend with their own."""

from dataclasses import dataclass
from math import comb
from typing import Annotated, Any, ClassVar

from algorithms.glm.families import FAMILIES
from algorithms.glm.solvers import RULES
from chalkfit import limits

from .base import DataId, Need, Seed, Settings, ViewId
from .kinds import Auto, Flag, Many, Number, OneOf, Signs, Whole

Rate = Annotated[float | None, Auto(Number(1e-12, 1e4))]
Penalty = Annotated[float, Number(0, 1e4)]
Standardize = Annotated[bool | None, Auto(Flag())]
Steps = Annotated[int, Whole(1, limits.STEPS)]
Degree = Annotated[int, Whole(1, 12)]
FamilyId = Annotated[str, OneOf("auto", *FAMILIES)]
Row = Annotated[int, Whole(0, 10**8)]
Divisor = Annotated[int, Whole(0, 1)]
Place = Annotated[tuple[float, ...], Many(Number(), 2)]

CODES = ("auto", "ovr", "ovo", "exhaustive", "dense", "sparse", "zhou", "ternary", "edited")


@dataclass(frozen=True)
class FitSettings(Settings):
    """A generalized linear model, and how it is fitted."""

    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "start": (), "rate": None}

    solver: Annotated[str, OneOf(*RULES)] = "gd"
    rate: Rate = None
    #: None is off for made-up data, whose units are friendly, and on for real data.
    standardize: Standardize = None
    l2: Penalty = 0.0
    steps: Steps = 2_000
    batch: Annotated[int, Whole(1, 1_024)] = 8
    decay: Annotated[bool, Flag()] = True
    shuffle: Seed = 0
    momentum: Annotated[float, Number(0, 0.99)] = 0.8
    damped: Annotated[bool, Flag()] = True
    #: The starting values of the two weights that the landscape shows. The others start at 0.
    start: Place = ()
    picture: Annotated[str, OneOf("two", "one", "score")] = "two"
    turn: Annotated[int, Whole(-80, 80)] = 30
    surface: Annotated[bool, Flag()] = False
    degree: Degree = 1
    #: The share of the rows that is held out, and the seed that picks them.
    test: Annotated[float, Number(0, 0.5)] = 0.0
    split: Seed = 0

    @property
    def solvers(self) -> set[str]:
        """The solvers that the view runs."""
        return {self.solver}

    def most_terms(self, count: int) -> int:
        return comb(count + self.degree, self.degree)


@dataclass(frozen=True)
class HandsOnSettings(FitSettings):
    """What the linear and logistic pages share beyond the fit."""

    tied_to_columns: ClassVar[dict[str, Any]] = FitSettings.tied_to_columns | {"hand": ()}

    sweep: Annotated[str, OneOf("rate", "l2")] = "rate"
    #: Where the handles of a fit by hand are.
    hand: Annotated[tuple[float, ...], Many(Number(), 4)] = ()


@dataclass(frozen=True)
class TwoClassSettings(HandsOnSettings):
    """Logistic regression, on its own page and on the first screen."""

    data: DataId = "melons"
    view: ViewId = "descent"
    #: Whether to show the thresholded least-squares fit too.
    versus: Annotated[bool, Flag()] = False
    #: For a boundary placed by hand: the log-odds gained per standard deviation.
    sharpness: Annotated[float, Number(0.1, 50)] = 2.0

    @property
    def need(self) -> Need:
        return Need.TWO_CLASSES


@dataclass(frozen=True)
class FamilySettings(FitSettings):
    """A fit with any family. "auto" goes by the target."""

    tied_to_columns: ClassVar[dict[str, Any]] = FitSettings.tied_to_columns | {"family": "auto"}

    family: FamilyId = "auto"

    @property
    def need(self) -> Need:
        needs = {"auto": Need.ANY, "bernoulli": Need.TWO_CLASSES, "multinomial": Need.MANY_CLASSES}
        return needs.get(self.family, Need.NUMBER)


@dataclass(frozen=True)
class CodeSettings(Settings):
    """An output code, and the binary classifier that learns its columns."""

    code: Annotated[str, OneOf(*CODES)] = "auto"
    #: The length and the seed of a random code, and the rows of an edited one.
    length: Annotated[int | None, Auto(Whole(1, limits.CODE_COLUMNS))] = None
    draw: Seed = 0
    matrix: Annotated[tuple[str, ...], Many(Signs(limits.CODE_COLUMNS), limits.CLASSES)] = ()
    degree: Degree = 1
    decoding: Annotated[str, OneOf("hamming", "euclidean", "loss")] = "hamming"
    base: Annotated[str, OneOf("logistic", "gda")] = "logistic"
    l2: Penalty = 0.01
    split: Seed = 0

    def most_terms(self, count: int) -> int:
        return comb(count + self.degree, self.degree)
