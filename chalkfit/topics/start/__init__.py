"""The first screen."""

from dataclasses import dataclass

from chalkfit.drawing.glossary import DESCENT, ROWS, WEIGHTS
from chalkfit.i18n import N_
from chalkfit.settings.models import Place, Rate, TwoClassSettings
from chalkfit.topics.declaration import Topic, views_in


@dataclass(frozen=True)
class StartSettings(TwoClassSettings):
    page = ""
    follows = False
    start: Place = (2.5, -0.5)
    rate: Rate = 1.5


TOPIC = Topic(
    StartSettings,
    N_("Start"),
    N_("Chalkfit: watch a model learn to tell good melons from bad"),
    views_in(__name__, "descent"),
    glossary=(*ROWS, *WEIGHTS, *DESCENT),
)
