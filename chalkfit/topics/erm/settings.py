"""The settings of /erm. Each is a link parameter, and the defaults give the example."""

from dataclasses import dataclass

from chalkfit.i18n import N_
from chalkfit.settings.data import DataSettings, Need
from chalkfit.settings.declaring import choice, setting
from chalkfit.settings.kinds import SEED
from chalkfit.settings.page import Settings, first_view


@dataclass(frozen=True)
class ERMSettings(Settings):
    page = "erm"

    data: DataSettings = DataSettings("blobs")
    view: str = first_view("candidates")
    picture: str = choice(
        "two",
        N_("Hypotheses"),
        {"two": N_("Lines"), "one": N_("Thresholds on one feature")},
        resets_zoom=True,
    )
    resample: int = setting(0, SEED, N_("Seed of the resamples"))

    @property
    def need(self) -> Need:
        return Need.TWO_CLASSES
