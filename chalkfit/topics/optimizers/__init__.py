"""The page that compares optimizers, and looks closely at Newton's method and stopping rules."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS
from .settings import OptimizerSettings

TOPIC = Topic(
    OptimizerSettings,
    N_("Optimizers"),
    N_("Which way down is fastest?"),
    views_in(__name__, "race", "tangents", "quadratic", "stopping"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
)
