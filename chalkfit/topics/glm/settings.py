"""The settings of /glm. Each is a link parameter, and the defaults give the example."""

from dataclasses import dataclass

from chalkfit.settings.data import DataSettings
from chalkfit.settings.declaring import setting
from chalkfit.settings.kinds import Many, Number
from chalkfit.settings.models import FamilySettings
from chalkfit.settings.page import first_view


@dataclass(frozen=True)
class GLMSettings(FamilySettings):
    page = "glm"

    data: DataSettings = DataSettings("sales")
    view: str = first_view("family")
    #: The rates of the two Poisson classes whose posterior is drawn.
    rates: tuple[float, ...] = setting((2.0, 6.0), Many(Number(0.1, 30), 2, 2))
