"""The views of /multiclass."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.coding.bench import Bench
from chalkfit.scenes.coding.breaking import breaking_scene
from chalkfit.scenes.coding.comparison import comparison_scene
from chalkfit.scenes.coding.decoding import decoding_scene
from chalkfit.scenes.coding.design import design_scene
from chalkfit.scenes.coding.encoding import encoding_scene
from chalkfit.scenes.coding.paper import class_names, paper_scene
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import MulticlassSettings

VIEWS = {
    "encode": encoding_scene,
    "decode": decoding_scene,
    "break": breaking_scene,
    "compare": comparison_scene,
}


def scene(data: Dataset, settings: MulticlassSettings) -> Scene:
    """The view that the settings ask for."""
    if settings.view == "design":
        if settings.paper:
            return design_scene(settings, class_names(settings), range(settings.classes))
        return design_scene(settings, data.classes, data.styles)
    if not settings.uses_data:
        return paper_scene(settings)
    return VIEWS[settings.view](Bench(data, settings))
