"""The view that builds one case's product, factor by factor."""

from dataclasses import replace

import numpy as np

from chalkfit.controls.data import NOISE
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Scene
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain
from chalkfit.models.frames import Frames
from chalkfit.models.naive_bayes import FittedNaiveBayes
from chalkfit.topics.declaration import View

from .case import Case, estimate_sheets
from .controls import CASE, TABLE
from .evidence import USUAL_ALPHAS, Evidence, shortened
from .narration import describe_factors
from .pictures import table_panel, waterfall_panel
from .settings import BayesSettings


def fit(data: Dataset, settings: BayesSettings) -> FittedNaiveBayes:
    """Fit naive Bayes on all features."""
    subject = _("naive Bayes with all its factors, at α = {alpha}")
    subject = subject.format(alpha=plain(settings.alpha))
    return FittedNaiveBayes(
        data, settings.alpha, settings.ddof, None, settings.smooth_prior, subject=subject
    )


def scene(fitted: FittedNaiveBayes, settings: BayesSettings, _frames: Frames) -> Scene:
    """Draw one frame for each factor. A numeric column gives a density, which can exceed 1."""
    case = Case(fitted, settings)
    evidence = Evidence.one_by_one(case.data, shortened(case.factors(fitted)))
    others = [
        Evidence(case.data, [shortened(case.factors(replace(fitted, alpha=a)))])
        for a in USUAL_ALPHAS
    ]
    numeric = not all(feature.indicator for feature in fitted.data.features)
    density = [_("A number's factor is a density, and can exceed 1.")] if numeric else []
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence, others)],
        evidence.timeline(),
        evidence.formulas(),
        [case.caption(), *evidence.captions(), *density],
        split=0.6,
        narration=describe_factors(evidence),
        notices=evidence.notices() + case.notices(),
        tables=estimate_sheets(fitted),
        facts={
            "prior": np.exp(evidence.joints[0]).tolist(),
            "product": np.exp(np.minimum(evidence.joints[-1], 700)).tolist(),
            "posterior": evidence.posteriors[-1].tolist(),
        },
    )


FACTS = {
    "prior_<class>": N_("a class's prior; classes count from 0"),
    "product_<class>": N_("its prior times all its factors"),
    "posterior_<class>": N_("its posterior for the case"),
}

VIEW = View(
    "product", N_("The product"), (TABLE, *CASE), fit, scene, dials=("alpha", NOISE), facts=FACTS
)
