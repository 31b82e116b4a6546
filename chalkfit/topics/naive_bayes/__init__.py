"""Naive Bayes, on tables and on text."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, texts_in, views_in

from .settings import BayesSettings

TOPIC = Topic(
    BayesSettings,
    N_("Naive Bayes"),
    N_("How far does counting get you?"),
    views_in(__name__, "product", "smoothing", "copies", "spam_filter"),
    *texts_in(__name__),
)
