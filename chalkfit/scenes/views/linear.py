"""The views of /linear."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.descent import descent_scene
from chalkfit.scenes.fits.by_hand import hand_scene
from chalkfit.scenes.fits.likelihood import likelihood_scene
from chalkfit.scenes.fits.sweeps import sweep_scene
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import LinearSettings


def scene(data: Dataset, settings: LinearSettings) -> Scene:
    """The view that the settings ask for."""
    model = Model(data, settings)
    match settings.view:
        case "sweep":
            return sweep_scene(model, settings.sweep)
        case "hand":
            return hand_scene(model, settings.hand)
        case "likelihood":
            return likelihood_scene(model, settings)
    return descent_scene(model)
