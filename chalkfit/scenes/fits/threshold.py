"""The threshold is a choice: it moves the boundary, the confusion matrix and the ROC point."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit
from sklearn.metrics import auc, roc_curve

from algorithms.arrays import Array, Indices
from chalkfit.i18n import _
from chalkfit.scenes import marks, style, tex
from chalkfit.scenes.descent import fit_panel, surroundings
from chalkfit.scenes.model import Model
from chalkfit.scenes.remedies import notices
from chalkfit.scenes.scene import Moving, Panel, Scene, Sheet, Staged, Timeline, Trace
from chalkfit.scenes.style import literal

THRESHOLDS = np.arange(1, 100) / 100


def threshold_scene(model: Model, extra: Sequence[Trace] = ()) -> Scene:
    """The best fit, under every threshold. The counts are of test rows, if any are held out."""
    fit, cuts = model.best_fit(), logit(THRESHOLDS)
    rows = slice(None) if model.held_out is None else model.held_out
    eta, y = model.eta(model.data.X[rows], fit.weights[None])[0], model.data.index[rows]
    # Indexed [frame, actual, predicted].
    counts = np.array([np.bincount(2 * y + (eta > cut), minlength=4).reshape(2, 2) for cut in cuts])
    false_rate, true_rate = (counts[:, :, 1] / np.maximum(counts.sum(axis=2), 1)).T
    weights = np.tile(fit.weights, (len(cuts), 1))

    def share(name: str, part: int, whole: int) -> str:
        value = tex.number(part / whole, 3) if whole else tex.slot("–")
        return rf"{tex.text(name)}=\dfrac{{{tex.slot(part)}}}{{{tex.slot(whole)}}}={value}"

    formulas = [
        [share(_("accuracy"), tn + tp, len(y)), share(_("precision"), tp, tp + fp),
         share(_("recall"), tp, tp + fn), share(_("false positive rate"), fp, fp + tn)]
        for (tn, fp), (fn, tp) in counts.tolist()
    ]  # fmt: skip
    table = [
        [t, *map(int, c.ravel())] for t, c in zip(THRESHOLDS[9::10], counts[9::10], strict=True)
    ]
    heads = [
        _("threshold"),
        _("true negatives"),
        _("false positives"),
        _("false negatives"),
        _("true positives"),
    ]
    return Scene(
        [
            fit_panel(model, weights, fit.weights, cuts, extra),
            confusion_panel(model, counts),
            roc_panel(eta, y, false_rate, true_rate),
        ],
        Timeline.sweep(
            "threshold",
            [_("threshold {value:.2f}").format(value=t) for t in THRESHOLDS],
            THRESHOLDS,
            49,
        ),
        formulas,
        notices=notices(model, fit.findings),
        facts={
            f"{name}_{t}": int(counts[t - 1][cell])
            for t in (20, 50, 80)
            for name, cell in (("fp", (0, 1)), ("fn", (1, 0)))
        },
        sheets=[Sheet(_("Counts"), heads, table)],
        **surroundings(model),
    )


def confusion_panel(model: Model, counts: Indices) -> Panel:
    """The four counts."""
    names = [literal(name, 14) for name in model.data.classes]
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
        if model.held_out is None
        else _("The confusion matrix, on the test rows")
    )
    return Panel(traces, style.layout(title, x_axis, y_axis), title)


def roc_panel(eta: Array, y: Indices, false_rate: Array, true_rate: Array) -> Panel:
    """Every threshold's two rates, with a dot at this one's."""
    title, traces = _("The ROC curve"), [marks.line([0, 1], [0, 1], style.MUTED, 1, dash="dot")]
    if y.min() < y.max():
        x, up, _cuts = roc_curve(y, eta)
        title += f", AUC = {auc(x, up):.3f}"
        kept = np.unique(np.linspace(0, len(x) - 1, 600).astype(int))
        traces.append(marks.line(x[kept], up[kept], style.BLUE))
    traces.append(
        marks.dots(Moving(false_rate[:, None]), Moving(true_rate[:, None]), style.RED, 13)
    )
    axes = (
        style.axis(_("false positive rate"), (-0.03, 1.03)),
        style.axis(_("recall"), (-0.05, 1.05)),
    )
    return Panel(traces, style.layout(title, *axes), title, weight=1.5)
