"""The view that runs one solver on least squares, step by step."""

from chalkfit.controls.data import REGRESSION_DATA
from chalkfit.controls.models import RUN_DIALS, one_run
from chalkfit.drawing.glm.descent import descent_scene
from chalkfit.drawing.glm.results import RUN_FACTS
from chalkfit.i18n import N_
from chalkfit.models.glm.fitted import fit_by_solver, fit_for_draft
from chalkfit.topics.declaration import View

VIEW = View(
    "descent",
    N_("Descent"),
    (REGRESSION_DATA, *one_run()),
    fit_by_solver,
    descent_scene,
    dials=RUN_DIALS,
    draft_fit=fit_for_draft,
    facts=RUN_FACTS,
)
