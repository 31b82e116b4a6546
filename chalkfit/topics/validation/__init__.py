"""The page about choosing a model by validation."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .controls import remedies_for
from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS
from .settings import ValidationSettings

TOPIC = Topic(
    ValidationSettings,
    N_("Validation"),
    N_("Which model should I choose?"),
    views_in(__name__, "sweep", "folds", "variance", "winner", "compare"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
    remedies_for,
)
