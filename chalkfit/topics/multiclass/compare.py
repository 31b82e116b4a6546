"""The strategies and softmax, on the same held-out rows."""

import numpy as np

from algorithms.arrays import Array
from algorithms.findings import Finding
from chalkfit.controls.data import DATA
from chalkfit.data.builtin.catalog import SETS
from chalkfit.drawing import marks, style
from chalkfit.drawing.errors import confusion_panel
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Notice, Remedy, Scene, Timeline
from chalkfit.drawing.tex import slot, text
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.comparison import Comparison
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.topics.declaration import View

from .settings import HARD, MulticlassSettings
from .shared import learner, strategy, training_notices


def scene(fitted: Comparison, settings: MulticlassSettings, _frames: Frames) -> Scene:
    """One frame per strategy, opening on the chosen one."""
    data, entries, test = (
        fitted.data,
        fitted.strategies,
        fitted.data.subset(np.asarray(fitted.test)),
    )
    said = [
        _("Trained on {training:,} rows and tested on {test:,}.").format(
            training=len(data.y) - len(test.y), test=len(test.y)
        )
    ]
    said += [_("Softmax is left out: it would have too many weights.")] * ("softmax" not in entries)
    names, at = [entry.name for entry in entries.values()], np.arange(len(entries))
    guesses = [entry.fit.predict(test).values for entry in entries.values()]
    accuracy = np.mean(np.array(guesses) == test.y, axis=1)
    bars = [np.column_stack(marks.boxes(0, accuracy[[i]], i - 0.3, i + 0.3)) for i in at]
    traces = [
        marks.area(*marks.xy(np.vstack(bars)), style.tint(style.BLUE, 0.4)),
        marks.area(*moving(bars), style.BLUE),
        marks.words(accuracy, at, [" " + percent(a) for a in accuracy], size=15, at="middle right"),
    ]
    title = _("Accuracy on the test rows")
    y_axis = style.axis(
        "", (len(at) - 0.5, -0.5), showgrid=False, **style.ticks(at.tolist(), names)
    )
    x_axis = style.axis("", (0, 1.36), tickformat=".0%", tickvals=[0, 0.5, 1])
    heads = [_("classifiers trained"), _("rows seen"), _("accuracy")]
    rows = [
        [e.classifiers, e.rows_seen, as_percent(a)]
        for e, a in zip(entries.values(), accuracy, strict=True)
    ]
    formulas = [
        [rf"{text(head)}:\;{slot(value)}" for head, value in zip(heads, values, strict=True)]
        for e, a in zip(entries.values(), accuracy, strict=True)
        for values in [(f"{e.classifiers:,}", f"{e.rows_seen:,}", percent(a))]
    ]
    table = [[name, *row] for name, row in zip(names, rows, strict=True)]
    matrix = confusion_panel(_("The confusion matrix"), data, test.y, guesses)
    opening = list(entries).index(settings.code)
    return Scene(
        [style.chart(title, traces, x_axis, y_axis), matrix],
        Timeline.sweep(f"compare {settings.code}", names, at, opening, 2 * len(at)),
        formulas,
        said,
        split=0.5,
        notices=too_easy(accuracy, settings)
        + training_notices(entries[settings.code].fit, settings),
        narration=[
            story(entry.name, entry.classifiers, own, accuracy)
            for entry, own in zip(entries.values(), accuracy, strict=True)
        ],
        tables=[ResultTable(_("The strategies"), ["", *heads], table)],
        facts={"accuracy": dict(zip(entries, accuracy, strict=True))},
    )


def story(name: str, classifiers: int, own: float, all: Array) -> str:
    """One strategy's place."""
    result = _("{name} gets {own} of the test rows right; classifiers trained: {count:,}.")
    place = _("No strategy does better.") if own == all.max() else _("The best gets {best}.")
    if np.ptp(all) == 0:
        place = _("Every strategy has that accuracy.")
    facts = {"own": percent(own), "best": percent(all.max())}
    return sentences(result, place).format(name=name, count=classifiers, **facts)


def too_easy(accuracy: Array, settings: MulticlassSettings) -> list[Notice]:
    """Data on which there is nothing to compare."""
    if accuracy.min() < 1:
        return []
    finding = Finding("too_easy", "Every strategy is always right, so this data cannot rank them.")
    can = settings.data.id in SETS and SETS[settings.data.id].size and settings.data.noise < HARD
    return [Notice(finding, [Remedy(_("Add noise"), {"noise": HARD})] if can else [])]


CONTROLS = (DATA, strategy, "decoding", learner("split"))

FACTS = {
    "accuracy_<strategy>": N_("the test accuracy of ovr, ovo, auto, softmax or the chosen code"),
}

VIEW = View("compare", N_("Compare"), CONTROLS, Comparison.of, scene, facts=FACTS)
