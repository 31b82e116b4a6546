"""The settings of /erm. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated

from chalkfit.settings.base import DataId, Need, Seed, Settings, ViewId
from chalkfit.settings.kinds import OneOf


@dataclass(frozen=True)
class ERMSettings(Settings):
    page = "erm"

    data: DataId = "blobs"
    view: ViewId = "candidates"
    picture: Annotated[str, OneOf("two", "one")] = "two"
    resample: Seed = 0

    @property
    def need(self) -> Need:
        return Need.TWO_CLASSES
