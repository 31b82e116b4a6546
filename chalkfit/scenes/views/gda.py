"""The views of /gda."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.gaussians.estimation import estimation_scene
from chalkfit.scenes.gaussians.study import Study
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import GDASettings


def scene(data: Dataset, settings: GDASettings) -> Scene:
    """The view that the settings ask for."""
    return estimation_scene(Study(data, settings))
