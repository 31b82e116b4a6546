"""Choosing a model."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS
from .settings import ValidationSettings
from .shared import cheaper

TOPIC = Topic(
    ValidationSettings,
    N_("Validation"),
    N_("Which model should I choose?"),
    views_in(__name__, "sweep", "folds", "variance", "winner", "compare"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
    cheaper,
)
