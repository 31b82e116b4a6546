"""Logistic regression, GDA and naive Bayes on the same folds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr

from algorithms.arrays import Array, Indices
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import folds_of, learned_from
from chalkfit.drawing import marks, regions, style, tex
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Growing, Moving, Panel, Scene, Timeline
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.progress import portion, tracked
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.models.validation.candidates import Trainer, require_time
from chalkfit.models.validation.cross_validation import cross_validated
from chalkfit.models.validation.rivals import generative
from chalkfit.topics.declaration import View

from . import pictures, shared
from .pictures import VALIDATION, ErrorAxis
from .settings import ValidationSettings

MODELS = {"logistic": N_("logistic regression"), "gda": N_("GDA"), "bayes": N_("naive Bayes")}
COLORS = (style.RED, style.VIOLET, style.INK)


@dataclass(frozen=True, eq=False)
class ThreeModels(Sweep[FittedGLM]):
    """A frame's fit is logistic regression's."""

    folds: Indices
    #: Whether a model that did not see a row misclassified it, indexed [model, row].
    wrong: Array
    #: The boundaries of the other two models, indexed [frame][model].
    outlines: list[list[Array]]
    choice: shared.Choice


def rivals(data: Dataset, s: ValidationSettings, folds: Indices) -> tuple[Array, list[list[Array]]]:
    """The mistakes and the boundaries of the two generative models."""
    window, count = pictures.window_of(data, s), int(folds.max()) + 1
    wrong, outlines = np.zeros((2, len(folds))), []
    for fold in tracked(range(count + 1), count + 1):  # the last has no rows, so all train
        test = folds == fold
        own = learned_from(data, ~test)
        models = generative(own, ~test)
        if test.any():
            wrong[:, test] = [one(own.X[test]).argmax(axis=1) != own.y[test] for one in models]
        if fold < shared.MOST_PLAYED or fold == count:
            outlines.append(
                [pictures.outline(window, pictures.asked(window, one)) for one in models]
            )
    return wrong, outlines


def fit(data: Dataset, s: ValidationSettings, frames: Frames) -> ThreeModels:
    """The degree and the penalty are logistic regression's alone."""
    folds = folds_of(data, s.folds, s.split)
    with portion(0, 0.4):
        candidate = (choice := shared.chosen(data, s, folds)).candidate
    trainer, numbers, count = (
        Trainer(data, candidate),
        range(len(shared.fold_labels(folds))),
        int(folds.max()) + 1,
    )
    require_time(
        trainer.seconds(2 * count + len(numbers)) + count * (0.006 + 0.001 * len(data.columns))
    )
    with portion(0.4, 0.6):
        wrong, outlines = data.cache.get(
            ("rivals", s.folds, s.split, s.axes), lambda: rivals(data, s, folds)
        )
    with portion(0.6, 0.8):
        own, shown = (
            np.nan_to_num(cross_validated(trainer, folds).held_out),
            numbers[frames.among(numbers)],
        )
    with portion(0.8, 1):
        fits = shared.FoldFits(candidate, data, folds, shown)
    return ThreeModels(data, fits, folds, np.vstack([own, wrong]), outlines, choice)


def verdict(wrong: Array) -> str:
    """By McNemar's exact test at 5%, on the rows where only one of the two best is wrong."""
    order = np.argsort(wrong.sum(axis=1), kind="stable")
    gaps, (first, second, _third) = (
        wrong[order[1]] - wrong[order[0]],
        [_([*MODELS.values()][k]) for k in order],
    )
    said = _("Between {first} and {second}, that is too close to call.")
    if 2 * bdtr(int((gaps < 0).sum()), int((gaps != 0).sum()), 0.5) < 0.05:
        said = _("The lead of {first} over {second} is more than luck.")
    return said.format(first=first, second=second)


