"""GDA against logistic regression, trained on the same resamples of growing size."""

import numpy as np

from algorithms import GDA
from algorithms.arrays import Array, Indices
from algorithms.diagnostics.separation import as_classes
from algorithms.glm.families import class_family
from algorithms.glm.problem import Problem
from algorithms.scaling import with_ones
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.sampling import Population
from chalkfit.i18n import N_, _
from chalkfit.scenes import marks, style
from chalkfit.scenes.learning_curves import band, size_axis
from chalkfit.scenes.progress import tracked
from chalkfit.scenes.scene import Moving, Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import percent
from chalkfit.scenes.tex import slot, text
from chalkfit.settings.pages import GDASettings

SIZES = (10, 20, 30, 60, 100, 200, 500)
TEST_ROWS = 3_000
MOST_WEIGHTS = 200
#: A win needs two standard errors of the paired difference, and a gap that anyone would notice.
NOTICEABLE = 0.005
VERDICTS = {"gda": N_("GDA wins"), "logistic": N_("logistic regression wins"), "draw": N_("a draw")}


def both_errors(data: Dataset, rows: Indices, settings: GDASettings) -> tuple[float, float]:
    """Each model's error on the rows that it was not trained on."""
    X, y = data.X[rows], data.index[rows]
    tested = np.setdiff1d(np.arange(0, len(data.y), max(1, len(data.y) // TEST_ROWS) | 1), rows)
    gda = GDA(settings.covariance, settings.ddof).fit(X, y)
    family, target = class_family(y, len(data.classes))
    problem = Problem(
        family, X, target, data.names, standardize=not data.friendly_units, l2=settings.l2
    )
    scores = as_classes(with_ones(data.X[tested]) @ problem.scaling.to_user @ problem.optimum.theta)
    guesses = gda.predict(data.X[tested]), scores.argmax(axis=1)
    return float(np.mean(guesses[0] != data.y[tested])), float(
        np.mean(guesses[1] != data.y[tested])
    )


def verdict(errors: Array) -> str:
    """Who won, from errors indexed [resample, model]."""
    gaps = errors[:, 1] - errors[:, 0]
    if abs(gaps.mean()) < max(NOTICEABLE, 2 * gaps.std(ddof=1) / np.sqrt(len(gaps))):
        return "draw"
    return "gda" if gaps.mean() > 0 else "logistic"


def duel_scene(data: Dataset, settings: GDASettings) -> Scene:
    """One frame per size, with its verdict."""
    K, n = len(data.classes), len(data.features)
    if (weights := (n + 1) * (K if K > 2 else 1)) > MOST_WEIGHTS:
        raise DataError(
            "limit",
            "The duel fits hundreds of models, so it takes at most {limit} weights; this one has "
            "{size:,}. Choose fewer features.",
            limit=MOST_WEIGHTS, size=weights,
        )  # fmt: skip
    population = Population.behind(data, settings)
    if np.bincount(population.data.index).min() < 5:
        raise DataError(
            "too_few_rows", "The duel needs five rows of each class, to train and to test on."
        )
    sizes, count = population.sizes(SIZES, n + 2 * K), 30 if weights <= 40 else 10
    samples = (rows for m in sizes for rows in population.samples(m, count, settings.resample, 2))
    fits = (both_errors(population.data, rows, settings) for rows in samples)
    errors = np.reshape(
        list(tracked(fits, len(sizes) * count, _("Resampling"))), (len(sizes), count, 2)
    )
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
    ]
    axes = [style.axis(name, (0, far), tickformat=".0%") for name in names]
    said = [
        _("Lines are means of {count} resamples, and bands hold the middle 80%.").format(
            count=count
        ),
        _("A win takes two standard errors and half a percentage point."),
    ]
    if not settings.l2:
        said.append(
            _(
                "Small samples are often separable, which hurts logistic regression. An L2 "
                "penalty can remove GDA's lead."
            )
        )
    table = [
        [m, *map(percent, pair), _(VERDICTS[v])]
        for m, pair, v in zip(sizes, means, verdicts, strict=True)
    ]
    return Scene(
        [
            Panel(
                curves,
                style.layout(
                    titles[0], size_axis(sizes), style.axis("", (0, top), tickformat=".0%"), True
                ),
                titles[0],
            ),
            Panel(pairs, style.layout(titles[1], axes[0], axes[1]), titles[1]),
        ],
        Timeline.sweep(
            "duel",
            [f"m = {m}: {_(VERDICTS[v])}" for m, v in zip(sizes, verdicts, strict=True)],
            sizes,
            len(sizes) // 2,
            1.5 * len(sizes),
        ),
        [
            [rf"{text(name)}:\;{slot(percent(e))}" for name, e in zip(names, pair, strict=True)]
            for pair in means
        ],
        said,
        split=0.6,
        sheets=[Sheet(_("Mean test errors"), ["m", *names, _("verdict")], table)],
        facts={
            f"m{m}": {"gda": a, "logistic": b, "winner": v}
            for m, (a, b), v in zip(sizes, means, verdicts, strict=True)
        },
    )
