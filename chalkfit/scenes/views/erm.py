"""The views of /erm."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.risk.hypotheses import Hypotheses
from chalkfit.scenes.risk.resamples import resamples_scene
from chalkfit.scenes.risk.search import candidates_scene, losses_scene
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import ERMSettings

VIEWS = {"candidates": candidates_scene, "losses": losses_scene, "resamples": resamples_scene}


def scene(data: Dataset, settings: ERMSettings) -> Scene:
    """The view that the settings ask for."""
    return VIEWS[settings.view](Hypotheses(data, settings))
