"""The fit that moves on the first screen."""

from dataclasses import replace

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.descent import descent_scene
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import StartSettings


def scene(data: Dataset, settings: StartSettings) -> Scene:
    """Logistic regression from a bad start, without the arithmetic and the tools."""
    full = descent_scene(Model(data, settings))
    timeline = replace(full.timeline, name="start", opening=0, autoplay=True)
    return replace(full, timeline=timeline, formulas=[], tools=[])
