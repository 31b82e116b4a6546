"""The strategies and softmax, on the same held-out rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.metrics import confusion_matrix

from algorithms.arrays import Indices
from chalkfit.i18n import _
from chalkfit.scenes import marks, style
from chalkfit.scenes.class_grid import class_grid
from chalkfit.scenes.model import Model
from chalkfit.scenes.regions import moving
from chalkfit.scenes.scene import Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import percent
from chalkfit.scenes.tex import slot, text
from chalkfit.settings.pages import FitSettings

from .bench import TEST_SHARE, Bench, require_affordable
from .presets import NAMES


class Entry(NamedTuple):
    """One strategy's cost and its answers on the test rows."""

    name: str
    classifiers: int
    rows_seen: int
    guesses: Indices


def coded(bench: Bench) -> Entry:
    """A strategy that is a code."""
    guesses = bench.predict(bench.data.X[~bench.training])
    return Entry(_(NAMES[bench.settings.code]), bench.code.shape[1], bench.rows_seen, guesses)


def softmax(bench: Bench) -> Entry | None:
    """One model for all classes, with the same terms and penalty, unless it is too large."""
    s = bench.settings
    degree = s.degree if s.base == "logistic" else 1
    options = FitSettings(standardize=True, l2=s.l2, degree=degree, test=TEST_SHARE, split=s.split)
    model = Model(bench.data, options)
    if not model.problem.is_small:
        return None
    weights = bench.data.memo.get(
        options, lambda: model.in_user_units(model.problem.optimum.theta[None])
    )
    guesses = model.eta(bench.data.X[~bench.training], weights)[0].argmax(axis=1)
    return Entry(_("Softmax"), 1, int(bench.training.sum()), guesses)


def comparison_scene(whole: Bench) -> Scene:
    """One frame per strategy, opening on the chosen one."""
    bench, K = replace(whole, holds_out=True), len(whole.data.classes)
    ids = dict.fromkeys(["ovr", "ovo", "auto", bench.settings.code])
    if K <= 7 and "exhaustive" in ids:
        del ids["auto"]  # the same code
    benches = [bench.with_settings(code=name) for name in ids]
    require_affordable(benches)
    entries = dict(zip(ids, map(coded, benches), strict=True))
    said = [
        _("Trained on {training:,} rows and tested on {test:,}.").format(
            training=bench.training.sum(), test=(~bench.training).sum()
        )
    ]
    if rival := softmax(bench):
        entries["softmax"] = rival
    else:
        said.append(_("Softmax is left out: it would have too many weights."))
    truth, at = bench.data.index[~bench.training], np.arange(len(entries))
    names = [entry.name for entry in entries.values()]
    accuracy = np.array([np.mean(entry.guesses == truth) for entry in entries.values()])
    counts = [
        1.0 * confusion_matrix(truth, entry.guesses, labels=range(K)) for entry in entries.values()
    ]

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
    x_axis = style.axis("", (0, 1.22), tickformat=".0%", tickvals=[0, 0.5, 1])
    heads = [_("classifiers trained"), _("rows seen"), _("accuracy")]
    rows = [
        [f"{e.classifiers:,}", f"{e.rows_seen:,}", percent(a)]
        for e, a in zip(entries.values(), accuracy, strict=True)
    ]
    return Scene(
        [
            Panel(traces, style.layout(title, x_axis, y_axis), title),
            class_grid(
                _("The confusion matrix"), bench.data.classes, counts, (_("predicted"), _("actual"))
            ),
        ],
        Timeline.sweep(
            f"compare {bench.settings.code}",
            names,
            at,
            list(entries).index(bench.settings.code),
            2 * len(at),
        ),
        [
            [rf"{text(head)}:\;{slot(value)}" for head, value in zip(heads, row, strict=True)]
            for row in rows
        ],
        said,
        split=0.5,
        notices=bench.notices(),
        sheets=[
            Sheet(
                _("The strategies"),
                ["", *heads],
                [[name, *row] for name, row in zip(names, rows, strict=True)],
            )
        ],
        facts=dict(zip(entries, accuracy, strict=True)),
    )
