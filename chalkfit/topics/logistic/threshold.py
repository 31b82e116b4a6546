"""The threshold is a choice: it moves the boundary, the confusion matrix and the ROC point."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import logit
from sklearn.metrics import auc, roc_curve

from algorithms.arrays import Array, Indices
from chalkfit.controls.data import DATA, NOISE
from chalkfit.controls.models import more_about_the_model
from chalkfit.data.dataset import Dataset
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.glm.descent import fit_panel, tools_and_captions
from chalkfit.drawing.glm.remedies import notices
from chalkfit.drawing.scene import Moving, Panel, Scene, Staged, Timeline, Trace
from chalkfit.drawing.style import literal
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import counted, proportion, sentences, short
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.glm.specification import Specification
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from .rival import RIVAL_FACTS, with_rival
from .settings import LogisticSettings

THRESHOLDS = np.arange(1, 100) / 100


def fit(data: Dataset, settings: LogisticSettings) -> Sweep[FittedGLM]:
    """The one optimum, under every threshold."""
    spec, subject = (
        Specification(data, settings),
        _("the optimum, cut at this frame's threshold of {value:.2f}"),
    )
    best = FittedGLM.of(spec, spec.best, "")
    return Sweep(
        data,
        [replace(best, threshold=t, subject=subject.format(value=t)) for t in THRESHOLDS.tolist()],
    )


def scene(sweep: Sweep[FittedGLM], settings: LogisticSettings, frames: Frames) -> Scene:
    """The three pictures, and if asked for the rival."""
    draw = partial(threshold_scene, sweep.at(0), frames)
    return with_rival(sweep.at(0).spec, draw) if settings.versus else draw([])


def threshold_scene(fitted: FittedGLM, frames: Frames, extra: Sequence[Trace]) -> Scene:
    """The counts are of test rows, if any are held out."""
    spec, best, cuts = fitted.spec, fitted.run.fit.weights, logit(THRESHOLDS)
    now = frames.among(THRESHOLDS)
    rows = slice(None) if spec.held_out is None else spec.held_out
    eta, y = spec.eta(spec.data.X[rows], best[None])[0], spec.data.index[rows]
    # Indexed [frame, actual, predicted].
    counts = np.array([np.bincount(2 * y + (eta > cut), minlength=4).reshape(2, 2) for cut in cuts])
    false_rate, true_rate = (counts[:, :, 1] / np.maximum(counts.sum(axis=2), 1)).T
    weights = np.tile(best, (len(cuts[now]), 1))

    formulas = [
        [tex.share(_("accuracy"), tn + tp, len(y)), tex.share(_("precision"), tp, tp + fp),
         tex.share(_("recall"), tp, tp + fn), tex.share(_("false positive rate"), fp, fp + tn)]
        for (tn, fp), (fn, tp) in counts[now].tolist()
    ]  # fmt: skip
    heads = [
        _("threshold"),
        _("true negatives"),
        _("false positives"),
        _("false negatives"),
        _("true positives"),
    ]

    def sheets(frame: int) -> list[ResultTable]:
        table = [
            [THRESHOLDS[i], *counts[i].ravel().tolist()] for i in sorted({*range(9, 99, 10), frame})
        ]
        note = "" if spec.held_out is None else _("Only the test rows are counted.")
        return [ResultTable(_("Counts"), heads, table, note)]

    labels = [_("threshold {value:.2f}").format(value=t) for t in THRESHOLDS]
    return Scene(
        [
            fit_panel(spec, weights, best, cuts[now], extra),
            confusion_panel(spec, counts),
            roc_panel(eta, y, false_rate, true_rate),
        ],
        Timeline.sweep("threshold", labels, THRESHOLDS, 49),
        formulas,
        notices=notices(spec, fitted.findings),
        facts=facts(counts),
        tables=sheets,
        narration=narration(spec, THRESHOLDS[now], counts[now]),
        in_play=Trends(
            labels,
            Quantity(_("the number of false positives"), counts[:, 0, 1], counted),
            Quantity(_("the number of false negatives"), counts[:, 1, 0], counted),
        ),
        **tools_and_captions(spec),
    )


@np.errstate(invalid="ignore")
def facts(counts: Indices) -> dict[str, Staged]:
    """For each threshold."""
    tn, fp, fn, tp = counts.reshape(-1, 4).T
    found = {
        "threshold": THRESHOLDS, "false_positives": fp, "false_negatives": fn,
        "accuracy": (tp + tn) / (tn + fp + fn + tp),
        "precision": tp / (tp + fp), "recall": tp / (tp + fn),
    }  # fmt: skip
    return {name: Staged(values.tolist()) for name, values in found.items()}


def narration(spec: Specification, thresholds: Array, counts: Indices) -> list[str]:
    """The two kinds of mistake, which the threshold trades."""
    rule = _("A row is called “{name}” if the model finds that over {value:.0%} likely.")
    trade = _("False positives: {fp:,}; false negatives: {fn:,}.")
    if spec.held_out is not None:
        trade = _(
            "Among the hollow test rows, false positives: {fp:,}; false negatives: {fn:,}; any "
            "other rings are on training rows."
        )
    name = short(spec.data.classes[1], 24)
    return [
        sentences(rule.format(value=t, name=name), trade.format(fp=fp, fn=fn))
        for t, ((_tn, fp), (fn, _tp)) in zip(thresholds, counts.tolist(), strict=True)
    ]


def confusion_panel(spec: Specification, counts: Indices) -> Panel:
    """The four counts."""
    names = [literal(name, 14) for name in spec.data.classes]
    actual, predicted = np.indices((2, 2)).reshape(2, -1)

    def cells(chosen: object, color: str) -> Trace:
        x, y = predicted[actual == predicted if chosen else actual != predicted], np.arange(2)
        return marks.area(
            *marks.boxes(x - 0.48, x + 0.48, y - 0.45, y + 0.45), style.tint(color, 0.2)
        )

    texts = Staged([[f"{n:,}" for n in frame.ravel()] for frame in counts])
    traces = [
        cells(True, style.GREEN),
        cells(False, style.RED),
        marks.words(predicted, actual, texts, size=20),
    ]
    x_axis, y_axis = (
        style.axis(
            title,
            span,
            showgrid=False,
            showline=False,
            fixedrange=True,
            **style.ticks([0, 1], names),
        )
        for title, span in ((_("predicted"), (-0.5, 1.5)), (_("actual"), (1.5, -0.5)))
    )
    title = (
        _("The confusion matrix")
        if spec.held_out is None
        else _("The confusion matrix, on the test rows")
    )
    return style.chart(title, traces, x_axis, y_axis)


def roc_panel(eta: Array, y: Indices, false_rate: Array, true_rate: Array) -> Panel:
    """Every threshold's two rates, with a dot at this one's."""
    title, traces = _("The ROC curve"), [marks.line([0, 1], [0, 1], style.MUTED, 1, dash="dot")]
    if y.min() < y.max():
        x, up, _cuts = roc_curve(y, eta)
        title += f", AUC = {proportion(auc(x, up))}"
        kept = np.unique(np.linspace(0, len(x) - 1, 600).astype(int))
        traces.append(marks.line(x[kept], up[kept], style.BLUE))
    traces.append(
        marks.dots(Moving(false_rate[:, None]), Moving(true_rate[:, None]), style.RED, 13)
    )
    axes = (
        style.axis(_("false positive rate"), (-0.03, 1.03)),
        style.axis(_("recall"), (-0.05, 1.05)),
    )
    return style.chart(title, traces, *axes, weight=1.5)


FACTS = {
    "threshold": N_("this frame's threshold"),
    "false_positives": N_("negative rows called positive, in this frame"),
    "false_negatives": N_("positive rows called negative, in this frame"),
    "accuracy": N_("the share of rows called rightly, in this frame"),
    "precision": N_("the share of positive calls that are right, in this frame"),
    "recall": N_("the share of positive rows that are found, in this frame"),
}

VIEW = View(
    "threshold",
    N_("Threshold"),
    (DATA, more_about_the_model(), "versus"),
    fit,
    scene,
    sweeps="threshold",
    dials=("l2", NOISE),
    facts=FACTS | RIVAL_FACTS,
)
