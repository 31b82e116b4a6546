"""The first screen."""

from dataclasses import dataclass

from chalkfit.i18n import N_
from chalkfit.settings.data import DataSettings, Need
from chalkfit.settings.models import FitSettings
from chalkfit.settings.page import first_view
from chalkfit.settings.solver import SolverSettings
from chalkfit.topics.declaration import Topic, texts_in, views_in


@dataclass(frozen=True)
class StartSettings(FitSettings):
    page = ""
    follows = False

    data: DataSettings = DataSettings("melons")
    view: str = first_view("descent")
    solver: SolverSettings = SolverSettings(start=(2.5, -0.5), rate=1.5)

    @property
    def need(self) -> Need:
        return Need.TWO_CLASSES


TOPIC = Topic(
    StartSettings,
    N_("Start"),
    N_("Chalkfit: watch a model learn to tell good melons from bad"),
    views_in(__name__, "descent"),
    *texts_in(__name__),
)
