"""The view that compares the multiclass strategies and softmax on the same held-out rows."""

import numpy as np

from algorithms.arrays import Array
from algorithms.findings import Finding
from chalkfit.controls.data import DATA
from chalkfit.data.builtin.catalog import SETS
from chalkfit.drawing import marks, style
from chalkfit.drawing.errors import confusion_panel
from chalkfit.drawing.per_frame import labeled_values
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Notice, Panel, Remedy, Scene, Timeline
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.comparison import Comparison
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.topics.declaration import View

from .controls import learner, strategy
from .fitting import training_notices
from .settings import HARD_NOISE, MulticlassSettings


def scene(fitted: Comparison, settings: MulticlassSettings, _frames: Frames) -> Scene:
    """Draw one frame for each strategy, and open at the chosen one."""
    data = fitted.data
    entries = fitted.strategies
    test = fitted.data.subset(np.asarray(fitted.test))
    sizes = _("Trained on {training:,} rows and tested on {test:,}.")
    captions = [sizes.format(training=len(data.y) - len(test.y), test=len(test.y))]
    if "softmax" not in entries:
        captions.append(_("Softmax is left out: it would have too many weights."))
    names = [entry.name for entry in entries.values()]
    predictions = [entry.fit.predict(test).values for entry in entries.values()]
    accuracy = np.mean(np.array(predictions) == test.y, axis=1)
    header = [_("classifiers trained"), _("rows seen"), _("accuracy")]
    results = list(zip(entries.values(), accuracy, strict=True))
    table = [[e.name, e.classifiers, e.rows_seen, as_percent(a)] for e, a in results]
    formulas = [
        labeled_values(header, [f"{e.classifiers:,}", f"{e.rows_seen:,}", percent(a)])
        for e, a in results
    ]
    matrix = confusion_panel(_("The confusion matrix"), data, test.y, predictions)
    opening = list(entries).index(settings.code)
    return Scene(
        [accuracy_panel(names, accuracy), matrix],
        Timeline.sweep(
            f"compare {settings.code}", names, range(len(names)), opening, 2 * len(names)
        ),
        formulas,
        captions,
        split=0.5,
        notices=too_easy_notices(accuracy, settings)
        + training_notices(entries[settings.code].fit, settings),
        narration=[
            describe_strategy(entry.name, entry.classifiers, score, accuracy)
            for entry, score in results
        ],
        tables=[ResultTable(_("The strategies"), ["", *header], table)],
        facts={"accuracy": dict(zip(entries, accuracy, strict=True))},
    )


def accuracy_panel(names: list[str], accuracy: Array) -> Panel:
    """Draw a bar for each strategy, and highlight the one of the current frame."""
    at = np.arange(len(names))
    bars = [np.column_stack(marks.boxes(0, accuracy[[i]], i - 0.3, i + 0.3)) for i in at]
    traces = [
        marks.area(*marks.xy(np.vstack(bars)), style.tint(style.BLUE, 0.4)),
        marks.area(*moving(bars), style.BLUE),
        marks.words(accuracy, at, [" " + percent(a) for a in accuracy], size=15, at="middle right"),
    ]
    x_axis = style.axis("", (0, 1.36), tickformat=".0%", tickvals=[0, 0.5, 1])
    ticks = style.ticks(at.tolist(), names)
    y_axis = style.axis("", (len(at) - 0.5, -0.5), showgrid=False, **ticks)
    return style.chart(_("Accuracy on the test rows"), traces, x_axis, y_axis)


def describe_strategy(name: str, classifiers: int, score: float, accuracies: Array) -> str:
    """Say how one strategy's accuracy compares with the best."""
    result = _("{name} gets {own} of the test rows right; classifiers trained: {count:,}.")
    rank = (
        _("No strategy does better.") if score == accuracies.max() else _("The best gets {best}.")
    )
    if np.ptp(accuracies) == 0:
        rank = _("Every strategy has that accuracy.")
    facts = {"own": percent(score), "best": percent(accuracies.max())}
    return sentences(result, rank).format(name=name, count=classifiers, **facts)


def too_easy_notices(accuracy: Array, settings: MulticlassSettings) -> list[Notice]:
    """Return a notice if every strategy is always right, so that none can be ranked."""
    if accuracy.min() < 1:
        return []
    finding = Finding("too_easy", "Every strategy is always right, so this data cannot rank them.")
    has_noise = (
        settings.data.id in SETS
        and SETS[settings.data.id].size
        and settings.data.noise < HARD_NOISE
    )
    return [Notice(finding, [Remedy(_("Add noise"), {"noise": HARD_NOISE})] if has_noise else [])]


CONTROLS = (DATA, strategy, "decoding", learner("split"))

FACTS = {
    "accuracy_<strategy>": N_("the test accuracy of ovr, ovo, auto, softmax or the chosen code")
}

VIEW = View("compare", N_("Compare"), CONTROLS, Comparison.of, scene, facts=FACTS)
