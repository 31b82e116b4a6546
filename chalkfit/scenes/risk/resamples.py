"""The winner's training error against its true error, over resamples of growing size."""

import numpy as np

from algorithms.diagnostics import empirical_risk
from chalkfit.data.sampling import FRESH_ROWS, Population
from chalkfit.i18n import _
from chalkfit.scenes import marks, regions, style
from chalkfit.scenes.learning_curves import band, size_axis
from chalkfit.scenes.progress import tracked
from chalkfit.scenes.scene import Moving, Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import percent
from chalkfit.scenes.tex import slot, text

from .hypotheses import Hypotheses

SIZES = (5, 10, 20, 50, 100, 200, 500, 1_000)
RESAMPLES, PLAYED = 200, 5


def resamples_scene(space: Hypotheses) -> Scene:
    """The curves average many resamples; the frames show the first few of each size."""
    population = Population.behind(space.whole, space.settings)
    X, y = population.data.X[:, space.axes], population.data.y
    wrong, sizes = empirical_risk.mistakes(space.thetas, X, y), population.sizes(SIZES)
    totals = wrong.sum(axis=0)
    results, shown = np.empty((len(sizes), RESAMPLES, 2)), []
    for i, m in enumerate(tracked(sizes, len(sizes), _("Resampling"))):
        for r, rows in enumerate(population.samples(m, RESAMPLES, space.settings.resample)):
            counts = wrong[rows].sum(axis=0)
            h = counts.argmin()
            results[i, r] = counts[h] / m, (totals[h] - counts[h]) / (len(y) - m)
            if r < PLAYED:
                shown.append((m, r, rows, h, *results[i, r]))
    ms, numbers, samples, winners, training, true = zip(*shown, strict=True)

    other = _("true error") if population.fresh else _("held-out error")
    ideal = space.sides(space.thetas[[totals.argmin()]])[0, :2]
    layers = [
        *space.current(space.thetas[list(winners)], _("the winner")),
        marks.line(*marks.xy(ideal), style.GREEN, 2, _("the best of the set"), "dash"),
    ]
    for k, look in enumerate(space.data.styles):
        frames = [space.places(X[rows], y[rows])[y[rows] == k] for rows in samples]
        name = style.literal(space.data.classes[k], 18)
        layers.append(
            marks.dots(
                *regions.moving(frames),
                style.color(look),
                style.size(look, 8),
                style.shape(look),
                name,
            )
        )

    def now(values: tuple[float, ...], color: str) -> dict[str, object]:
        return marks.rings(
            Moving(np.c_[list(ms)] * 1.0, False), Moving(np.c_[list(values)], False), color, 14
        )

    curves = [
        *band(sizes, results[..., 1], style.RED, other),
        *band(sizes, results[..., 0], style.BLUE, _("training error")),
        now(true, style.RED),
        now(training, style.BLUE),
    ]
    title = _("The winner's errors. Rings mark this sample")
    y_axis = style.axis(
        "", (-0.01, max(0.1, 1.15 * np.quantile(results, 0.9, axis=1).max())), tickformat=".0%"
    )
    source = _("The true error is measured on about {rows:,} new rows.").format(rows=FRESH_ROWS)
    table = [
        [m, *map(percent, means)] for m, means in zip(sizes, results.mean(axis=1), strict=True)
    ]
    return Scene(
        [
            space.panel(layers, _("One training set and its winner")),
            Panel(curves, style.layout(title, size_axis(sizes), y_axis, True), title),
        ],
        Timeline.sweep(
            "resamples",
            [
                _("m = {m:,}, sample {number}").format(m=m, number=r + 1)
                for m, r in zip(ms, numbers, strict=True)
            ],
            range(len(ms)),
            PLAYED,
            0.6 * len(ms),
        ),
        [
            [
                rf"{text(_('training error'))}\;\hat\varepsilon(\hat h)={slot(percent(a))}",
                rf"{text(other)}\;\varepsilon(\hat h)={slot(percent(b))}",
            ]
            for a, b in zip(training, true, strict=True)
        ],
        [
            _("Lines are means of {count} resamples, and bands hold the middle 80%.").format(
                count=RESAMPLES
            ),
            source
            if population.fresh
            else _("The rows that a sample leaves out measure its error."),
            *space.captions()[-1:] * (len(space.axes) < len(space.whole.features)),
        ],
        facts={
            f"m{m}": {"training": a, "true": b}
            for m, (a, b) in zip(sizes, results.mean(axis=1), strict=True)
        },
        split=0.52,
        sheets=[Sheet(_("Mean errors of the winner"), ["m", _("training error"), other], table)],
    )
