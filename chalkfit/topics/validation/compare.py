"""The view that compares logistic regression, GDA and naive Bayes on the same folds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr

from algorithms.arrays import Array
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import learned_from
from chalkfit.data.preparing.splits import Splits
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.per_frame import frame_point, labeled_values
from chalkfit.drawing.ranking import roc_panel, thinned
from chalkfit.drawing.scene import Growing, Panel, Scene
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, proportion, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.progress import portion, tracked
from chalkfit.models.ranking import Ranking
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.models.validation.candidates import Trainer, require_time
from chalkfit.models.validation.cross_validation import cross_validated
from chalkfit.models.validation.rivals import generative
from chalkfit.topics.declaration import View

from . import pictures
from .candidates import Choice, choose_model
from .controls import fold_choice, view_controls
from .fold_frames import (
    MOST_PLAYED,
    FoldFits,
    fold_labels,
    fold_timeline,
    held_out_rows,
    unplayed_captions,
)
from .pictures import VALIDATION, ErrorAxis
from .settings import ValidationSettings
from .validated import Validated
from .wording import errors_title, folds_caption, split_name

MODELS = {"logistic": N_("logistic regression"), "gda": N_("GDA"), "bayes": N_("naive Bayes")}
COLORS = (style.RED, style.VIOLET, style.INK)
#: The widths differ, so that a curve stays visible under an equal one.
WIDTHS = (5, 3, 1.5)


@dataclass(frozen=True, eq=False)
class ThreeModels(Validated):
    """The results of the three models. The fit of each frame is that of logistic regression."""

    #: Whether a model that did not see a row misclassified it, indexed [model, case].
    wrong: Array
    #: For two classes: how each model's scores rank those cases.
    rankings: list[Ranking]
    #: The boundaries of the other two models, indexed [frame][model].
    outlines: list[list[Array]]
    choice: Choice


def generative_results(
    data: Dataset, s: ValidationSettings, splits: Splits
) -> tuple[Array, Array, list[list[Array]]]:
    """Return the held-out mistakes, the scores and the boundaries of GDA and naive Bayes."""
    window = pictures.window_of(data, s)
    wrong, scores = np.zeros((2, 2, len(splits.rows)))
    outlines = []
    for number in tracked(range(splits.count), splits.count):
        rows, training, test = splits.split(number)
        prepared, cases = learned_from(rows, training), splits.numbers == number
        models = generative(prepared, training)
        probabilities = np.array([model(prepared.X[test]) for model in models])
        wrong[:, cases] = probabilities.argmax(axis=2) != prepared.y[test]
        scores[:, cases] = probabilities[..., -1]
        if number < MOST_PLAYED:
            outlines.append([pictures.shape_of(window, model) for model in models])
    every = np.ones(len(data.y), dtype=bool)
    models = generative(learned_from(data, every), every)
    return wrong, scores, [*outlines, [pictures.shape_of(window, model) for model in models]]


def fit(data: Dataset, s: ValidationSettings, frames: Frames) -> ThreeModels:
    """Cross-validate the three models. The degree and λ apply only to logistic regression."""
    splits = Splits.of(data, s.folds, s.split)
    with portion(0, 0.4):
        choice = choose_model(data, s, splits)
    trainer = Trainer(data, choice.candidate)
    numbers = range(len(fold_labels(splits)))
    count = splits.count
    require_time(
        trainer.seconds(2 * count + len(numbers)) + count * (0.006 + 0.001 * len(data.columns))
    )
    with portion(0.4, 0.6):
        wrong, scores, outlines = data.cache.get(
            ("rivals", s.folds, s.split, s.axes), lambda: generative_results(data, s, splits)
        )
    with portion(0.6, 0.8):
        logistic = cross_validated(trainer, splits)
    with portion(0.8, 1):
        fits = FoldFits(choice.candidate, splits, numbers[frames.among(numbers)])
    wrong, y = np.vstack([logistic.held_out, wrong]), data.index[splits.rows]
    scored = [logistic.log_odds, *scores] if len(data.classes) == 2 else []
    rankings = [ranking for own in scored if (ranking := Ranking.of(y, own))]
    return ThreeModels(data, fits, splits, wrong, rankings, outlines, choice)


def verdict(wrong: Array, splits: Splits) -> str:
    """Say whether the best model beats the second best, by McNemar's exact test at 5%.

    A row that the bootstrap leaves out many times counts once, against the model that errs more.
    """
    order = np.argsort(wrong.sum(axis=1), kind="stable")
    gaps = np.bincount(splits.rows, wrong[order[1]] - wrong[order[0]])
    first, second, _third = [_([*MODELS.values()][k]) for k in order]
    template = _("Between {first} and {second}, the difference is too small to decide.")
    if 2 * bdtr(int((gaps < 0).sum()), int((gaps != 0).sum()), 0.5) < 0.05:
        template = _("The lead of {first} over {second} is more than luck.")
    return template.format(first=first, second=second)


def scene(fitted: ThreeModels, s: ValidationSettings, frames: Frames) -> Scene:
    """Draw one frame for each fold, and open at the result."""
    data, splits = fitted.data, fitted.splits
    window = pictures.window_of(data, s)
    names = [*map(_, MODELS.values())]
    sizes = splits.sizes
    played = min(len(sizes), MOST_PLAYED)
    wanted = frames.among(range(played + 1))
    counts = np.array([np.bincount(splits.numbers, wrong) for wrong in fitted.wrong], int).T
    running = np.vstack(
        [(counts.cumsum(0) / sizes.cumsum()[:, None])[:played], counts.sum(0) / sizes.sum()]
    )
    lines = [pictures.fit_trace(window, fitted.fits, COLORS[0], names[0])]
    for k in (1, 2):
        boundaries = regions.moving([pair[k - 1] for pair in fitted.outlines[wanted]])
        lines.append(marks.line(*boundaries, COLORS[k], 2, names[k]))
    halos = pictures.halos(window, held_out_rows(splits, wanted), VALIDATION, "", "fold")
    message = _(
        "In fold {number}, of {rows:,} held-out rows, logistic regression misclassifies {0:,}, "
        "GDA {1:,} and naive Bayes {2:,}."
    )
    title = _("Three models, the same folds")
    in_play = _(
        "Each fold is held out in turn, and the curves show each model's error on the folds so far."
    )
    if splits.is_bootstrap:
        message = _(
            "Of the {rows:,} rows that resample {number} leaves out, logistic regression "
            "misclassifies {0:,}, GDA {1:,} and naive Bayes {2:,}."
        )
        title = _("Three models, the same resamples")
        in_play = _("The curves show each model's error on the rows left out so far.")
    end = _(
        "The validation errors are {0} for logistic regression, {1} for GDA and {2} for naive "
        "Bayes."
    )
    narrated = [message.format(*counts[i], number=i + 1, rows=sizes[i]) for i in range(played)]
    table = [
        [i + 1, size, *map(as_percent, mistakes / size)]
        for i, (size, mistakes) in enumerate(zip(sizes.tolist(), counts, strict=True))
    ]
    total = [_("all"), int(sizes.sum()), *map(as_percent, running[-1])]
    tables = [
        ResultTable(errors_title(splits), [split_name(splits), _("rows"), *names], [total, *table])
    ]
    panels = [
        pictures.data_panel(window, title, [halos, *lines], []),
        running_panel(splits, running),
    ]
    areas = {model: ranking.auc for model, ranking in zip(MODELS, fitted.rankings, strict=False)}
    if areas:
        panels.append(roc_curves(fitted.rankings, names))
        rows = [*zip(names, total[2:], areas.values(), strict=True)]
        note = _("From the scores of all held-out rows together.")
        tables.append(
            ResultTable(_("The three models"), [_("model"), _("error rate"), "AUC"], rows, note)
        )
    return Scene(
        panels,
        fold_timeline(f"rivals {s.folds}", splits, -1),
        [labeled_values(names, map(percent, row)) for row in running],
        [
            choice_caption(fitted.choice, splits),
            folds_caption(data, splits),
            *unplayed_captions(splits),
            *pictures.captions(window),
        ],
        automatic={"l2": fitted.choice.candidate.l2},
        tables=tables,
        facts={"error": dict(zip(MODELS, running[-1].tolist(), strict=True)), "auc": areas},
        in_play=in_play,
        narration=[
            *narrated,
            sentences(end.format(*map(percent, running[-1])), verdict(fitted.wrong, splits)),
        ],
    )


def choice_caption(choice: Choice, splits: Splits) -> str:
    """Name the logistic model, and warn if choosing it on these folds gave it an advantage."""
    template = _("Logistic regression has {model}.")
    if choice.validated and splits.is_bootstrap:
        template = _(
            "Logistic regression has {model}, chosen on these same resamples, which favors it."
        )
    elif choice.validated:
        template = _(
            "Logistic regression has {model}, chosen on these same folds, which favors it."
        )
    return template.format(model=choice.name)


def running_panel(splits: Splits, running: Array) -> Panel:
    """Draw each model's error on all the rows that have been held out so far."""
    x = np.arange(len(running)) + 1.0
    scale = ErrorAxis(splits.data, running)
    traces = []
    counts = np.arange(len(x)) + 1
    for k, (color, width, size) in enumerate(zip(COLORS, WIDTHS, (15, 11, 7), strict=True)):
        traces.append(marks.line(Growing(x, counts), Growing(running[:, k], counts), color, width))
        traces.append(marks.dots(*frame_point(x, running[:, k], glide=True), color, size))
    step = 1 if len(x) < 8 else 2 if len(x) < 12 else 5
    # No number stands so near the end that it would touch the label "all".
    marked = [*x[: -min(step, 3) : step], x[-1]]
    ticks = style.ticks(marked, [*(f"{v:.0f}" for v in marked[:-1]), _("all")])
    x_axis = style.axis(split_name(splits), (0.5, len(x) + 0.5), tickangle=0, **ticks)
    return style.chart(_("The error rate so far"), traces, x_axis, scale.axis(), rescales=True)


def roc_curves(rankings: list[Ranking], names: list[str]) -> Panel:
    """Draw each model's ROC curve on all held-out rows, and write its area in the same color."""
    curves, labels = [], []
    for k, (ranking, name) in enumerate(zip(rankings, names, strict=True)):
        curves.append(marks.line(*thinned(*ranking.roc), COLORS[k], WIDTHS[k]))
        text = f"{name}: {proportion(ranking.auc)}"
        label = marks.words([1], [0.42 - 0.17 * k], [text], COLORS[k], at="middle left")
        labels.append(marks.outlined(label))
    return roc_panel(_("ROC curves and AUC, on all held-out rows"), [*curves, *labels])


FACTS = {
    "error_<model>": N_("the validation error of logistic, gda or bayes"),
    "auc_<model>": N_("for two classes, the area under its ROC curve on the held-out rows"),
}

VIEW = View(
    "compare",
    N_("Compare"),
    view_controls("degree", fold_choice),
    fit,
    scene,
    dials=["l2"],
    fits_each_frame=True,
    facts=FACTS,
)
