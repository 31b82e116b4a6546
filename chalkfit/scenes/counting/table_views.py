"""One case's product: factor by factor, under more and more smoothing, and with a column copied."""

import numpy as np

from chalkfit.i18n import _
from chalkfit.scenes import marks, style
from chalkfit.scenes.scene import Panel, Scene, Timeline
from chalkfit.scenes.style import literal, plain

from .evidence import Evidence, Factor, shortened
from .pictures import table_panel, waterfall_panel
from .table_case import TableCase

ALPHAS = (0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100, 1_000)
COPIES = 10


def factor_timeline(evidence: Evidence) -> Timeline:
    """One frame per factor."""
    labels = [
        _("factor {number} of {total}").format(number=i + 1, total=evidence.rows)
        for i in range(evidence.rows)
    ]
    labels[-1] += ": " + evidence.verdict(-1)
    return Timeline.stages("factors", labels, 1.3)


def product_scene(case: TableCase) -> Scene:
    """Numeric columns give densities, which can exceed 1."""
    alpha = case.settings.alpha
    evidence = Evidence.one_by_one(case.data, shortened(case.factors(alpha)))
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence)],
        factor_timeline(evidence),
        evidence.formulas(),
        [
            case.caption(),
            *evidence.captions(),
            _("A number's factor is a density, and can exceed 1."),
        ],
        split=0.6,
        notices=evidence.notices() + case.notices(),
        sheets=case.sheets(alpha),
        facts={"products": np.exp(np.minimum(evidence.joints[-1], 700)).tolist()},
    )


def smoothing_scene(case: TableCase) -> Scene:
    """From no smoothing to so much that the categories say nothing."""
    evidence = Evidence(case.data, [shortened(case.factors(alpha)) for alpha in ALPHAS])
    labels = [f"α = {plain(alpha)}: {evidence.verdict(i)}" for i, alpha in enumerate(ALPHAS)]
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence)],
        Timeline.sweep("smoothing", labels, ALPHAS, 0, 14),
        evidence.formulas(),
        [
            case.caption(),
            *evidence.captions(),
            _("α is added to every count. At 0, one zero count wipes out the rest."),
        ],
        split=0.6,
        notices=case.notices(),
        sheets=case.sheets(0),
    )


def copies_scene(case: TableCase) -> Scene:
    """One feature alone, counted again and again. The copies add no knowledge, only confidence."""
    factors = case.factors(case.settings.alpha)
    prior, copied = factors[0], factors[1 + min(case.settings.copied, len(factors) - 2)]
    counts = np.arange(1, COPIES + 1)
    evidence = Evidence(
        case.data, [[prior, *[Factor(copied.label, copied.logs)] * n] for n in counts]
    )
    k = int(np.nan_to_num(evidence.posteriors[-1]).argmax())
    confidence = evidence.posteriors[:, k]
    title = _("The posterior of “{name}”").format(name=literal(case.data.classes[k], 16))
    traces = [
        marks.line(
            [0, COPIES + 1],
            [confidence[0]] * 2,
            style.INK,
            1.5,
            _("what the evidence supports"),
            "dash",
        ),
        *marks.followed(1.0 * counts, confidence, name=_("what naive Bayes says")),
    ]
    axes = (
        style.axis(_("copies of the feature"), (0.6, COPIES + 0.4), dtick=1),
        style.axis("", (0, 1.04)),
    )
    return Scene(
        [
            Panel(traces, style.layout(title, *axes, True), title),
            waterfall_panel(evidence, named=True),
        ],
        Timeline.sweep(
            "copies", [f"× {n}: {evidence.verdict(int(n) - 1)}" for n in counts], counts, 4, 10
        ),
        evidence.formulas(),
        [
            case.caption(),
            *evidence.captions(),
            _(
                "The model sees only this feature. It takes each copy for new, independent "
                "evidence."
            ),
        ],
        split=0.5,
        notices=evidence.notices() + case.notices(),
        sheets=case.sheets(case.settings.alpha),
        facts={"once": confidence[0], "five_times": confidence[4]},
    )
