"""The views of /logistic."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.descent import descent_scene
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import LogisticSettings


def scene(data: Dataset, settings: LogisticSettings) -> Scene:
    """The view that the settings ask for."""
    return descent_scene(Model(data, settings))
