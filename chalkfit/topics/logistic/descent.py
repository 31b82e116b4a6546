"""The view that runs one solver on the logistic loss, step by step."""

from chalkfit.controls.data import REGRESSION_DATA
from chalkfit.controls.models import RUN_DIALS, one_run
from chalkfit.drawing.glm.descent import descent_scene
from chalkfit.drawing.glm.results import RUN_FACTS
from chalkfit.drawing.scene import Scene
from chalkfit.i18n import N_
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM, fit_by_solver, fit_for_draft
from chalkfit.topics.declaration import View

from .least_squares import LEAST_SQUARES_FACTS, with_least_squares
from .settings import LogisticSettings


def scene(fitted: FittedGLM, settings: LogisticSettings, frames: Frames) -> Scene:
    """Draw the run, and the least-squares line if the user asks for it."""
    if not settings.versus:
        return descent_scene(fitted, settings, frames)
    return with_least_squares(
        fitted.spec, lambda line: descent_scene(fitted, settings, frames, lambda _weights: line)
    )


VIEW = View(
    "descent",
    N_("Descent"),
    (REGRESSION_DATA, *one_run("versus")),
    fit_by_solver,
    scene,
    dials=RUN_DIALS,
    draft_fit=fit_for_draft,
    facts=RUN_FACTS | LEAST_SQUARES_FACTS,
)
