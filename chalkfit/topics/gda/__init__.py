"""Gaussian discriminant analysis."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS
from .settings import GDASettings

TOPIC = Topic(
    GDASettings,
    N_("GDA"),
    N_("What if each class is a Gaussian?"),
    views_in(__name__, "estimate", "bayes", "generate", "duel", "fisher"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
)
