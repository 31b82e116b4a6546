"""The settings of /gda. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from algorithms.generative.gda import FORMS
from chalkfit.settings.base import DataId, Need, Seed, Settings, ViewId
from chalkfit.settings.kinds import Auto, Number, OneOf
from chalkfit.settings.models import Divisor, Penalty, Place


@dataclass(frozen=True)
class GDASettings(Settings):
    page = "gda"
    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "probe": (), "prior": None}
    set_by_frame: ClassVar[dict[str, str]] = {"phi": "prior"}

    data: DataId = "melons"
    view: ViewId = "estimate"
    #: The penalty of the logistic regression in the duel.
    l2: Penalty = 0.0
    resample: Seed = 0
    covariance: Annotated[str, OneOf(*FORMS)] = "shared"
    ddof: Divisor = 0
    picture: Annotated[str, OneOf("two", "one")] = "two"
    probe: Place = ()
    #: The prior of the last class.
    prior: Annotated[float | None, Auto(Number(0.001, 0.999))] = None
    #: The angle of the user's line in Fisher's view, in degrees.
    angle: Annotated[float | None, Auto(Number(0, 180))] = None

    @property
    def need(self) -> Need:
        return Need.CLASSES
