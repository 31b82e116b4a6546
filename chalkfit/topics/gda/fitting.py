"""Fitting GDA with the user's prior, and the captions and notices about that fit."""

import numpy as np

from chalkfit.data.dataset import Dataset
from chalkfit.drawing.remedies import drop_last
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import _
from chalkfit.i18n.formatting import plain, short
from chalkfit.models.fitted import Fitted
from chalkfit.models.gda import FittedGDA, with_last_prior

from .settings import GDASettings


def fit_gda(subject: str, data: Dataset, settings: GDASettings) -> FittedGDA:
    """Fit GDA on all rows, with the prior that the user has set, if any."""
    fitted = FittedGDA.of(data, settings.covariance, settings.ddof, _(subject))
    estimated = fitted.gda.priors_
    is_estimated = settings.prior is None or np.isclose(settings.prior, estimated[-1], rtol=1e-12)
    return (
        fitted if is_estimated else fitted.with_priors(with_last_prior(estimated, settings.prior))
    )


def prior_captions(data: Dataset, prior: float | None) -> list[str]:
    """Return a caption if the user has set the prior."""
    template = _("The prior of “{name}” is set to {prior}; it is not the data's.")
    return (
        [template.format(name=short(data.classes[-1], 24), prior=plain(prior, 3))] if prior else []
    )


def singularity_notices(fitted: Fitted) -> list[Notice]:
    """Return a notice for each singular covariance, with its remedies."""
    share = Remedy(_("Share one covariance"), {"covariance": "shared"})
    notices = []
    for finding in fitted.findings[:3]:
        drop = drop_last(fitted.data, finding.fields["columns"])
        notices.append(Notice(finding, [share, *drop] if finding.fields.get("classes") else drop))
    return notices
