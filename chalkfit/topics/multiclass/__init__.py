"""Many classes from binary classifiers."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, texts_in, views_in

from .remedies import remedies_for
from .settings import MulticlassSettings

TOPIC = Topic(
    MulticlassSettings,
    N_("Many classes"),
    N_("How do binary answers pick a class?"),
    views_in(__name__, "encode", "decode", "break_it", "design", "compare"),
    *texts_in(__name__),
    remedies_for,
)
