"""The animated fit on the first screen."""

from dataclasses import replace

from chalkfit.drawing.glm.descent import descent_scene
from chalkfit.drawing.glm.results import RUN_FACTS
from chalkfit.drawing.scene import Scene
from chalkfit.i18n import N_
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM, fit_by_solver
from chalkfit.settings.models import FitSettings
from chalkfit.topics.declaration import View


def scene(fitted: FittedGLM, settings: FitSettings, frames: Frames) -> Scene:
    """Draw logistic regression from a bad start. It plays by itself, without formulas or tools."""
    full = descent_scene(fitted, settings, frames)
    timeline = replace(full.timeline, name="start", opening=0, autoplay=True)
    return replace(full, timeline=timeline, formulas=[], tools=[])


VIEW = View("descent", N_("Descent"), (), fit_by_solver, scene, facts=RUN_FACTS)
