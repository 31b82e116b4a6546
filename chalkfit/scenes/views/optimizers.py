"""The views of /optimizers."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.model import Model
from chalkfit.scenes.optimizers.quadratic import quadratic_scene
from chalkfit.scenes.optimizers.race import race_scene
from chalkfit.scenes.optimizers.stopping import stopping_scene
from chalkfit.scenes.optimizers.tangents import tangent_scene
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import OptimizerSettings


def scene(data: Dataset, settings: OptimizerSettings) -> Scene:
    """The view that the settings ask for."""
    model = Model(data, settings)
    match settings.view:
        case "tangents":
            return tangent_scene(settings)
        case "quadratic":
            return quadratic_scene(model)
        case "stopping":
            return stopping_scene(model, settings)
    return race_scene(model, settings)
