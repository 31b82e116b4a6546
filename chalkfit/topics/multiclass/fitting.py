"""Training a code's classifiers, and the notices and remedies that can result."""

from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import _
from chalkfit.models.fitted import Fitted
from chalkfit.models.multiclass import FittedCode

from .settings import MulticlassSettings


def uses_data(settings: MulticlassSettings) -> bool:
    """Return False if the view works on paper, with typed answers and no data."""
    return not (settings.paper and settings.view in ("decode", "design", "break"))


def fit_code(data: Dataset, settings: MulticlassSettings) -> Fitted:
    """Train a classifier for each column of the code, unless the view works on paper."""
    return FittedCode.of(data, settings) if uses_data(settings) else Fitted(data)


def training_notices(fitted: Fitted, settings: MulticlassSettings) -> list[Notice]:
    """Return a notice for each finding of the classifiers' training."""
    penalize = [Remedy(_("Add an L2 penalty"), {"l2": 0.01})] if settings.base == "logistic" else []
    return [Notice(finding, penalize) for finding in fitted.findings]
