"""The controls and the model that the views with a loss landscape share."""

from chalkfit.controls.models import SOLVER_OPTIONS, family, more_about_the_model, scaling
from chalkfit.data.dataset import Dataset
from chalkfit.models.glm.specification import Specification
from chalkfit.settings.models import FitSettings

MODEL_CONTROLS = (scaling, more_about_the_model(*SOLVER_OPTIONS, "l2", family))


def specification_with_optimum(data: Dataset, settings: FitSettings) -> Specification:
    """Return the model's specification. Raise if its optimum would be too costly to find."""
    spec = Specification(data, settings)
    spec.require_optimum()
    return spec
