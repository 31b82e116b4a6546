"""Every page's settings. A field's name is its link parameter, and its default is the example."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from algorithms.gda import FORMS
from algorithms.solvers import SOLVERS
from chalkfit import limits

from .base import DataId, Need, Seed, Settings
from .kinds import Auto, Flag, Many, Number, OneOf, Whole

Rate = Annotated[float | None, Auto(Number(1e-12, 1e4))]
Penalty = Annotated[float, Number(0, 1e4)]
Standardize = Annotated[bool | None, Auto(Flag())]
Divisor = Annotated[int, Whole(0, 1)]
Place = Annotated[tuple[float, ...], Many(Number(), 2)]


@dataclass(frozen=True)
class FitSettings(Settings):
    """A generalized linear model, and how it is fitted."""

    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "start": (), "rate": None}

    solver: Annotated[str, OneOf(*SOLVERS[1:])] = "gd"
    rate: Rate = None
    #: None is off for made-up data, whose units are friendly, and on for real data.
    standardize: Standardize = None
    l2: Penalty = 0.0
    steps: Annotated[int, Whole(1, limits.STEPS)] = 2_000
    batch: Annotated[int, Whole(1, 1_024)] = 8
    decay: Annotated[bool, Flag()] = True
    shuffle: Seed = 0
    momentum: Annotated[float, Number(0, 0.99)] = 0.8
    damped: Annotated[bool, Flag()] = True
    #: The starting values of the two weights that the landscape shows. The others start at 0.
    start: Place = ()
    picture: Annotated[str, OneOf("two", "one", "score")] = "two"
    turn: Annotated[int, Whole(-80, 80)] = 30


@dataclass(frozen=True)
class LinearSettings(FitSettings):
    page = "linear"

    solver: Annotated[str, OneOf(*SOLVERS)] = "gd"
    rate: Rate = 0.2

    @property
    def need(self) -> Need:
        return Need.NUMBER


@dataclass(frozen=True)
class LogisticSettings(FitSettings):
    page = "logistic"

    data: DataId = "melons"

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
    covariance: Annotated[str, OneOf(*FORMS)] = "shared"
    ddof: Divisor = 0
    picture: Annotated[str, OneOf("two", "one")] = "two"
    probe: Place = ()

    @property
    def need(self) -> Need:
        return Need.CLASSES


@dataclass(frozen=True)
class MulticlassSettings(Settings):
    page = "multiclass"
    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "probe": (), "row": 0, "flips": ()}

    data: DataId = "grades"
    code: Annotated[str, OneOf("auto")] = "auto"
    decoding: Annotated[str, OneOf("hamming", "euclidean", "loss")] = "hamming"
    base: Annotated[str, OneOf("logistic", "gda")] = "logistic"
    l2: Penalty = 0.01
    #: The case to decode: a place in the picture or, if not 0, a row of the data.
    probe: Place = ()
    row: Annotated[int, Whole(0, 10**8)] = 0
    #: The columns whose answers are turned wrong.
    flips: Annotated[tuple[int, ...], Many(Whole(0, 500), 500, distinct=True)] = ()

    @property
    def need(self) -> Need:
        return Need.MANY_CLASSES


@dataclass(frozen=True)
class DataPageSettings(Settings):
    page = "data"

    data: DataId = "penguins"


PAGES: dict[str, type[Settings]] = {
    kind.page: kind
    for kind in (
        StartSettings, LinearSettings, LogisticSettings, GDASettings, MulticlassSettings,
        DataPageSettings,
    )
}  # fmt: skip


def suited_pages(n_classes: int) -> list[str]:
    """The model pages for a target with this many classes; 0 stands for a number."""
    least = {Need.TWO_CLASSES: 2, Need.CLASSES: 2, Need.MANY_CLASSES: 3, Need.ANY: 0}
    needs = {page: kind().need for page, kind in PAGES.items() if page not in ("", "data")}
    return [
        page
        for page, need in needs.items()
        if (n_classes == 0 if need is Need.NUMBER else n_classes >= least[need])
    ]
