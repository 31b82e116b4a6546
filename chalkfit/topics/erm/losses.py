"""The view that shifts the winner's boundary, and shows how three losses change."""

from functools import partial

import numpy as np

from algorithms.arrays import Array, blocks
from algorithms.diagnostics import empirical_risk
from algorithms.scaling import with_ones
from chalkfit.controls.data import NOISE
from chalkfit.drawing import marks, style
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Scene, Timeline
from chalkfit.drawing.tex import number, text
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import counted, plain, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable
from chalkfit.models.search import FittedSearch
from chalkfit.topics.declaration import View

from .hypotheses import CONTROLS, Picture, search
from .settings import ERMSettings

LOSS_STYLES = {
    "squared": (N_("squared"), style.VIOLET),
    "logistic": (N_("logistic"), style.GREEN),
    "zero_one": (N_("0-1"), style.RED),
}


def scene(fitted: FittedSearch, settings: ERMSettings, _frames: Frames) -> Scene:
    """Draw one frame for each shift of the boundary. Only the 0-1 risk changes in jumps."""
    winner = fitted.winner
    data = fitted.data
    picture = Picture(fitted.data)
    scores, signs = with_ones(data.X) @ winner, 2 * data.y - 1
    # Extra points between the frames show the jumps. With many rows the jumps are too small to see.
    between = 10 if len(scores) <= 20_000 else 1
    fine = np.arange(-40 * between, 40 * between + 1) / (20 * between)
    batches = [fine[some, None] for some in blocks(len(fine), 1 + 50_000 // len(scores))]
    risks = {
        name: np.concatenate([loss(signs * (scores - b)).mean(axis=1) for b in batches])
        for name, loss in empirical_risk.LOSSES.items()
    }
    shifts = fine[::between]
    thetas = winner - np.outer(fine[::between], np.eye(len(winner))[0])
    margin = np.r_[np.linspace(-2.5, 0, 50), np.linspace(1e-9, 3, 60)]
    per_row, overall = [], []
    for name, (label, color) in LOSS_STYLES.items():
        per_row.append(
            marks.line(margin, empirical_risk.LOSSES[name](margin), color, name=_(label))
        )
        overall += [
            marks.for_term(name, marks.line(fine, risks[name], color)),
            marks.curve_with_dot(shifts, risks[name][::between], color)[1],
        ]
    title = _("The mean loss over the rows")
    top = 1.15 * max(risks["logistic"].max(), 1.3 * risks["squared"].min())
    by_margin = style.axis(_("margin: the score, positive if correct"), (-2.5, 3))
    by_shift = style.axis(_("shift of the boundary, in standard deviations"), (-2, 2))
    labels = [_("shift {value}").format(value=plain(b)) for b in shifts]
    layers = [
        *picture.current(thetas, _("boundary"), glide=True),
        *picture.points(),
        picture.wrong_rings(thetas),
    ]
    best = [
        [_(label), fine[risks[name].argmin()], risks[name].min(), risks[name][len(fine) // 2]]
        for name, (label, _color) in LOSS_STYLES.items()
    ]
    header = [_("loss"), _("shift"), _("mean loss"), _("at a shift of 0")]
    zero_one = risks["zero_one"][::between]
    return Scene(
        [
            picture.panel(layers, _("The winner, shifted")),
            style.chart(_("One row's loss"), per_row, by_margin, style.axis("", (-0.1, 3)), True),
            style.chart(title, overall, by_shift, style.axis("", (0, top)), weight=1.1),
        ],
        Timeline.sweep("shift", labels, shifts, len(shifts) // 2),
        [
            [
                rf"{text(_(label))}:\;{number(risks[name][between * i], 3)}"
                for name, (label, _color) in LOSS_STYLES.items()
            ]
            for i in range(len(shifts))
        ],
        left_out(picture.window),
        narration=narration(shifts, zero_one, fine, risks["logistic"], len(signs)),
        in_play=Trends(
            labels,
            Quantity(_("the number of mistakes"), zero_one * len(signs), counted),
            Quantity(_("the logistic loss"), risks["logistic"][::between]),
        ),
        tables=[ResultTable(_("Where each loss is least"), header, best)],
        **point_tools(picture.window, settings),
    )


def narration(shifts: Array, errors: Array, fine: Array, logistic: Array, m: int) -> list[str]:
    """Give each shift's number of mistakes, and say where the logistic loss is lower."""
    mistakes = _("At a shift of {shift}, the 0-1 loss counts {wrong:,} mistakes.")
    sloping = _("The logistic loss slopes down toward a shift of {best}.")
    near_least = _("The logistic loss is near its least here.")
    best = fine[logistic.argmin()]
    return [
        sentences(mistakes, near_least if abs(b - best) < 0.05 else sloping).format(
            shift=plain(b), wrong=round(error * m), best=plain(best, 2)
        )
        for b, error in zip(shifts, errors, strict=True)
    ]


FIT = partial(search, N_("the winner, at a shift of 0"))

VIEW = View("losses", N_("Three losses"), CONTROLS, FIT, scene, dials=[NOISE])
