"""The controls, the fit and the findings that the views of GDA have in common."""

import numpy as np

from chalkfit.controls.data import DATA
from chalkfit.controls.kinds import Group, Item, declared
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.remedies import drop_last
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, short
from chalkfit.models.fitted import Fitted
from chalkfit.models.gda import FittedGDA, with_last_prior

from .settings import GDASettings

#: For a view without that dial, once another view has set it.
CHOSEN_PRIOR = declared("prior", when=lambda now: now.settings.prior)
PICTURE = declared("picture", when=lambda now: len(now.data.features) > 1)


def controls(*more: Item) -> tuple[Item, ...]:
    """For a view with a picture of the data, with these folded away too."""
    return DATA, "covariance", Group(N_("More about the model"), ("ddof", PICTURE, *more))


def fit_gda(subject: str, data: Dataset, settings: GDASettings) -> FittedGDA:
    """GDA on all rows, with the prior that the dial has set."""
    fitted = FittedGDA.of(data, settings.covariance, settings.ddof, _(subject))
    own = fitted.gda.priors_
    is_own = settings.prior is None or np.isclose(settings.prior, own[-1], rtol=1e-12)
    return fitted if is_own else fitted.with_priors(with_last_prior(own, settings.prior))


def about_the_prior(data: Dataset, prior: float | None) -> list[str]:
    """Say so, if the user has chosen one."""
    said = _("The prior of “{name}” is set to {prior}; it is not the data's.")
    return [said.format(name=short(data.classes[-1], 24), prior=plain(prior, 3))] if prior else []


def singularities(fitted: Fitted) -> list[Notice]:
    """Each singular covariance, with what would cure it."""
    share = Remedy(_("Share one covariance"), {"covariance": "shared"})
    return [
        Notice(
            f, [share] * bool(f.fields.get("classes")) + drop_last(fitted.data, f.fields["columns"])
        )
        for f in fitted.findings[:3]
    ]
