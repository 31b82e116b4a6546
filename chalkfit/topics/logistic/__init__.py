"""Logistic regression."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS
from .settings import LogisticSettings

TOPIC = Topic(
    LogisticSettings,
    N_("Logistic"),
    N_("Where is the boundary?"),
    views_in(__name__, "descent", "sweep", "by_hand", "threshold", "imbalance"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
)
