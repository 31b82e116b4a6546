"""The winner's training error against its true error, over resamples of growing size."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.sampling import FRESH_ROWS, Population
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.learning_curves import band, size_axis
from chalkfit.drawing.points import class_dots, only_drawn
from chalkfit.drawing.scene import Moving, Scene, Staged, Timeline, Trace
from chalkfit.drawing.tex import slot, text
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, plain, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.models.search import PLAYED, RESAMPLES, Resamples
from chalkfit.topics.declaration import View

from .settings import ERMSettings
from .shared import CONTROLS, Picture, drawn_axes, search

#: A gap of less than one percentage point counts as closed.
CLOSED = 0.01


def fit(data: Dataset, settings: ERMSettings) -> Resamples:
    """The page's own rows fix the hypotheses, and the samples choose among them."""
    population = Population.for_data(data, settings.data, settings.need)
    rows = population.data.only(drawn_axes(data, settings))
    if rows.filled:  # each sample would have to fill them in its own way
        rows = rows.subset(~np.isin(rows.rows, np.concatenate([*rows.filled.values()])))
    drawn = replace(population, data=rows)
    return Resamples.of(search("", data, settings), drawn, settings.resample)


def scene(fitted: Resamples, settings: ERMSettings, _frames: Frames) -> Scene:
    """The curves average many resamples; the frames show the first few of each size."""
    picture, sizes, results = Picture(fitted.search.data), fitted.sizes, fitted.results
    X, y, played = fitted.data.X, fitted.data.y, fitted.played
    winners = fitted.search.thetas[[sample.errors.argmin() for sample in played]]
    ms, (training, true) = np.repeat(sizes, PLAYED), results[:, :PLAYED].reshape(-1, 2).T
    other = _("true error") if fitted.fresh else _("held-out error")
    ideal = picture.sides(fitted.ideal[None])[0, :2]
    layers = [
        *picture.current(winners, _("the winner")),
        marks.line(*marks.xy(ideal), style.GREEN, 2, _("the best of the set"), "dash"),
    ]
    for k, look in enumerate(picture.data.styles):
        frames = [picture.places(X[s.rows], y[s.rows])[y[s.rows] == k] for s in played]
        layers.append(class_dots(*regions.moving(frames), look, picture.data.classes[k]))

    def now(values: Array, color: str) -> Trace:
        return marks.rings(
            Moving(1.0 * ms[:, None], False), Moving(values[:, None], False), color, 14
        )

    curves = [
        *band(sizes, results[..., 1], style.RED, other),
        *band(sizes, results[..., 0], style.BLUE, _("training error")),
        marks.for_term("true", now(true, style.RED)),
        marks.for_term("training", now(training, style.BLUE)),
    ]
    title = _("The winner's errors. Rings mark this sample")
    y_axis = style.axis(
        "", (-0.01, max(0.1, 1.15 * np.quantile(results, 0.9, axis=1).max())), tickformat=".0%"
    )
    source = _("The rows that a sample leaves out measure its error.")
    if fitted.fresh:
        source = _("The true error is measured on about {rows:,} new rows.").format(rows=FRESH_ROWS)
    elif settings.data.edits:
        source = _(
            "Edited points come from no generator, so samples are drawn from these {rows:,} rows "
            "and stop at m = {m:,}. The rows left out measure the error."
        ).format(rows=len(y), m=sizes[-1])
    if fitted.data.filled:
        source = sentences(source, _("Rows with a filled gap are not used here."))
    means = dict(zip(sizes, results.mean(axis=1), strict=True))
    gaps = {m: float(other_rows - own) for m, (own, other_rows) in means.items()}
    table = [[m, *map(as_percent, pair)] for m, pair in means.items()]
    labels = [
        _("m = {m:,}, sample {number}").format(m=len(s.rows), number=s.number) for s in played
    ]
    bands = _("Lines are means of {count} resamples, and bands hold the middle 80%.")
    return Scene(
        [
            picture.panel(layers, _("One training set and its winner")),
            style.chart(title, curves, size_axis(sizes), y_axis, True),
        ],
        Timeline.sweep("resamples", labels, range(len(ms)), PLAYED, 0.6 * len(ms)),
        [
            [
                rf"{text(_('training error'))}\;\hat\varepsilon(\hat h)={slot(percent(a))}",
                rf"{text(other)}\;\varepsilon(\hat h)={slot(percent(b))}",
            ]
            for a, b in zip(training, true, strict=True)
        ],
        [bands.format(count=RESAMPLES), source, *only_drawn(picture.data)],
        facts={
            "rows": Staged(ms.tolist()),
            "training_error": Staged([means[m][0] for m in ms]),
            "true_error": Staged([means[m][1] for m in ms]),
        },
        split=0.52,
        narration=[
            story(m, a, b, gaps) for m, a, b in zip(ms.tolist(), training, true, strict=True)
        ],
        in_play=Trends(
            [f"m = {m:,}" for m in ms],
            Quantity(_("the mean gap between the two errors"), [gaps[m] for m in ms], percent),
        ),
        tables=[
            ResultTable(_("Mean errors of the winner"), ["m", _("training error"), other], table)
        ],
    )


def story(m: int, training: float, true: float, gaps: dict[int, float]) -> str:
    """This sample's two errors; and their mean gap at this size, beside that at the smallest."""
    errs = _(
        "Chosen on {m:,} rows, the winner gets {training} of them wrong, and {true} of others."
    )
    least = min(gaps)
    lesson = _("Over {count} such samples, the error on others is on average {gap} points higher.")
    if gaps[m] < CLOSED < gaps[least]:
        lesson = _(
            "On average the gap between the two has closed, from {first} points at m = {least} to "
            "under 1."
        )
    elif gaps[m] < CLOSED:
        lesson = _(
            "Over {count} such samples, the error on others is on average less than 1 point higher."
        )
    elif gaps[m] < gaps[least]:
        lesson = _(
            "On average the gap between the two is down to {gap} points, from {first} at m = "
            "{least}."
        )
    return sentences(errs, lesson).format(
        m=m, training=percent(training), true=percent(true), count=RESAMPLES, least=least,
        gap=plain(100 * gaps[m], 2), first=plain(100 * gaps[least], 2),
    )  # fmt: skip


FACTS = {
    "rows": N_("the size m of this frame's samples"),
    "training_error": N_("the winner's mean training error at that size"),
    "true_error": N_("its mean error on other rows"),
}

VIEW = View("resamples", N_("True error"), (*CONTROLS, "resample"), fit, scene, facts=FACTS)
