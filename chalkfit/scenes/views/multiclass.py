"""The views of /multiclass."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.coding.bench import Bench
from chalkfit.scenes.coding.decoding import decoding_scene
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import MulticlassSettings


def scene(data: Dataset, settings: MulticlassSettings) -> Scene:
    """The view that the settings ask for."""
    return decoding_scene(Bench(data, settings))
