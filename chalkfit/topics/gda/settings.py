"""The settings of /gda. Each is a link parameter, and the defaults give the example."""

from dataclasses import dataclass
from typing import ClassVar

from chalkfit.i18n import N_
from chalkfit.settings.data import COLUMNS, DataSettings, Need
from chalkfit.settings.declaring import choice, setting
from chalkfit.settings.kinds import PLACE, SEED, Auto, Number
from chalkfit.settings.models import penalty, variance_divisor
from chalkfit.settings.page import AXES, Settings, first_view

FORM_NAMES = {
    "shared": N_("Shared"),
    "per_class": N_("Per class"),
    "diagonal": N_("Diagonal, per class"),
}


@dataclass(frozen=True)
class GDASettings(Settings):
    page = "gda"
    set_by_frame: ClassVar[dict[str, str]] = {"phi": "prior"}

    data: DataSettings = DataSettings("melons")
    view: str = first_view("estimate")
    #: The penalty of the logistic regression in the duel.
    l2: float = penalty(0.0)
    resample: int = setting(0, SEED, N_("Seed of the resamples"))
    covariance: str = choice("shared", N_("Covariance"), FORM_NAMES)
    ddof: int = variance_divisor()
    picture: str = choice(
        "two",
        N_("Picture"),
        {"two": N_("Two features"), "one": N_("One feature")},
        resets_zoom=True,
    )
    probe: tuple[float, ...] = setting((), PLACE, reset_by=AXES)
    prior: float | None = setting(
        None, Auto(Number(0.001, 0.999)), N_("Prior φ"), reset_by=COLUMNS,
        stops=(None, 0.01, 0.05, *(n / 10 for n in range(1, 10)), 0.95, 0.99),
        help=N_("The prior of the last class. Auto is its share of the rows."),
    )  # fmt: skip
    #: The angle of the user's line in Fisher's view, in degrees.
    angle: float | None = setting(
        None, Auto(Number(0, 180)), N_("Your line's angle"), stops=(None, *range(0, 181, 5))
    )

    @property
    def need(self) -> Need:
        return Need.CLASSES
