"""The views of /gda."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.gaussians.bayes import bayes_scene
from chalkfit.scenes.gaussians.drawing import drawing_scene
from chalkfit.scenes.gaussians.duel import duel_scene
from chalkfit.scenes.gaussians.estimation import estimation_scene
from chalkfit.scenes.gaussians.study import Study
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import GDASettings

VIEWS = {"estimate": estimation_scene, "bayes": bayes_scene, "draw": drawing_scene}


def scene(data: Dataset, settings: GDASettings) -> Scene:
    """The view that the settings ask for."""
    if settings.view == "duel":
        return duel_scene(data, settings)
    return VIEWS[settings.view](Study(data, settings))