def scene(fitted: ThreeModels, s: ValidationSettings, frames: Frames) -> Scene:
    """It opens on the result."""
    data, folds, held = fitted.data, fitted.folds, fitted.folds >= 0
    window, labels, names = (
        pictures.window_of(data, s),
        shared.fold_labels(folds),
        [*map(_, MODELS.values())],
    )
    sizes, played, now = np.bincount(folds[held]), len(labels) - 1, frames.among(range(len(labels)))
    counts = np.array([np.bincount(folds[held], one[held]) for one in fitted.wrong], int).T
    running = np.vstack(
        [(counts.cumsum(0) / sizes.cumsum()[:, None])[:played], counts.sum(0) / sizes.sum()]
    )
    lines = [
        pictures.fit_trace(window, [*map(pictures.predictor_of, fitted.fits)], COLORS[0], names[0])
    ]
    for k in (1, 2):
        lines.append(
            marks.line(
                *regions.moving([one[k - 1] for one in fitted.outlines[now]]),
                COLORS[k],
                2,
                names[k],
            )
        )
    rows = [folds == i if i < played else held & False for i in range(len(labels))[now]]
    one = _(
        "In fold {number}, of {rows:,} lit rows, logistic regression misclassifies {0:,}, GDA "
        "{1:,} and naive Bayes {2:,}."
    )
    end = _(
        "The validation errors are {0} for logistic regression, {1} for GDA and {2} for naive "
        "Bayes."
    )
    told = [one.format(*counts[i], number=i + 1, rows=sizes[i]) for i in range(played)]
    table = [
        [i + 1, size, *map(as_percent, own / size)]
        for i, (size, own) in enumerate(zip(sizes.tolist(), counts, strict=True))
    ]
    total = [_("all"), int(sizes.sum()), *map(as_percent, running[-1])]
    return Scene(
        [
            pictures.data_panel(
                window,
                _("Three models, the same folds"),
                [pictures.lit(window, rows, VALIDATION, "", "fold"), *lines],
                [],
            ),
            running_panel(data, running),
        ],
        Timeline.sweep(
            f"rivals {s.folds}", labels, range(len(labels)), -1, min(1.2 * len(labels), 14)
        ),
        [
            [
                rf"{tex.text(name)}:\;{tex.slot(percent(e))}"
                for name, e in zip(names, row, strict=True)
            ]
            for row in running
        ],
        [
            about_the_choice(fitted.choice),
            shared.about_the_folds(data, folds),
            *shared.about_the_played(folds),
            *left_out(window),
        ],
        automatic={"l2": fitted.choice.candidate.l2},
        tables=[ResultTable(_("Errors by fold"), [_("fold"), _("rows"), *names], [total, *table])],
        facts={"error": dict(zip(MODELS, running[-1].tolist(), strict=True))},
        in_play=_(
            "Each fold is held out in turn, and the curves show each model's error on the folds so "
            "far."
        ),
        narration=[
            *told,
            sentences(end.format(*map(percent, running[-1])), verdict(fitted.wrong[:, held])),
        ],
    )


def about_the_choice(choice: shared.Choice) -> str:
    """A model that was chosen on these folds has an advantage on them."""
    said = _("Logistic regression has {model}.")
    if choice.validated:
        said = _("Logistic regression has {model}, chosen on these same folds, which favors it.")
    return said.format(model=choice.name)


def running_panel(data: Dataset, running: Array) -> Panel:
    """Each model's error on all the rows that have been held out so far."""
    x, scale = np.arange(len(running)) + 1.0, ErrorAxis(data, running)
    traces = []
    for k, (color, width, size) in enumerate(zip(COLORS, (5, 3, 1.5), (15, 11, 7), strict=True)):
        counts = np.arange(len(x)) + 1
        traces.append(marks.line(Growing(x, counts), Growing(running[:, k], counts), color, width))
        traces.append(marks.dots(Moving(x[:, None]), Moving(running[:, [k]]), color, size))
    marked = [*x[: -1 if len(x) < 12 else -3 : 1 if len(x) < 12 else 5], x[-1]]
    ticks = style.ticks(marked, [*(f"{v:.0f}" for v in marked[:-1]), _("all")])
    x_axis = style.axis(_("fold"), (0.5, len(x) + 0.5), tickangle=0, **ticks)
    return style.chart(_("The error rate so far"), traces, x_axis, scale.axis(), rescales=True)


FACTS = {"error_<model>": N_("the validation error of logistic, gda or bayes")}

VIEW = View(
    "compare",
    N_("Compare"),
    shared.controls("degree", shared.folds),
    fit,
    scene,
    dials=["l2"],
    fits_each_frame=True,
    facts=FACTS,
)
