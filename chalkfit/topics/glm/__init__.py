"""Generalized linear models."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .mathematics import DERIVATIONS, GLOSSARY, MATHEMATICS
from .settings import GLMSettings

TOPIC = Topic(
    GLMSettings,
    N_("GLM"),
    N_("What recipe gives every model?"),
    views_in(__name__, "family", "fit", "posterior"),
    MATHEMATICS,
    DERIVATIONS,
    GLOSSARY,
)
