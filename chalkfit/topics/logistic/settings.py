"""The settings of /logistic. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from chalkfit.settings.kinds import Auto, Number
from chalkfit.settings.models import TwoClassSettings


@dataclass(frozen=True)
class LogisticSettings(TwoClassSettings):
    page = "logistic"
    own_data: ClassVar[dict[str, str]] = {"imbalance": "rotten"}

    #: The share of the rows that the rare class is thinned to.
    rare: Annotated[float | None, Auto(Number(0.001, 0.5))] = None
