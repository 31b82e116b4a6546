"""Trying every hypothesis."""

from functools import partial

import numpy as np

from algorithms.arrays import Indices
from chalkfit.controls.data import NOISE
from chalkfit.data.window import padded
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Moving, Scene, Timeline
from chalkfit.drawing.tex import slot, text
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.models.search import FittedSearch
from chalkfit.topics.declaration import View

from .settings import ERMSettings
from .shared import CONTROLS, Picture, search

RISK = r"\hat\varepsilon(h)=\dfrac1m\sum_i1\{h(x_i)\ne y_i\}"


def scene(fitted: FittedSearch, settings: ERMSettings, _frames: Frames) -> Scene:
    """One frame per hypothesis, then one for the winner."""
    picture, m = Picture(fitted.data), len(fitted.data.y)
    thetas, errors = fitted.thetas, fitted.errors
    order = np.r_[np.arange(len(thetas)), errors.argmin()]
    leader = np.array([errors[: i + 1].argmin() for i in range(len(order))])
    lines = picture.sides(thetas)[:, :2]
    best_line = marks.line(*regions.moving(list(lines[leader])), style.GREEN, 3.5, _("best so far"))
    layers = [
        marks.line(
            *marks.xy(marks.joined(lines[: len(lines) // 2])), style.tint("#8c8c8c", 0.22), 1
        ),
        *picture.current(thetas[order], _("this one")),
        marks.for_term("winner", best_line),
        *picture.points(),
        picture.wrong_rings(thetas[order]),
    ]
    numbers = np.arange(len(thetas)) + 1

    def lit(which: Indices) -> tuple[Moving, Moving]:
        return Moving(which[:, None] + 1.0, False), Moving(errors[which, None], False)

    traces = [
        marks.for_term("training", marks.dots(numbers, errors, style.MUTED, 7)),
        marks.dots(*lit(leader), style.GREEN, 17, "star"),
        marks.rings(*lit(order), style.INK, 15),
    ]
    title = _("Every hypothesis's training error")
    axes = (
        style.axis(_("hypothesis"), padded(1, len(thetas), 0.03)),
        style.axis("", (-0.03, 1.03), tickformat=".0%"),
    )
    labels = [
        _("hypothesis {number} of {total}").format(number=n, total=len(thetas)) for n in numbers
    ]
    labels.append(_("the winner: number {number}").format(number=order[-1] + 1))
    formulas = [
        [
            rf"{RISK}=\dfrac{{{slot(round(errors[i] * m))}}}{{{m}}}={slot(percent(errors[i]))}",
            rf"\hat h=\arg\min_h\hat\varepsilon(h),\quad{text(_('best so far'))}:"
            rf"\;{slot(percent(errors[best]))}",
        ]
        for i, best in zip(order, leader, strict=True)
    ]
    ranked = [
        [int(i) + 1, as_percent(errors[i]), *thetas[i]]
        for i in np.argsort(errors, kind="stable")[:8]
    ]
    heads = [_("hypothesis"), _("training error"), _("intercept"), *picture.data.names]
    return Scene(
        [
            picture.panel(layers, _("A finite set of hypotheses")),
            style.chart(title, traces, *axes),
        ],
        Timeline.sweep("candidates", labels, range(len(labels)), -1, 18),
        formulas,
        [
            _("Each line is tried facing both ways. Of equally good ones, the first wins."),
            *left_out(picture.window),
        ],
        narration=narration((errors * m).round().astype(int), leader, m),
        in_play=Trends(
            [*(_("hypothesis {number}").format(number=n) for n in numbers), _("the end")],
            Quantity(_("the least training error so far"), errors[leader], percent),
        ),
        tables=[ResultTable(_("The best hypotheses"), heads, ranked)],
        facts={"hypotheses": len(thetas), "training_error": errors.min()},
        **point_tools(picture.window, settings),
    )


def narration(wrong: Indices, leader: Indices, m: int) -> list[str]:
    """Each hypothesis against the best before it, and then the winner."""
    tried = _("Hypothesis {number} gets {wrong:,} of the {m:,} rows wrong: the ringed ones.")
    leads, trails = _("It is the best so far."), _("Number {best} stays the best, with {least:,}.")
    told = [
        sentences(tried, leads if best == i else trails).format(
            number=i + 1, wrong=wrong[i], m=m, best=best + 1, least=wrong[best]
        )
        for i, best in enumerate(leader[:-1])
    ]
    end = _(
        "Number {best} has the least training error, {least:,} of {m:,} rows, so it wins. Picking "
        "it is empirical risk minimization."
    )
    return [*told, end.format(best=leader[-1] + 1, least=wrong.min(), m=m)]


FIT = partial(search, N_("the winner, which the last frame shows"))

FACTS = {
    "hypotheses": N_("how many hypotheses there are"),
    "training_error": N_("the winner's training error"),
}

VIEW = View("candidates", N_("Hypotheses"), CONTROLS, FIT, scene, dials=[NOISE], facts=FACTS)
