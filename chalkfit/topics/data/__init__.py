"""Choosing what to predict from what."""

from dataclasses import dataclass

from chalkfit.i18n import N_
from chalkfit.settings.base import DataId, Settings
from chalkfit.topics.declaration import Topic, views_in


@dataclass(frozen=True)
class DataPageSettings(Settings):
    page = "data"
    data: DataId = "penguins"


TOPIC = Topic(
    DataPageSettings, N_("Data"), N_("What is in your data?"), views_in(__name__, "columns")
)
