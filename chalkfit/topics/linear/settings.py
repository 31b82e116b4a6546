"""The settings of /linear. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from algorithms.glm.solvers import RULES
from chalkfit.settings.base import Need, ViewId
from chalkfit.settings.kinds import Auto, Number, OneOf
from chalkfit.settings.models import HandsOnSettings, Rate


@dataclass(frozen=True)
class LinearSettings(HandsOnSettings):
    page = "linear"
    tied_to_columns: ClassVar[dict[str, Any]] = HandsOnSettings.tied_to_columns | dict.fromkeys(
        ("sigma", "tau", "query")
    )
    own_data: ClassVar[dict[str, str]] = {"local": "bumps"}

    view: ViewId = "descent"
    solver: Annotated[str, OneOf("exact", *RULES)] = "gd"
    rate: Rate = 0.2
    reading: Annotated[str, OneOf("likelihood", "probability")] = "likelihood"
    sigma: Annotated[float | None, Auto(Number(1e-6, 1e12))] = None
    #: For local regression: the bandwidth, and the place that is asked about.
    tau: Annotated[float | None, Auto(Number(1e-30, 1e30))] = None
    query: Annotated[float | None, Auto(Number())] = None

    @property
    def need(self) -> Need:
        return Need.NUMBER
