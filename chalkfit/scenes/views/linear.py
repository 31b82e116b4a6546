"""The views of /linear."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.descent import descent_scene
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import LinearSettings


def scene(data: Dataset, settings: LinearSettings) -> Scene:
    """The view that the settings ask for."""
    return descent_scene(Model(data, settings))
