"""Trying every hypothesis, and what happens to three losses as the winner slides."""

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.diagnostics import empirical_risk
from algorithms.scaling import with_ones
from chalkfit.i18n import N_, _
from chalkfit.scenes import marks, regions, style
from chalkfit.scenes.classification import ringed
from chalkfit.scenes.point_tools import point_tools
from chalkfit.scenes.scene import Moving, Panel, Scene, Sheet, Timeline, Trace
from chalkfit.scenes.style import percent, plain
from chalkfit.scenes.tex import number, slot, text

from .hypotheses import Hypotheses

LOOKS = {
    "squared": (N_("squared"), style.VIOLET),
    "logistic": (N_("logistic"), style.GREEN),
    "zero_one": (N_("0-1"), style.RED),
}
RISK = r"\hat\varepsilon(h)=\dfrac1m\sum_i1\{h(x_i)\ne y_i\}"


def wrong_rings(space: Hypotheses, thetas: Array) -> Trace:
    """Rings on each frame's mistakes."""
    X, y = space.data.X[space.window.drawn], space.data.y[space.window.drawn]
    return ringed(space.places(X, y), empirical_risk.mistakes(thetas, X, y).T, _("misclassified"))


def candidates_scene(space: Hypotheses) -> Scene:
    """One frame per hypothesis, then one for the winner."""
    thetas, errors, m = space.thetas, space.errors, len(space.data.y)
    order = np.r_[np.arange(len(thetas)), errors.argmin()]
    leader = np.array([errors[: i + 1].argmin() for i in range(len(order))])
    lines = space.sides(thetas)[:, :2]
    layers = [
        marks.line(
            *marks.xy(marks.joined(lines[: len(lines) // 2])), style.tint("#8c8c8c", 0.22), 1
        ),
        *space.current(thetas[order], _("this one")),
        marks.line(*regions.moving(list(lines[leader])), style.GREEN, 3.5, _("best so far")),
        *space.points(),
        wrong_rings(space, thetas[order]),
    ]
    numbers = np.arange(len(thetas)) + 1

    def lit(which: Indices) -> tuple[Moving, Moving]:
        return Moving(which[:, None] + 1.0, False), Moving(errors[which, None], False)

    traces = [
        marks.dots(numbers, errors, style.MUTED, 7),
        marks.dots(*lit(leader), style.GREEN, 17, "star"),
        marks.rings(*lit(order), style.INK, 15),
    ]
    title = _("Every hypothesis's training error")
    axes = (
        style.axis(_("hypothesis"), style.padded(1, len(thetas), 0.03)),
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
        [int(i) + 1, percent(errors[i]), *thetas[i]] for i in np.argsort(errors, kind="stable")[:8]
    ]
    heads = [_("hypothesis"), _("training error"), _("intercept"), *space.data.names]
    return Scene(
        [
            space.panel(layers, _("A finite set of hypotheses")),
            Panel(traces, style.layout(title, *axes), title),
        ],
        Timeline.sweep("candidates", labels, range(len(labels)), -1, 18),
        formulas,
        [
            _("Each line is tried facing both ways. Of equally good ones, the first wins."),
            *space.captions(),
        ],
        sheets=[Sheet(_("The best hypotheses"), heads, ranked)],
        **point_tools(space.window, space.settings),
    )


def losses_scene(space: Hypotheses) -> Scene:
    """The winner moves parallel to itself. Only the 0-1 risk moves in jumps."""
    winner, data = space.thetas[space.errors.argmin()], space.data
    scores, signs = with_ones(data.X) @ winner, 2 * data.y - 1
    # The curves have points between the frames, to show the jumps. Many rows have none to show.
    between = 10 if len(scores) <= 20_000 else 1
    fine = np.arange(-40 * between, 40 * between + 1) / (20 * between)
    risks = {
        name: np.array([loss(signs * (scores - b)).mean() for b in fine])
        for name, loss in empirical_risk.LOSSES.items()
    }
    shifts, thetas = fine[::between], winner - np.outer(fine[::between], np.eye(len(winner))[0])
    margin = np.r_[np.linspace(-2.5, 0, 50), np.linspace(1e-9, 3, 60)]
    per_row, overall = [], []
    for name, (label, color) in LOOKS.items():
        per_row.append(
            marks.line(margin, empirical_risk.LOSSES[name](margin), color, name=_(label))
        )
        overall += [
            marks.line(fine, risks[name], color),
            marks.followed(shifts, risks[name][::between], color)[1],
        ]
    titles = _("One row's loss"), _("The mean loss over the rows")
    top = 1.15 * max(risks["logistic"].max(), 1.3 * risks["squared"].min())
    frames = (
        style.layout(
            titles[0],
            style.axis(_("margin: the score, positive if correct"), (-2.5, 3)),
            style.axis("", (-0.1, 3)),
            True,
        ),
        style.layout(
            titles[1],
            style.axis(_("shift of the boundary, in standard deviations"), (-2, 2)),
            style.axis("", (0, top)),
        ),
    )
    layers = [
        *space.current(thetas, _("boundary"), glide=True),
        *space.points(),
        wrong_rings(space, thetas),
    ]
    best = [
        [_(label), fine[risks[name].argmin()], risks[name].min()]
        for name, (label, _color) in LOOKS.items()
    ]
    return Scene(
        [
            space.panel(layers, _("The winner, shifted")),
            Panel(per_row, frames[0], titles[0]),
            Panel(overall, frames[1], titles[1], weight=1.1),
        ],
        Timeline.sweep(
            "shift",
            [_("shift {value}").format(value=plain(b)) for b in shifts],
            shifts,
            len(shifts) // 2,
        ),
        [
            [
                rf"{text(_(label))}:\;{number(risks[name][between * i], 3)}"
                for name, (label, _color) in LOOKS.items()
            ]
            for i in range(len(shifts))
        ],
        [
            _("The 0-1 loss is flat between its jumps, so it has no gradient to follow."),
            *space.captions(),
        ],
        sheets=[
            Sheet(_("Where each loss is least"), [_("loss"), _("shift"), _("mean loss")], best)
        ],
        **point_tools(space.window, space.settings),
    )
