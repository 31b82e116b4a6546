"""The view that tries every hypothesis of a finite set."""

from functools import partial

import numpy as np

from algorithms.arrays import Array, Indices
from chalkfit.controls.data import NOISE
from chalkfit.data.window import padded
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.per_frame import frame_point
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Panel, Scene, Timeline
from chalkfit.drawing.tex import slot, text
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.models.search import FittedSearch
from chalkfit.topics.declaration import View

from .hypotheses import CONTROLS, Picture, search
from .settings import ERMSettings

RISK = r"\hat\varepsilon(h)=\dfrac1m\sum_i1\{h(x_i)\ne y_i\}"


def scene(fitted: FittedSearch, settings: ERMSettings, _frames: Frames) -> Scene:
    """Draw one frame for each hypothesis, and a last frame for the winner."""
    picture = Picture(fitted.data)
    m = len(fitted.data.y)
    thetas, errors = fitted.thetas, fitted.errors
    order = np.r_[np.arange(len(thetas)), errors.argmin()]
    leader = np.array([errors[: i + 1].argmin() for i in range(len(order))])
    numbers = np.arange(len(thetas)) + 1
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
    header = [_("hypothesis"), _("training error"), _("intercept"), *picture.data.names]
    return Scene(
        [hypotheses_panel(picture, thetas, order, leader), errors_panel(errors, order, leader)],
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
        tables=[ResultTable(_("The best hypotheses"), header, ranked)],
        facts={"hypotheses": len(thetas), "training_error": errors.min()},
        **point_tools(picture.window, settings),
    )


def hypotheses_panel(picture: Picture, thetas: Array, order: Indices, leader: Indices) -> Panel:
    """Draw all hypotheses faintly, and over them each frame's own and the best so far."""
    lines = picture.sides(thetas)[:, :2]
    distinct = marks.joined(lines[: len(lines) // 2])  # The other half only faces the other way.
    best_line = marks.line(*regions.moving(list(lines[leader])), style.GREEN, 3.5, _("best so far"))
    layers = [
        marks.line(*marks.xy(distinct), style.tint("#8c8c8c", 0.22), 1),
        *picture.current(thetas[order], _("this one")),
        marks.for_term("winner", best_line),
        *picture.points(),
        picture.wrong_rings(thetas[order]),
    ]
    return picture.panel(layers, _("A finite set of hypotheses"))


def errors_panel(errors: Array, order: Indices, leader: Indices) -> Panel:
    """Draw every training error, with a ring on each frame's own and a star on the best so far."""

    traces = [
        marks.for_term("training", marks.dots(np.arange(len(errors)) + 1, errors, style.MUTED, 7)),
        marks.dots(*frame_point(leader + 1.0, errors[leader]), style.GREEN, 17, "star"),
        marks.rings(*frame_point(order + 1.0, errors[order]), style.INK, 15),
    ]
    x_axis = style.axis(_("hypothesis"), padded(1, len(errors), 0.03))
    y_axis = style.axis("", (-0.03, 1.03), tickformat=".0%")
    return style.chart(_("Every hypothesis's training error"), traces, x_axis, y_axis)


def narration(wrong: Indices, leader: Indices, m: int) -> list[str]:
    """Compare each hypothesis with the best one before it, and then name the winner."""
    tried = _("Hypothesis {number} gets {wrong:,} of the {m:,} rows wrong: the ringed ones.")
    leads = _("It is the best so far.")
    trails = _("Number {best} stays the best, with {least:,}.")
    narrated = [
        sentences(tried, leads if best == i else trails).format(
            number=i + 1, wrong=wrong[i], m=m, best=best + 1, least=wrong[best]
        )
        for i, best in enumerate(leader[:-1])
    ]
    end = _(
        "Number {best} has the least training error, {least:,} of {m:,} rows, so it wins. Picking "
        "it is empirical risk minimization."
    )
    return [*narrated, end.format(best=leader[-1] + 1, least=wrong.min(), m=m)]


FIT = partial(search, N_("the winner, which the last frame shows"))

FACTS = {
    "hypotheses": N_("how many hypotheses there are"),
    "training_error": N_("the winner's training error"),
}

VIEW = View("candidates", N_("Hypotheses"), CONTROLS, FIT, scene, dials=[NOISE], facts=FACTS)
