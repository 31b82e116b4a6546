"""Logistic regression."""

from dataclasses import dataclass

from chalkfit.i18n import N_
from chalkfit.settings.models import TwoClassSettings
from chalkfit.topics.declaration import Topic, views_in

from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS


@dataclass(frozen=True)
class LogisticSettings(TwoClassSettings):
    page = "logistic"


TOPIC = Topic(
    LogisticSettings,
    N_("Logistic"),
    N_("Where is the boundary?"),
    views_in(__name__, "descent", "sweep", "by_hand", "threshold"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
)
