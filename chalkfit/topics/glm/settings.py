"""The settings of /glm. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated

from chalkfit.settings.base import DataId, ViewId
from chalkfit.settings.kinds import Many, Number
from chalkfit.settings.models import FamilySettings


@dataclass(frozen=True)
class GLMSettings(FamilySettings):
    page = "glm"

    data: DataId = "sales"
    view: ViewId = "family"
    rates: Annotated[tuple[float, ...], Many(Number(0.1, 30), 2, 2)] = (2.0, 6.0)
