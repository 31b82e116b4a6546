"""The view that plays cross-validation fold by fold, or the bootstrap resample by resample."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from chalkfit.controls.data import NOISE
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.splits import Splits
from chalkfit.data.window import Window
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import ringed
from chalkfit.drawing.scene import Moving, Panel, Scene, Staged
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.progress import portion
from chalkfit.models.result_table import ResultTable
from chalkfit.models.validation.candidates import Trainer, require_time
from chalkfit.models.validation.cross_validation import Errors, cross_validated, fits_for
from chalkfit.topics.declaration import View

from . import pictures
from .candidates import Choice, choose_model
from .controls import fold_choice, view_controls
from .fold_frames import (
    FoldFits,
    fold_labels,
    fold_names,
    fold_timeline,
    held_out_rows,
    unplayed_captions,
)
from .pictures import VALIDATION, ErrorAxis
from .settings import ValidationSettings
from .validated import Validated
from .wording import (
    error_format,
    error_name,
    errors_title,
    folds_caption,
    format_error,
    model_captions,
    split_name,
)


@dataclass(frozen=True, eq=False)
class Folds(Validated):
    """The fit of each fold that is played, and then the fit to all rows."""

    errors: Errors
    choice: Choice


def fit(data: Dataset, s: ValidationSettings, frames: Frames) -> Folds:
    """Cross-validate one model, and fit it for each frame that is wanted."""
    splits = Splits.of(data, s.folds, s.split)
    with portion(0, 0.6):
        choice = choose_model(data, s, splits)
    trainer = Trainer(data, choice.candidate)
    numbers = range(len(fold_labels(splits)))
    require_time(trainer.seconds(fits_for(trainer, splits) + len(numbers)))
    with portion(0.6, 0.8):
        errors = cross_validated(trainer, splits)
    with portion(0.8, 1):
        fits = FoldFits(choice.candidate, splits, numbers[frames.among(numbers)])
    return Folds(data, fits, splits, errors, choice)


def scene(fitted: Folds, s: ValidationSettings, frames: Frames) -> Scene:
    """Draw one frame for each fold. The mean is over rows, so a larger fold counts more."""
    data, splits, result = fitted.data, fitted.splits, fitted.errors.validation
    window = pictures.window_of(data, s)
    sizes, sums = splits.sizes, np.bincount(splits.numbers, fitted.errors.held_out)
    played = len(fold_labels(splits)) - 1
    wanted = frames.among(range(played + 1))
    errors = (sums / sizes)[:played]
    running = np.r_[(sums.cumsum() / sizes.cumsum())[:played], result]
    totals = [*zip(sums.cumsum()[:played], sizes.cumsum(), strict=False), (sums.sum(), sizes.sum())]
    table = [[i + 1, size, sums[i] / size] for i, size in enumerate(sizes.tolist())]
    header = [split_name(splits), _("rows"), error_name(data)]
    scale = ErrorAxis(data, [*errors, result], log=False)
    return Scene(
        [
            fold_panel(fitted, window, wanted),
            bars_panel(scale, errors, running, splits),
        ],
        fold_timeline(f"folds {s.folds}", splits, 0),
        [
            [
                rf"{tex.text(_('mean so far'))}="
                rf"\dfrac{{{tex.slot(plain(total))}}}{{{tex.slot(count)}}}"
                f"={tex.slot(format_error(data, mean))}"
            ]
            for (total, count), mean in zip(totals, running, strict=True)
        ],
        [
            model_captions(data, [])[0],
            fitted.choice.caption,
            folds_caption(data, splits),
            *unplayed_captions(splits),
            *scale.captions,
            *pictures.captions(window),
        ],
        tables=[
            ResultTable(
                errors_title(splits), header, [[_("all"), int(sizes.sum()), result], *table]
            )
        ],
        facts={
            "degree": fitted.choice.candidate.degree,
            "fold_error": Staged([*errors.tolist(), np.nan]),
            "validation_error": result,
            "training_error": fitted.errors.training,
        },
        narration=narration(fitted, errors),
        automatic={"l2": fitted.choice.candidate.l2},
        in_play=Trends(
            fold_names(splits), Quantity(_("the mean error so far"), running, error_format(data))
        ),
        **point_tools(window, s, pictures.is_editable(window)),
    )


def narration(fitted: Folds, errors: Array) -> list[str]:
    """Describe each split that is played, and then the result."""
    data, splits = fitted.data, fitted.splits
    message = _(
        "Fold {number} is held out, and the fit is trained on the other {others:,} rows. Its "
        "error on the fold is {error}."
    )
    result = _("Over all {count:,} held-out rows, the validation error is {error}.")
    if "time" in data.roles:
        message = _(
            "Fold {number} is held out, and the fit is trained on the {others:,} rows before it. "
            "Its error on the fold is {error}."
        )
    if splits.is_bootstrap:
        message = _(
            "Resample {number} has {others:,} rows, counting repeats, and leaves out the {held:,} "
            "that are marked. The fit's error on those is {error}."
        )
        result = _(
            "Over all {count:,} predictions of left-out rows, the validation error is {error}."
        )
    end = sentences(result, _("The fit drawn now has {model}, and is trained on all rows."))
    narrated = [
        message.format(
            number=i + 1,
            others=splits.trained(i),
            held=splits.sizes[i],
            error=format_error(data, e),
        )
        for i, e in enumerate(errors)
    ]
    error = format_error(data, fitted.errors.validation)
    return [*narrated, end.format(count=len(splits.rows), error=error, model=fitted.choice.name)]


def fold_panel(fitted: Folds, window: Window, wanted: slice) -> Panel:
    """Draw each frame's fit, with halos on its held-out rows and rings on their mistakes."""
    splits = fitted.splits
    halos = pictures.halos(window, held_out_rows(splits, wanted), VALIDATION, _("held out"), "fold")
    fits = pictures.fit_trace(window, fitted.fits)
    over = [marks.for_term("hypothesis", fits)]
    if fitted.data.classes:
        # The last frame holds out no rows, and shows the mistakes of all folds.
        wrong, played = fitted.errors.held_out > 0, range(len(fold_labels(splits)) - 1)
        cases = [*(wrong & (splits.numbers == i) for i in played), wrong][wanted]
        chosen = np.array([splits.marked(own)[window.drawn] for own in cases])
        over.append(ringed(pictures.places_of(window), chosen, _("wrong when held out")))
    title = _("Each fold is held out in turn")
    if splits.is_bootstrap:
        title = _("Each resample leaves rows out")
    return pictures.data_panel(window, title, [halos], over, drag=True)


def bars_panel(scale: ErrorAxis, errors: Array, running: Array, splits: Splits) -> Panel:
    """Draw a bar for the error of each fold so far, and a line at their mean."""
    x = np.arange(len(errors)) + 1
    across, up = marks.boxes(x - 0.38, x + 0.38, 0, np.tri(len(running), len(x)) * scale.at(errors))
    span = (0.4, len(x) + 0.6)
    level = np.repeat(scale.at(running)[:, None], 2, axis=1)
    bars = marks.area(across[0], Moving(up, False), style.tint(VALIDATION, 0.55))
    mean = marks.line(span, Moving(level, False), name=_("mean so far"))
    traces = [marks.for_term("fold", bars), marks.for_term("validation", mean)]
    x_axis = style.axis(split_name(splits), span, showgrid=False, dtick=1 if len(x) <= 10 else 5)
    return style.chart(
        errors_title(splits),
        traces,
        x_axis,
        scale.axis(error_name(splits.data)),
        True,
        rescales=True,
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
    view_controls("degree", fold_choice),
    fit,
    scene,
    dials=("l2", NOISE),
    fits_each_frame=True,
    facts=FACTS,
)
