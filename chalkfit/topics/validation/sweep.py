"""Freer and freer models: the training error only falls, and the validation error turns."""

from dataclasses import dataclass

from algorithms.arrays import Array, Indices
from algorithms.lazy import lazy
from chalkfit.controls.data import NOISE
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import folds_of
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Panel, Scene, Staged, Timeline
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.result_table import ResultTable
from chalkfit.models.validation.candidates import Candidate, require_time
from chalkfit.models.validation.cross_validation import simplest_best, sweep_errors, sweep_seconds
from chalkfit.topics.declaration import View

from . import pictures, shared
from .pictures import TRAINING, VALIDATION, ErrorAxis
from .settings import ValidationSettings
from .shared import name_of, writer, written


@dataclass(frozen=True, eq=False)
class Curves(Sweep[FittedGLM]):
    """Each candidate's errors, and its fit to all rows."""

    tried: list[Candidate]
    folds: Indices
    settings: ValidationSettings

    @lazy
    def errors(self) -> Array:
        """The training and the validation errors. Each candidate is fitted once for each fold."""
        return sweep_errors(self.data, self.tried, self.settings.folds, self.settings.split)

    @property
    def training_errors(self) -> Array:
        """Each candidate's error on the rows that it was trained on."""
        return self.errors[0]

    @property
    def validation(self) -> Array:
        """Each candidate's error on the held-out rows."""
        return self.errors[1]

    @property
    def best(self) -> int:
        """The simplest of those with the least validation error."""
        return simplest_best(self.data, self.validation)


def fit(data: Dataset, s: ValidationSettings, frames: Frames) -> Curves:
    """All candidates meet the same folds."""
    tried, folds = shared.candidates(data, s), folds_of(data, s.folds, s.split)
    require_time(sweep_seconds(data, tried, folds))
    subject = _("this frame's {model}, trained on all rows")
    shown = tried[frames.among(range(len(tried)))]
    fits = [one.fitted(data, subject.format(model=name_of(one, s))) for one in shown]
    return Curves(data, fits, tried, folds, s)


def story(curves: Curves, i: int, s: ValidationSettings) -> str:
    """This candidate's two errors, and which side of the best it is on."""
    data, best, errors = curves.data, curves.best, curves.validation
    found = _("At {model}, the training error is {training} and the validation error {validation}.")
    if i == best:
        why = _("No candidate validates better, so choose this one.")
    elif errors[i] <= 1.05 * errors[best] + 1e-20 * data.y.var():
        why = _("That is about as good as the best, {best}.")
    elif curves.training_errors[i] < curves.training_errors[best] and i > best:
        why = _("It is closer to its own rows than {best} is, but worse on new ones: overfitting.")
    elif curves.training_errors[i] > curves.training_errors[best] and i < best:
        why = _("Both are lower at {best}, so this one is too simple: underfitting.")
    else:
        why = _("The validation error is lower at {best}.")
    return sentences(found, why).format(
        model=name_of(curves.tried[i], s), best=name_of(curves.tried[best], s),
        training=written(data, curves.training_errors[i]), validation=written(data, errors[i]),
    )  # fmt: skip


def main_picture(curves: Curves, s: ValidationSettings, _frames: Frames) -> Scene:
    """Each candidate's fit to all rows, without its errors."""
    predictors = [*map(pictures.predictor_of, curves.fits)]
    window, labels = pictures.window_of(curves.data, s), [name_of(one, s) for one in curves.tried]
    fits = marks.for_term("hypothesis", pictures.fit_trace(window, predictors))
    main = pictures.data_panel(window, _("The fit to all rows"), [], [fits], drag=True)
    return Scene([main, Panel([], {}, "")], Timeline.sweep(s.sweep, labels, range(len(labels)), 0))


def scene(curves: Curves, s: ValidationSettings, frames: Frames) -> Scene:
    """It opens on the winner."""
    data, tried, window = curves.data, curves.tried, pictures.window_of(curves.data, s)
    main, labels = main_picture(curves, s, frames).panels[0], [name_of(one, s) for one in tried]
    best, scale = curves.best, ErrorAxis(data, [curves.training_errors, curves.validation])
    (x, x_axis), names = pictures.sweep_axis(tried, s), [_("training"), _("validation")]
    errors = [
        pictures.cursor(x, (scale.floor / 2, 2 * scale.top)),
        pictures.curve(x, scale.at(curves.training_errors), TRAINING, names[0], "training"),
        pictures.curve(x, scale.at(curves.validation), VALIDATION, names[1], "validation"),
        marks.dots(x[[best]], scale.at(curves.validation[[best]]), style.INK, 15, "star"),
    ]
    swept = [one.l2 if s.sweep == "l2" else one.degree for one in tried]
    table = [*zip(swept, curves.training_errors.tolist(), curves.validation.tolist(), strict=True)]
    heads = ["λ" if s.sweep == "l2" else _("degree"), *names]
    return Scene(
        [
            main,
            style.chart(
                _("Errors along the sweep"),
                errors,
                x_axis,
                scale.axis(shared.error_name(data)),
                True,
                rescales=True,
            ),
        ],
        Timeline.sweep(s.sweep, labels, range(len(tried)), best, 0.8 * len(tried)),
        [
            [
                rf"{tex.text(name)}:\;{tex.slot(written(data, e))}"
                for name, e in zip(names, pair, strict=True)
            ]
            for _value, *pair in table
        ],
        [
            *shared.about_the_model(data, tried),
            shared.about_the_folds(data, curves.folds),
            *scale.captions,
            *left_out(window),
        ],
        tables=[
            ResultTable(
                _("Errors along the sweep"), heads, table, f"{shared.error_name(data)}".capitalize()
            )
        ],
        facts={
            "training_error": Staged(curves.training_errors.tolist()),
            "validation_error": Staged(curves.validation.tolist()),
            "best": swept[best],
            "best_error": curves.validation[best],
        },
        narration=[story(curves, i, s) for i in range(len(tried))],
        in_play=Trends(
            labels,
            Quantity(_("the training error"), curves.training_errors, writer(data)),
            Quantity(_("the validation error"), curves.validation, writer(data)),
        ),
        **point_tools(window, s, pictures.is_editable(window)),
    )


FACTS = {
    "training_error": N_("this frame's error on its training rows"),
    "validation_error": N_("its error on the held-out rows"),
    "best": N_("the degree or the λ with the least validation error"),
    "best_error": N_("that error"),
}

VIEW = View(
    "sweep", N_("Sweep"), shared.controls("sweep", "degree", shared.folds), fit, scene,
    dials=(shared.UNSWEPT_PENALTY, NOISE), facts=FACTS,
    scene_without_curves=main_picture, fits_each_frame=True,
)  # fmt: skip
