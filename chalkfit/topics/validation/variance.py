"""Bias and variance: the same model, fitted to many resamples."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from algorithms.arrays import Array
from chalkfit.controls.data import NOISE
from chalkfit.data.dataset import Dataset, Feature
from chalkfit.drawing import marks, regions, style, tex
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Panel, Scene, Staged, Timeline, optional
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.progress import tracked
from chalkfit.models.result_table import ResultTable
from chalkfit.models.validation.candidates import Candidate, Trainer, require_time
from chalkfit.models.validation.resampling import FRESH, RESAMPLES, Spread, resamples, spread_of
from chalkfit.topics.declaration import View

from . import pictures, shared
from .pictures import VALIDATION
from .settings import ValidationSettings


@dataclass(frozen=True, eq=False)
class Resampled(Sweep[FittedGLM]):
    """A frame's fit is its candidate on the data's own rows."""

    tried: list[Candidate]
    spreads: list[Spread]
    #: Whether the resamples are new draws from the data's generator.
    fresh: bool
    #: The features of the rows that they are drawn from, which decide how powers are centered.
    features: tuple[Feature, ...]


def fit(data: Dataset, s: ValidationSettings, frames: Frames) -> Resampled:
    """Every candidate meets the same resamples."""
    tried, subject = shared.candidates(data, s), _("this frame's {model}, trained on all rows")
    require_time(sum(Trainer(data, one).seconds(RESAMPLES + 1) for one in tried))
    shown, (rows, draws, test, fresh) = (
        tried[frames.among(range(len(tried)))],
        resamples(data, s, s.split),
    )
    spreads = [spread_of(Trainer(rows, one), draws, test) for one in tracked(shown, len(shown))]
    fits = [one.fitted(data, subject.format(model=shared.name_of(one, s))) for one in shown]
    return Resampled(data, fits, tried, spreads, fresh, rows.features)


def story(name: str, spread: Spread) -> str:
    """The two parts, and what the picture shows of them."""
    found = _(
        "At {model}, the mean of the fits has a squared error of {bias}, and their variance "
        "about it adds {variance}."
    )
    why = _("The thin lines differ, but most of the error is bias and noise.")
    if spread.variance > spread.bias:
        why = _("Most of the error is variance: the fits differ by more than their mean misses.")
    elif spread.variance <= 0.1 * spread.bias:
        why = _("The thin lines agree closely, so what they miss is bias and noise.")
    return sentences(
        found.format(model=name, bias=plain(spread.bias, 3), variance=plain(spread.variance, 3)),
        why,
    )


def scene(fitted: Resampled, s: ValidationSettings, frames: Frames) -> Scene:
    """It opens on the simplest model."""
    data, tried, spreads = fitted.data, fitted.tried, fitted.spreads
    window, names = pictures.window_of(data, s), [shared.name_of(one, s) for one in tried]
    now, thin, means = frames.among(range(len(tried))), [], []
    for candidate, spread in zip(tried[now], spreads, strict=True):
        trainer = Trainer(replace(data, features=fitted.features), candidate)
        answers = pictures.asked(window, partial(all_answers, trainer, spread.weights))
        each = np.moveaxis(answers, 2 if window.flat else 1, 0)
        thin.append(marks.joined(pictures.outline(window, one) for one in each))
        means.append(pictures.outline(window, each.mean(axis=0)))
    lines = [
        marks.for_term(
            "variance",
            marks.line(*regions.moving(thin), style.tint(style.RED, 0.35), 1.2, _("each resample")),
        ),
        marks.for_term("bias", marks.line(*regions.moving(means), style.INK, 3, _("their mean"))),
    ]
    heads = [_("bias² + noise"), _("variance"), _("their sum")]
    parts = np.array([(one.bias, one.variance, one.bias + one.variance) for one in spreads])
    source = _("{count} new draws of the data, measured on {rows:,} other rows.")
    if not fitted.fresh:
        source = _(
            "{count} draws with replacement from three quarters of the rows, measured on the rest."
        )
    measure = [_("The squared error is that of the probabilities.")] * bool(data.classes)
    return Scene(
        [
            pictures.data_panel(window, _("One model, many resamples"), lines, []),
            optional("sweep", lambda: parts_panel(fitted, s, heads, parts)),
        ],
        Timeline.sweep(f"resampled {s.sweep}", names, range(len(tried)), 0, 0.9 * len(tried)),
        [
            [
                rf"{tex.text(_('bias'))}^2+{tex.text(_('noise'))}+{tex.text(heads[1])}="
                f"{tex.number(a, 3)}+{tex.number(b, 3)}={tex.number(c, 3)}"
            ]
            for a, b, c in parts
        ],
        [
            *shared.about_the_model(data, tried),
            source.format(count=RESAMPLES, rows=FRESH),
            *measure,
            _("An error that is beyond its axis is in the table."),
            *left_out(window),
        ],
        tables=[
            ResultTable(
                _("The parts of the squared error"),
                ["", *heads],
                [[name, *row] for name, row in zip(names[now], parts.tolist(), strict=True)],
            )
        ],
        facts={
            "bias_and_noise": Staged(parts[:, 0].tolist()),
            "variance": Staged(parts[:, 1].tolist()),
        },
        in_play=Trends(
            names,
            Quantity(_("bias² + noise"), parts[:, 0]),
            Quantity(_("the variance"), parts[:, 1]),
        ),
        narration=[story(name, spread) for name, spread in zip(names[now], spreads, strict=True)],
    )


def all_answers(trainer: Trainer, weights: Array, rows: Array) -> Array:
    """Indexed [row, resample(, class)]."""
    X = trainer.terms.of(rows)
    return np.stack([trainer.answers(one, X) for one in weights], axis=1)


def top_of(parts: Array) -> float:
    """The errors that explode would flatten the rest."""
    sums = parts[:, 2]
    return max(min(sums.max(), 1.5 * max(sums[0], 1.5 * sums.min(), float(np.median(sums)))), 1e-20)


def parts_panel(fitted: Resampled, s: ValidationSettings, heads: list[str], parts: Array) -> Panel:
    """Both parts along the sweep."""
    x, x_axis = pictures.sweep_axis(fitted.tried, s)
    top = top_of(parts)
    traces = [pictures.cursor(x, (-top, 2 * top))] + [
        pictures.curve(x, values, color, name, term)
        for values, color, name, term in zip(
            np.minimum(parts.T, 50 * top),
            (style.INK, style.RED, VALIDATION),
            heads,
            ("bias", "variance", "total"),
            strict=True,
        )
    ]
    y_axis = style.axis(_("mean squared error"), (-0.03 * top, 1.08 * top))
    return style.chart(
        _("The parts of the squared error"), traces, x_axis, y_axis, True, rescales=True
    )


FACTS = {
    "bias_and_noise": N_("the squared error of the mean of this frame's fits"),
    "variance": N_("their variance about that mean"),
}

VIEW = View(
    "variance", N_("Bias and variance"), shared.controls("sweep", "degree"), fit, scene,
    dials=(shared.UNSWEPT_PENALTY, NOISE), fits_each_frame=True, facts=FACTS,
)  # fmt: skip
