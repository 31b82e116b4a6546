"""The view that counts one feature several times, which makes naive Bayes overconfident."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from chalkfit.controls.data import NOISE
from chalkfit.controls.kinds import Context, Control, Select
from chalkfit.data.dataset import Dataset
from chalkfit.drawing import marks, style
from chalkfit.drawing.per_frame import frame_facts
from chalkfit.drawing.scene import Scene, Timeline
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.naive_bayes import FittedNaiveBayes
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from .case import Case, estimate_sheets
from .controls import CASE, TABLE
from .evidence import USUAL_ALPHAS, Evidence
from .narration import describe_leader
from .pictures import waterfall_panel
from .settings import BayesSettings

COPIES = 10


def copied_feature(data: Dataset, settings: BayesSettings) -> int:
    """Return the chosen feature, or the last one if there are too few."""
    return min(settings.copied, len(data.features) - 1)


def feature_choice(now: Context) -> Iterator[Control]:
    """Yield the control that chooses the feature to copy."""
    names = dict(enumerate(now.data.names))
    yield Select(
        "copied", _("Feature to copy"), names, value=copied_feature(now.data, now.settings)
    )


def fit(data: Dataset, s: BayesSettings) -> Sweep[FittedNaiveBayes]:
    """Return naive Bayes on one copy of the feature, on two copies, and so on."""
    j = copied_feature(data, s)
    subject = _("naive Bayes on “{name}” alone, counted × {count} as in this frame")
    model = FittedNaiveBayes(data, s.alpha, s.ddof, None, s.smooth_prior)
    fits = [
        replace(model, copies=(j,) * n, subject=subject.format(name=data.names[j], count=n))
        for n in range(1, COPIES + 1)
    ]
    return Sweep(data, fits)


def scene(sweep: Sweep[FittedNaiveBayes], settings: BayesSettings, _frames: Frames) -> Scene:
    """Draw the posterior against the number of copies."""
    once = sweep.at(0)
    counts = np.arange(1, COPIES + 1)
    case = Case(once, settings)

    def products(alpha: float) -> Evidence:
        prior, *factors = case.factors(replace(once, alpha=alpha))
        bare = [factor._replace(workings=()) for factor in factors]
        return Evidence(case.data, [[prior, *(bare[j] for j in f.columns)] for f in sweep.fits])

    evidence, *others = map(products, (once.alpha, *USUAL_ALPHAS))
    k = int(np.nan_to_num(evidence.posteriors[-1]).argmax())
    confidence = evidence.posteriors[:, k]
    title = _("The posterior of “{name}”").format(name=style.literal(case.data.classes[k], 16))
    supported = _("what the evidence supports")
    traces = [
        marks.line([0, COPIES + 1], [confidence[0]] * 2, style.INK, 1.5, supported, "dash"),
        *marks.curve_with_dot(
            1.0 * counts, confidence, name=_("what naive Bayes says"), term="posterior"
        ),
    ]
    x_axis = style.axis(_("copies of the feature"), (0.6, COPIES + 0.4), dtick=1)
    curve = style.chart(title, traces, x_axis, style.axis("", (0, 1.04)), True)
    labels = [f"× {n}: {evidence.verdict(int(n) - 1)}" for n in counts]
    alone = _("The model sees only this one feature, counted once.")
    again = _(
        "Counted {count} times, the same fact passes for new, independent evidence each time."
    )
    table = [[int(n), *shares] for n, shares in zip(counts, evidence.posteriors, strict=True)]
    posteriors = ResultTable(
        _("The posterior"), [_("copies of the feature"), *case.data.classes], table
    )
    return Scene(
        [curve, waterfall_panel(evidence, others, named=True)],
        Timeline.sweep("copies", labels, counts, 4, 10),
        evidence.formulas(),
        [case.caption(), *evidence.captions()],
        split=0.5,
        narration=[
            sentences(again.format(count=n) if n > 1 else alone, describe_leader(evidence, n - 1))
            for n in counts.tolist()
        ],
        notices=evidence.notices() + case.notices(),
        tables=[posteriors, *estimate_sheets(once)],
        facts=frame_facts(copies=counts, posterior=confidence),
    )


FACTS = {
    "copies": N_("how often this frame counts the feature"),
    "posterior": N_("the posterior of the class that the copies favor, in this frame"),
}

VIEW = View(
    "copies",
    N_("Copied features"),
    (TABLE, feature_choice, *CASE),
    fit,
    scene,
    dials=("alpha", NOISE),
    facts=FACTS,
)
