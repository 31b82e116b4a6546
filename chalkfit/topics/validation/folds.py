"""Cross-validation, fold by fold."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array, Indices
from chalkfit.controls.data import NOISE
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import folds_of
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import left_out, ringed
from chalkfit.drawing.scene import Moving, Panel, Scene, Staged, Timeline
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.progress import portion
from chalkfit.models.result_table import ResultTable
from chalkfit.models.validation.candidates import Trainer, require_time
from chalkfit.models.validation.cross_validation import Errors, cross_validated, fits_for
from chalkfit.topics.declaration import View

from . import pictures, shared
from .pictures import VALIDATION, ErrorAxis
from .settings import ValidationSettings
from .shared import written


@dataclass(frozen=True, eq=False)
class Folds(Sweep[FittedGLM]):
    """The fit of each fold that is played, and then the fit to all rows."""

    folds: Indices
    errors: Errors
    choice: shared.Choice


def fit(data: Dataset, s: ValidationSettings, frames: Frames) -> Folds:
    """One candidate."""
    folds = folds_of(data, s.folds, s.split)
    with portion(0, 0.6):
        candidate = (choice := shared.chosen(data, s, folds)).candidate
    trainer, numbers = Trainer(data, candidate), range(len(shared.fold_labels(folds)))
    require_time(trainer.seconds(fits_for(trainer, folds) + len(numbers)))
    with portion(0.6, 0.8):
        errors, shown = cross_validated(trainer, folds), numbers[frames.among(numbers)]
    with portion(0.8, 1):
        fits = shared.FoldFits(candidate, data, folds, shown)
    return Folds(data, fits, folds, errors, choice)


def scene(fitted: Folds, s: ValidationSettings, frames: Frames) -> Scene:
    """The mean is over rows, so that a larger fold counts more."""
    data, folds, result = fitted.data, fitted.folds, fitted.errors.validation
    window, labels, held = pictures.window_of(data, s), shared.fold_labels(folds), folds >= 0
    sizes, sums = np.bincount(folds[held]), np.bincount(folds[held], fitted.errors.held_out[held])
    played, now = len(labels) - 1, frames.among(range(len(labels)))
    errors, running = (
        (sums / sizes)[:played],
        np.r_[(sums.cumsum() / sizes.cumsum())[:played], result],
    )
    parts = [*zip(sums.cumsum()[:played], sizes.cumsum(), strict=False), (sums.sum(), sizes.sum())]
    rows = [folds == i if i < played else held & False for i in range(len(labels))[now]]
    halos = pictures.lit(window, rows, VALIDATION, _("held out"), "fold")
    fits = marks.for_term(
        "hypothesis", pictures.fit_trace(window, [*map(pictures.predictor_of, fitted.fits)])
    )
    over = [fits]
    if data.classes:  # the last frame has every fold's, played or not
        wrong = (fitted.errors.held_out > 0)[window.drawn]
        chosen = np.array([wrong & (one[window.drawn] | (not one.any())) for one in rows])
        over.append(ringed(pictures.places_of(window), chosen, _("wrong when held out")))
    one = _(
        "Fold {number} is lit, and the fit is trained on the other {others:,} rows. Its error on "
        "the fold is {error}."
    )
    end = sentences(
        _("Over all {count:,} held-out rows, the validation error is {error}."),
        _("The fit drawn now has {model}, and is trained on all rows."),
    )
    told = [
        one.format(number=i + 1, others=len(folds) - sizes[i], error=written(data, e))
        for i, e in enumerate(errors)
    ]
    table = [
        [i + 1, *row]
        for i, row in enumerate(zip(sizes.tolist(), (sums / sizes).tolist(), strict=True))
    ]
    heads, scale = (
        [_("fold"), _("rows"), shared.error_name(data)],
        ErrorAxis(data, [*errors, result], log=False),
    )
    return Scene(
        [
            pictures.data_panel(
                window, _("Each fold is held out in turn"), [halos], over, drag=True
            ),
            bars_panel(scale, errors, running, shared.error_name(data)),
        ],
        Timeline.sweep(
            f"folds {s.folds}", labels, range(len(labels)), 0, min(1.2 * len(labels), 14)
        ),
        [
            [
                rf"{tex.text(_('mean so far'))}="
                rf"\dfrac{{{tex.slot(plain(total))}}}{{{tex.slot(count)}}}"
                f"={tex.slot(written(data, mean))}"
            ]
            for (total, count), mean in zip(parts, running, strict=True)
        ],
        [
            shared.about_the_model(data, [])[0],
            fitted.choice.caption,
            shared.about_the_folds(data, folds),
            *shared.about_the_played(folds),
            *scale.captions,
            *left_out(window),
        ],
        tables=[
            ResultTable(_("Errors by fold"), heads, [[_("all"), int(sizes.sum()), result], *table])
        ],
        facts={
            "degree": fitted.choice.candidate.degree,
            "fold_error": Staged([*errors.tolist(), np.nan]),
            "validation_error": result,
            "training_error": fitted.errors.training,
        },
        narration=[
            *told,
            end.format(count=sizes.sum(), error=written(data, result), model=fitted.choice.name),
        ],
        automatic={"l2": fitted.choice.candidate.l2},
        in_play=Trends(
            shared.fold_names(folds),
            Quantity(_("the mean error so far"), running, shared.writer(data)),
        ),
        **point_tools(window, s, pictures.is_editable(window)),
    )


def bars_panel(scale: ErrorAxis, errors: Array, running: Array, measure: str) -> Panel:
    """A bar for each fold so far, and their mean."""
    x = np.arange(len(errors)) + 1
    across, up = marks.boxes(x - 0.38, x + 0.38, 0, np.tri(len(running), len(x)) * scale.at(errors))
    span, level = (0.4, len(x) + 0.6), np.repeat(scale.at(running)[:, None], 2, axis=1)
    traces = [
        marks.for_term(
            "fold", marks.area(across[0], Moving(up, False), style.tint(VALIDATION, 0.55))
        ),
        marks.for_term(
            "validation", marks.line(list(span), Moving(level, False), name=_("mean so far"))
        ),
    ]
    x_axis = style.axis(_("fold"), span, showgrid=False, dtick=1 if len(x) <= 10 else 5)
    return style.chart(
        _("Errors by fold"), traces, x_axis, scale.axis(measure), True, rescales=True
    )


FACTS = {
    "degree": N_("the degree of the model"),
    "fold_error": N_("the error on this frame's fold"),
    "validation_error": N_("the mean error over all held-out rows"),
    "training_error": N_("the mean error of the same fits on their training rows"),
}

VIEW = View(
    "folds",
    N_("Folds"),
    shared.controls("degree", shared.folds),
    fit,
    scene,
    dials=("l2", NOISE),
    fits_each_frame=True,
    facts=FACTS,
)
