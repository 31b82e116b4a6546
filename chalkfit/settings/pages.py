"""Every page's settings. A field's name is its link parameter, and its default is the example."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from algorithms.generative.gda import FORMS
from algorithms.glm.families import FAMILIES
from algorithms.glm.solvers import RULES
from chalkfit import limits

from .base import UPLOAD, DataId, Need, Seed, Settings
from .kinds import Auto, Flag, Many, Number, OneOf, Signs, Text, Whole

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
#: In a race, stochastic descent runs twice: with one row to a batch, and as "mini".
RUNNERS = ("mini", *RULES)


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


@dataclass(frozen=True)
class HandsOnSettings(FitSettings):
    """What the linear and logistic pages share beyond the fit."""

    tied_to_columns: ClassVar[dict[str, Any]] = FitSettings.tied_to_columns | {"hand": ()}

    sweep: Annotated[str, OneOf("rate", "l2")] = "rate"
    #: Where the handles of a fit by hand are.
    hand: Annotated[tuple[float, ...], Many(Number(), 4)] = ()


@dataclass(frozen=True)
class LinearSettings(HandsOnSettings):
    page = "linear"
    tied_to_columns: ClassVar[dict[str, Any]] = HandsOnSettings.tied_to_columns | {"sigma": None}

    view: Annotated[str, OneOf("descent", "sweep", "hand", "likelihood")] = "descent"
    solver: Annotated[str, OneOf("exact", *RULES)] = "gd"
    rate: Rate = 0.2
    reading: Annotated[str, OneOf("likelihood", "probability")] = "likelihood"
    sigma: Annotated[float | None, Auto(Number(1e-6, 1e12))] = None

    @property
    def need(self) -> Need:
        return Need.NUMBER


@dataclass(frozen=True)
class LogisticSettings(HandsOnSettings):
    page = "logistic"

    data: DataId = "melons"
    view: Annotated[str, OneOf("descent", "sweep", "hand", "threshold")] = "descent"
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
        return needs.get(self.family, Need.NUMBER) if self.uses_data else Need.ANY


@dataclass(frozen=True)
class DirectSettings(FamilySettings):
    """Not a page's: any fit's settings, once the exact solver is allowed too."""

    solver: Annotated[str, OneOf("exact", *RULES)] = "newton"


@dataclass(frozen=True)
class OptimizerSettings(FamilySettings):
    page = "optimizers"

    data: DataId = "exams"
    view: Annotated[str, OneOf("race", "tangents", "quadratic", "stopping")] = "race"
    steps: Steps = 1_000
    runners: Annotated[tuple[str, ...], Many(OneOf(*RUNNERS), len(RUNNERS), 1, distinct=True)] = (
        "gd",
        "mini",
        "sgd",
        "momentum",
        "newton",
    )
    clock: Annotated[str, OneOf("steps", "passes")] = "steps"
    curve: Annotated[str, OneOf("root", "coin", "overshoot", "cycle")] = "root"
    guess: Annotated[tuple[float, ...], Many(Number(-100, 100), 1)] = ()
    epsilon: Annotated[float, Number(1e-12, 10)] = 0.001
    ascent: Annotated[bool, Flag()] = False

    @property
    def uses_data(self) -> bool:
        return self.view != "tangents"


@dataclass(frozen=True)
class GLMSettings(FamilySettings):
    page = "glm"

    data: DataId = "sales"
    view: Annotated[str, OneOf("family", "fit", "posterior")] = "family"
    rates: Annotated[tuple[float, ...], Many(Number(0.1, 30), 2, 2)] = (2.0, 6.0)

    @property
    def uses_data(self) -> bool:
        return self.view == "fit"


@dataclass(frozen=True)
class ERMSettings(Settings):
    page = "erm"

    data: DataId = "blobs"
    view: Annotated[str, OneOf("candidates", "losses", "resamples")] = "candidates"
    picture: Annotated[str, OneOf("two", "one")] = "two"
    resample: Seed = 0

    @property
    def need(self) -> Need:
        return Need.TWO_CLASSES


@dataclass(frozen=True)
class StartSettings(LogisticSettings):
    page = ""
    follows = False

    start: Place = (2.5, -0.5)
    rate: Rate = 1.5


@dataclass(frozen=True)
class GDASettings(Settings):
    page = "gda"
    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "probe": ()}

    data: DataId = "melons"
    view: Annotated[str, OneOf("estimate", "bayes", "draw", "duel")] = "estimate"
    #: The penalty of the logistic regression in the duel.
    l2: Penalty = 0.0
    resample: Seed = 0
    covariance: Annotated[str, OneOf(*FORMS)] = "shared"
    ddof: Divisor = 0
    picture: Annotated[str, OneOf("two", "one")] = "two"
    probe: Place = ()

    @property
    def need(self) -> Need:
        return Need.CLASSES


@dataclass(frozen=True)
class BayesSettings(Settings):
    page = "naive-bayes"
    tied_to_columns: ClassVar[dict[str, Any]] = {"row": 0, "case": (), "copied": 0}

    data: DataId = "melons"
    view: Annotated[str, OneOf("product", "smoothing", "copies", "text")] = "product"
    alpha: Annotated[float, Number(0, 1e4)] = 1.0
    ddof: Divisor = 0
    #: The row to classify, and values typed over it: a feature's place, then a number or a
    #: category's place, or nothing for a missing value.
    row: Row = 0
    case: Annotated[
        tuple[tuple[float, ...], ...], Many(Many(Number(), 2, 1), 100, separator="~")
    ] = ()
    copied: Annotated[int, Whole(0, limits.COLUMNS)] = 3
    events: Annotated[str, OneOf("multinomial", "bernoulli")] = "multinomial"
    message: Annotated[str, Text(1_000)] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.view, self.data) == ("text", "melons"):  # this view has its own example
            object.__setattr__(self, "data", "mail")

    @property
    def need(self) -> Need:
        return Need.TEXT if self.view == "text" else Need.TABLE

    def changed(self, **changes: Any) -> Self:
        """Built-in mail goes with the spam filter, and the other built-in sets with the rest."""
        data, view = changes.get("data", self.data), changes.get("view", self.view)
        is_mail = data.startswith("mail")
        if not data.startswith(UPLOAD) and is_mail != (view == "text"):
            if "view" in changes:
                changes = changes | {"data": "melons" if is_mail else "mail"}
            elif "data" in changes:
                changes = changes | {"view": "text" if is_mail else "product"}
        return super().changed(**changes)


@dataclass(frozen=True)
class MulticlassSettings(Settings):
    page = "multiclass"
    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "probe": (), "row": 0, "flips": ()}

    data: DataId = "grades"
    view: Annotated[str, OneOf("encode", "decode", "break", "design", "compare")] = "decode"
    code: Annotated[str, OneOf(*CODES)] = "auto"
    #: The length and the seed of a random code, and the rows of an edited one.
    length: Annotated[int | None, Auto(Whole(1, limits.CODE_COLUMNS))] = None
    draw: Seed = 0
    matrix: Annotated[tuple[str, ...], Many(Signs(limits.CODE_COLUMNS), limits.CLASSES)] = ()
    degree: Degree = 1
    shade: Annotated[bool, Flag()] = False
    split: Seed = 0
    #: Decoding on paper: no data, so many classes, and typed answers.
    paper: Annotated[bool, Flag()] = False
    classes: Annotated[int, Whole(3, limits.CLASSES)] = 4
    answers: Annotated[str, Text(3_000)] = ""
    decoding: Annotated[str, OneOf("hamming", "euclidean", "loss")] = "hamming"
    base: Annotated[str, OneOf("logistic", "gda")] = "logistic"
    l2: Penalty = 0.01
    #: The case to decode: a place in the picture or, if not 0, a row of the data.
    probe: Place = ()
    row: Row = 0
    #: The columns whose answers are turned wrong.
    flips: Annotated[tuple[int, ...], Many(Whole(0, 500), 500, distinct=True)] = ()

    @property
    def need(self) -> Need:
        return Need.MANY_CLASSES

    @property
    def uses_data(self) -> bool:
        return not (self.paper and self.view in ("decode", "design"))


@dataclass(frozen=True)
class DataPageSettings(Settings):
    page = "data"

    data: DataId = "penguins"


@dataclass(frozen=True)
class LessonsSettings(Settings):
    page = "lessons"
    follows = False


PAGES: dict[str, type[Settings]] = {
    kind.page: kind
    for kind in (
        StartSettings, LinearSettings, LogisticSettings, OptimizerSettings, GLMSettings,
        ERMSettings, GDASettings, BayesSettings, MulticlassSettings,
        DataPageSettings, LessonsSettings,
    )
}  # fmt: skip


def suited_pages(n_classes: int) -> list[str]:
    """The model pages for a target with this many classes; 0 stands for a number."""
    least = {Need.TWO_CLASSES: 2, Need.CLASSES: 2, Need.MANY_CLASSES: 3, Need.ANY: 0, Need.TABLE: 2}
    needs = {
        page: kind().need for page, kind in PAGES.items() if page not in ("", "data", "lessons")
    }
    return [
        page
        for page, need in needs.items()
        if (n_classes == 0 if need is Need.NUMBER else n_classes >= least[need])
    ]
