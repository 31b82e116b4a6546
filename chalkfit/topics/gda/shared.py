"""The controls, the fit and the findings that the views of GDA have in common."""

import numpy as np

from algorithms.arrays import Array
from chalkfit.controls.data import DATA
from chalkfit.controls.kinds import Dial, Group, Item, Select
from chalkfit.controls.models import DIVISOR
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.remedies import drop_last
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import N_, _
from chalkfit.models.fitted import Fitted
from chalkfit.models.gda import FittedGDA

from .settings import GDASettings

FORM_NAMES = {
    "shared": N_("Shared"),
    "per_class": N_("Per class"),
    "diagonal": N_("Diagonal, per class"),
}
PRIOR_DIAL = Dial(
    "prior",
    N_("Prior φ"),
    (None, 0.01, 0.05, *(n / 10 for n in range(1, 10)), 0.95, 0.99),
    help=N_("The prior of the last class. Auto is its share of the rows."),
)
COVARIANCE = Select("covariance", N_("Covariance"), FORM_NAMES)
PICTURE = Select(
    "picture",
    N_("Picture"),
    {"two": N_("Two features"), "one": N_("One feature")},
    when=lambda now: len(now.data.features) > 1,
)


def controls(*more: Item) -> tuple[Item, ...]:
    """For a view with a picture of the data, with these folded away too."""
    return DATA, COVARIANCE, Group(N_("More about the model"), (DIVISOR, PICTURE, *more))


def fit_gda(subject: str, data: Dataset, settings: GDASettings) -> FittedGDA:
    """GDA on all rows, with the prior that the dial has set."""
    fitted = FittedGDA.of(data, settings.covariance, settings.ddof, _(subject))
    return (
        fitted.with_priors(steered(fitted.gda.priors_, settings.prior))
        if settings.prior
        else fitted
    )


def steered(priors: Array, last: float) -> Array:
    """The last class gets this prior, and the others share the rest as before."""
    return np.r_[(1 - last) * (priors[:-1] / priors[:-1].sum()), last]


def singularities(fitted: Fitted) -> list[Notice]:
    """Each singular covariance, with what would cure it."""
    share = Remedy(_("Share one covariance"), {"covariance": "shared"})
    return [
        Notice(
            f, [share] * bool(f.fields.get("classes")) + drop_last(fitted.data, f.fields["columns"])
        )
        for f in fitted.findings[:3]
    ]
