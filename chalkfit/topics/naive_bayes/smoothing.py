"""One case's product, under more and more smoothing."""

from dataclasses import replace

import numpy as np

from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Scene, Timeline
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import from_log, plain, sentences, short
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.naive_bayes import FittedNaiveBayes
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from .case import Case, estimate_sheets
from .controls import CASE, TABLE
from .evidence import Evidence, shortened
from .pictures import table_panel, waterfall_panel
from .settings import BayesSettings
from .story import standing

ALPHAS = (0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100, 1_000)


def fit(data: Dataset, settings: BayesSettings) -> Sweep[FittedNaiveBayes]:
    """The same counts under each α."""
    subject = _("naive Bayes at this frame's α = {alpha}")
    return Sweep(
        data,
        [
            FittedNaiveBayes(
                data,
                a,
                settings.ddof,
                None,
                settings.smooth_prior,
                subject=subject.format(alpha=plain(a)),
            )
            for a in ALPHAS
        ],
    )


def by_alpha(sweep: Sweep[FittedNaiveBayes], also: float) -> ResultTable:
    """Every estimate under each α of the timeline, and under one more."""
    alphas = sorted({*ALPHAS, also})
    tables = [replace(sweep.at(0), alpha=alpha).weights().rows[:200] for alpha in alphas]
    rows = [
        [across[0][0], name, *(row[1 + k] for row in across)]
        for across in zip(*tables, strict=True)
        for k, name in enumerate(sweep.data.classes)
    ]
    return ResultTable(
        _("The estimates for each α"), [_("term"), _("class"), *map(plain, alphas)], rows
    )


def story(case: Case, evidence: Evidence, frame: int, fitted: FittedNaiveBayes) -> str:
    """What this much smoothing does to the case."""
    counts = [factor for factor in case.factors(fitted)[1:] if factor.workings]
    zeros = [factor.label for factor in counts if np.isneginf(factor.logs).any()]
    strongest = 0 if zeros else max((np.ptp(factor.logs) for factor in counts), default=0)
    if not counts and fitted.smooth_prior:
        said = _("α = {alpha} changes only the prior here, as this case has no category.")
    elif not counts:
        said = _("α = {alpha} changes nothing here: smoothing acts only on counts of categories.")
    elif zeros:
        said = _(
            "At α = 0, one class has no row with “{label}”, and that zero wipes out its product."
        )
    elif not fitted.alpha:
        said = _("At α = 0 the counts stand as they are, and this case meets no zero among them.")
    else:
        said = _(
            "With α = {alpha} added to every count, no category's factor is 0, and the strongest "
            "is {ratio} times as large in one class as in another."
        )
    facts = {
        "alpha": plain(fitted.alpha),
        "label": short("".join(zeros[:1]), 32),
        "ratio": from_log(float(strongest), 3),
    }
    return sentences(said.format(**facts), standing(evidence, frame))


def scene(sweep: Sweep[FittedNaiveBayes], settings: BayesSettings, _frames: Frames) -> Scene:
    """From no smoothing to so much that the categories say nothing."""
    case = Case(sweep.at(0), settings)
    evidence = Evidence(case.data, [shortened(case.factors(fitted)) for fitted in sweep.fits])
    labels = [f"α = {plain(alpha)}: {evidence.verdict(i)}" for i, alpha in enumerate(ALPHAS)]
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence)],
        Timeline.sweep("smoothing", labels, ALPHAS, 0, 14),
        evidence.formulas(),
        [case.caption(), *evidence.captions()],
        split=0.6,
        narration=[story(case, evidence, i, fitted) for i, fitted in enumerate(sweep.fits)],
        notices=case.notices(),
        tables=lambda frame: [*estimate_sheets(sweep.at(frame)), by_alpha(sweep, settings.alpha)],
    )


VIEW = View("smoothing", N_("Smoothing"), (TABLE, *CASE), fit, scene)
