"""GDA against logistic regression, trained on the same resamples of growing size."""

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
from chalkfit.drawing.scene import Moving, Scene, Staged, Timeline
from chalkfit.drawing.tex import slot, text
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.duel import Duel, fit_duel
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.topics.declaration import View

from .settings import GDASettings
from .shared import CHOSEN_PRIOR, about_the_prior

#: A win needs two standard errors of the paired difference, and a gap that anyone would notice.
NOTICEABLE = 0.005
VERDICTS = {"gda": N_("GDA wins"), "logistic": N_("logistic regression wins"), "draw": N_("a draw")}


def arena(now: Context) -> Iterator[Control]:
    """Data on which one of the two has the advantage."""
    arenas = {
        (name, n): f"{_(SETS[name].title)}, n = {n}"
        for name in ("gaussian", "skewed", "outliers")
        for n in (2, 10)
    }
    chosen = (now.settings.data.id, len(now.data.features))
    yield Select(
        "arena", _("Or duel on"), arenas if chosen in arenas else {chosen: "…"} | arenas,
        value=chosen, to=lambda new: {"data": new[0], "features": tuple(range(new[1]))},
    )  # fmt: skip


def fit(data: Dataset, s: GDASettings) -> Duel:
    """On new draws from the generator where there is one."""
    return fit_duel(
        data,
        Population.for_data(data, s.data, s.need),
        GDA(s.covariance, s.ddof),
        s.l2,
        s.prior,
        s.resample,
    )


def verdict(errors: Array) -> str:
    """Who won, from errors indexed [resample, model]."""
    gaps = errors[:, 1] - errors[:, 0]
    if abs(gaps.mean()) < max(NOTICEABLE, 2 * gaps.std(ddof=1) / np.sqrt(len(gaps))):
        return "draw"
    return "gda" if gaps.mean() > 0 else "logistic"


def story(m: int, errors: Array, winner: str) -> str:
    """The result at one size. The duel does not find out why, so it gives no reason."""
    result = _(
        "Trained on {m:,} rows, GDA has a test error of {gda}, and logistic regression {rival}."
    )
    outcome = {
        "draw": _("That is too close to call."),
        "logistic": _("Logistic regression wins, and does better in {wins} of {count} resamples."),
        "gda": _("GDA wins, and does better in {wins} of {count} resamples."),
    }[winner]
    (gda, rival), lead = errors.mean(axis=0), errors[:, 1] - errors[:, 0]
    return sentences(result, outcome).format(
        m=m, gda=percent(gda), rival=percent(rival), count=len(lead),
        wins=int((lead > 0 if winner == "gda" else lead < 0).sum()),
    )  # fmt: skip


def scene(duel: Duel, settings: GDASettings, _frames: Frames) -> Scene:
    """One frame per size, with its verdict."""
    sizes, errors, count = duel.sizes, duel.errors, duel.errors.shape[1]
    means, verdicts = errors.mean(axis=1), [verdict(at_size) for at_size in errors]

    top = max(0.05, 1.12 * np.quantile(errors, 0.9, axis=1).max())
    names, at = (_("GDA"), _("logistic regression")), np.array(sizes, dtype=float)[:, None]
    curves = [
        marks.line(Moving(np.hstack([at, at]), False), [0, 1], style.MUTED, 1.5),
        *band(sizes, errors[..., 0], style.VIOLET, names[0]),
        *band(sizes, errors[..., 1], style.RED, names[1]),
    ]
    titles = _("Test error by training size"), _("Each resample. Above the line, GDA did better")
    far = 1.05 * max(errors.max(), 0.05)
    pairs = [
        marks.line([0, 1], [0, 1], style.MUTED, 1.5),
        marks.dots(Moving(errors[..., 0], False), Moving(errors[..., 1], False), style.BLUE),
        marks.rings(Moving(errors[:, :1, 0], False), Moving(errors[:, :1, 1], False)),
    ]
    axes = [style.axis(name, (0, far), tickformat=".0%") for name in names]
    said = [
        _("Lines are means of {count} resamples, and bands hold the middle 80%.").format(
            count=count
        ),
        _("A win takes two standard errors and half a percentage point."),
        *about_the_prior(duel.data, settings.prior),
    ]
    table = [
        [m, *map(as_percent, pair), _(VERDICTS[v])]
        for m, pair, v in zip(sizes, means, verdicts, strict=True)
    ]
    labels = [f"m = {m}: {_(VERDICTS[v])}" for m, v in zip(sizes, verdicts, strict=True)]
    error_axis = style.axis("", (0, top), tickformat=".0%")
    return Scene(
        [
            style.chart(titles[0], curves, size_axis(sizes), error_axis, True),
            style.chart(titles[1], pairs, axes[0], axes[1]),
        ],
        Timeline.sweep("duel", labels, sizes, len(sizes) // 2, 1.5 * len(sizes)),
        [
            [rf"{text(name)}:\;{slot(percent(e))}" for name, e in zip(names, pair, strict=True)]
            for pair in means
        ],
        said,
        split=0.6,
        narration=[*map(story, sizes, errors, verdicts)],
        tables=[ResultTable(_("Mean test errors"), ["m", *names, _("verdict")], table)],
        facts={
            "rows": Staged(sizes),
            "gda_error": Staged(means[:, 0].tolist()),
            "logistic_error": Staged(means[:, 1].tolist()),
            "winner": Staged(verdicts),
        },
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
    (data_controls(0), "covariance", CHOSEN_PRIOR, arena, "l2", MORE),
    fit,
    scene,
    facts=FACTS,
)
