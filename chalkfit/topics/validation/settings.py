"""The settings of /validation. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from math import comb
from typing import Annotated, ClassVar

from chalkfit.models.validation.candidates import MOST_TERMS
from chalkfit.settings.base import DataId, Need, Seed, Settings, ViewId
from chalkfit.settings.kinds import Auto, Number, OneOf, Whole


@dataclass(frozen=True)
class ValidationSettings(Settings):
    page = "validation"
    own_data: ClassVar[dict[str, str]] = {"compare": "melons"}

    data: DataId = "bumps"
    view: ViewId = "sweep"
    folds: Annotated[str, OneOf("holdout", "loo", *map(str, range(2, 101)))] = "10"
    #: The seed that deals the rows into folds, and draws resamples.
    split: Seed = 0
    sweep: Annotated[str, OneOf("degree", "l2")] = "degree"
    #: Left to the data, whichever is swept takes the sweep's winner in the views of one model.
    degree: Annotated[int | None, Auto(Whole(1, 12))] = None
    l2: Annotated[float | None, Auto(Number(0, 1e4))] = None

    @property
    def need(self) -> Need:
        return Need.CLASSES if self.view == "compare" else Need.ANY

    def most_terms(self, count: int) -> int:
        swept = max(n for d in range(1, 13) if (n := comb(count + d, d)) <= MOST_TERMS or d == 1)
        return max(swept, comb(count + (self.degree or 1), count))
