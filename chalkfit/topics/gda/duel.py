"""The view that trains GDA and logistic regression on the same resamples of growing size."""

from collections.abc import Iterator

import numpy as np

from algorithms import GDA
from algorithms.arrays import Array
from chalkfit.controls.data import data_controls
from chalkfit.controls.kinds import Context, Control, Group, Select
from chalkfit.data.builtin.catalog import SETS
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.sampling import Population
from chalkfit.drawing import marks, style
from chalkfit.drawing.learning_curves import band, size_axis
from chalkfit.drawing.per_frame import frame_facts, frame_point, labeled_values
from chalkfit.drawing.scene import Moving, Scene, Timeline
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.duel import Duel, fit_duel
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.topics.declaration import View

from .controls import CHOSEN_PRIOR
from .fitting import prior_captions
from .settings import GDASettings

#: A win needs two standard errors of the paired difference, and a gap that anyone would notice.
NOTICEABLE = 0.005
VERDICTS = {"gda": N_("GDA wins"), "logistic": N_("logistic regression wins"), "draw": N_("a draw")}


def data_choice(now: Context) -> Iterator[Control]:
    """Yield the control for data sets on which one of the two models has an advantage."""
    options = {
        (name, n): f"{_(SETS[name].title)}, n = {n}"
        for name in ("gaussian", "skewed", "outliers")
        for n in (2, 10)
    }
    chosen = (now.settings.data.id, len(now.data.features))
    yield Select(
        "arena", _("Or duel on"), options if chosen in options else {chosen: "…"} | options,
        value=chosen, to=lambda new: {"data": new[0], "features": tuple(range(new[1]))},
    )  # fmt: skip


def fit(data: Dataset, s: GDASettings) -> Duel:
    """Train both models on resamples, which are new draws if the data has a generator."""
    population = Population.for_data(data, s.data, s.need)
    return fit_duel(data, population, GDA(s.covariance, s.ddof), s.l2, s.prior, s.resample)


def verdict(errors: Array) -> str:
    """Return "gda", "logistic" or "draw", from errors indexed [resample, model]."""
    gaps = errors[:, 1] - errors[:, 0]
    if abs(gaps.mean()) < max(NOTICEABLE, 2 * gaps.std(ddof=1) / np.sqrt(len(gaps))):
        return "draw"
    return "gda" if gaps.mean() > 0 else "logistic"


def describe_size(m: int, errors: Array, winner: str) -> str:
    """Give the result at one size. No cause has been tested, so the sentence gives none."""
    result = _(
        "Trained on {m:,} rows, GDA has a test error of {gda}, and logistic regression {rival}."
    )
    outcome = {
        "draw": _("The difference is too small to decide."),
        "logistic": _("Logistic regression wins, and does better in {wins} of {count} resamples."),
        "gda": _("GDA wins, and does better in {wins} of {count} resamples."),
    }[winner]
    gda, logistic = errors.mean(axis=0)
    lead = errors[:, 1] - errors[:, 0]
    return sentences(result, outcome).format(
        m=m, gda=percent(gda), rival=percent(logistic), count=len(lead),
        wins=int((lead > 0 if winner == "gda" else lead < 0).sum()),
    )  # fmt: skip


def scene(duel: Duel, settings: GDASettings, _frames: Frames) -> Scene:
    """Draw one frame for each training size."""
    sizes, errors, count = duel.sizes, duel.errors, duel.errors.shape[1]
    means = errors.mean(axis=1)
    verdicts = [verdict(at_size) for at_size in errors]

    top = max(0.05, 1.12 * np.quantile(errors, 0.9, axis=1).max())
    names = (_("GDA"), _("logistic regression"))
    at = np.array(sizes, dtype=float)[:, None]
    curves = [
        marks.line(Moving(np.hstack([at, at]), False), [0, 1], style.MUTED, 1.5),
        *band(sizes, errors[..., 0], style.VIOLET, names[0]),
        *band(sizes, errors[..., 1], style.RED, names[1]),
    ]
    largest = 1.05 * max(errors.max(), 0.05)
    pairs = [
        marks.line([0, 1], [0, 1], style.MUTED, 1.5),
        marks.dots(Moving(errors[..., 0], False), Moving(errors[..., 1], False), style.BLUE),
        marks.rings(*frame_point(*errors[:, 0].T)),
    ]
    x_axis, y_axis = [style.axis(name, (0, largest), tickformat=".0%") for name in names]
    captions = [
        _("Lines are means of {count} resamples, and bands hold the middle 80%.").format(
            count=count
        ),
        _("A win takes two standard errors and half a percentage point."),
        *prior_captions(duel.data, settings.prior),
    ]
    table = [
        [m, *map(as_percent, pair), _(VERDICTS[v])]
        for m, pair, v in zip(sizes, means, verdicts, strict=True)
    ]
    labels = [f"m = {m}: {_(VERDICTS[v])}" for m, v in zip(sizes, verdicts, strict=True)]
    error_axis = style.axis("", (0, top), tickformat=".0%")
    return Scene(
        [
            style.chart(
                _("Test error by training size"), curves, size_axis(sizes), error_axis, True
            ),
            style.chart(_("Each resample. Above the line, GDA did better"), pairs, x_axis, y_axis),
        ],
        Timeline.sweep("duel", labels, sizes, len(sizes) // 2, 1.5 * len(sizes)),
        [labeled_values(names, map(percent, pair)) for pair in means],
        captions,
        split=0.6,
        narration=[*map(describe_size, sizes, errors, verdicts)],
        tables=[ResultTable(_("Mean test errors"), ["m", *names, _("verdict")], table)],
        facts=frame_facts(
            rows=sizes, gda_error=means[:, 0], logistic_error=means[:, 1], winner=verdicts
        ),
    )


MORE = Group(N_("More about the model"), ("ddof", "resample"))

FACTS = {
    "rows": N_("the size m of this frame's samples"),
    "gda_error": N_("GDA's mean test error at that size"),
    "logistic_error": N_("that of logistic regression"),
    "winner": N_("gda, logistic or draw"),
}

VIEW = View(
    "duel",
    N_("The duel"),
    (data_controls(0), "covariance", CHOSEN_PRIOR, data_choice, "l2", MORE),
    fit,
    scene,
    ignores=("group", "time"),
    facts=FACTS,
)
