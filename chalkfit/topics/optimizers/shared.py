"""What the views on a landscape have in common."""

from chalkfit.controls.models import SOLVER_OPTIONS, family, more_about_the_model, scaling
from chalkfit.data.dataset import Dataset
from chalkfit.models.glm.specification import Specification
from chalkfit.settings.models import FitSettings

THE_REST = (scaling, more_about_the_model(*SOLVER_OPTIONS, "l2", family))


def measurable(data: Dataset, settings: FitSettings) -> Specification:
    """These views measure a run against the optimum, so that must be within reach."""
    spec = Specification(data, settings)
    spec.require_optimum()
    return spec
