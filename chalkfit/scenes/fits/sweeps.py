"""A whole run for each learning rate, or each strength of the penalty."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.scenes import marks, style, tex
from chalkfit.scenes.descent import fit_panel, small, surroundings
from chalkfit.scenes.landscape import Landscape
from chalkfit.scenes.loss_curve import log_axis, test_losses
from chalkfit.scenes.model import Model
from chalkfit.scenes.progress import tracked
from chalkfit.scenes.remedies import notices
from chalkfit.scenes.scene import Moving, Notice, Panel, Scene, Sheet, Timeline, Trace
from chalkfit.scenes.style import plain
from chalkfit.scenes.worked_step import outcome

STEPS = 200
#: Rates as multiples of 2 / L. Least squares turns at exactly 1; other losses hold out longer.
AROUND_LIMIT = np.r_[
    0.01, 0.02, np.arange(1, 19) / 20, 0.93, 0.95, 0.97, 0.98, 0.99, 1, 1.01, 1.02, 1.04, 1.1
]
BEYOND_LIMIT = 2.0 ** np.arange(-5, 5.1, 1 / 3).round(9)
PENALTIES = 10.0 ** np.arange(-6, 2.1, 0.25)


@np.errstate(all="ignore")
def descend(model: Model, rate: float | None, steps: int, runs: int) -> Array:
    """The weights at each step of batch descent, carried on even after the loss has exploded."""
    solver = replace(model.solver("gd", 1 / runs), learning_rate=rate or "auto")
    J = model.objective
    rule, here = solver.rule(J), J.at(np.zeros(J.shape) if model.start is None else model.start)
    path = [here.theta]
    for t in range(min(steps, solver.step_limit)):
        there = rule.move(here, here.theta, t).to
        here = there if np.abs(there.theta).max() < 1e100 else here  # beyond this lies overflow
        path.append(here.theta)
    return np.array(path)


def whole_paths(land: Landscape, runs: list[Array]) -> list[Trace]:
    """Each frame's path, and its end."""
    x, y = np.moveaxis(np.array([land.place(run) for run in runs]), 2, 0)
    return [
        marks.line(Moving(x), Moving(y), style.RED, 2),
        marks.dots(Moving(x[:, -1:]), Moving(y[:, -1:]), style.RED, 12),
    ]


def rate_sweep(model: Model) -> Scene:
    """The path of a fixed number of steps, as the rate passes 2 / L."""
    model = model.with_settings(steps=STEPS)
    J, limit = model.objective, 2 / model.objective.smoothness
    land = Landscape(model, model.best_fit().trace.theta[-1])
    shares = AROUND_LIMIT if land.is_quadratic else BEYOND_LIMIT
    rates = shares * limit
    runs = [
        descend(model, rate, STEPS, len(rates))
        for rate in tracked(rates, len(rates), _("Running descent"))
    ]
    ends, steps = np.array([run[-1] for run in runs]), len(runs[0]) - 1
    with np.errstate(all="ignore"):
        losses = np.nan_to_num([J.at(end).loss for end in ends], nan=np.inf, posinf=np.inf)
        best = min(model.problem.optimum.loss, losses.min())
        left = np.maximum(
            (losses - best) / max(J.at(runs[0][0]).loss - best, 1e-15 * best, 1e-99), 1e-15
        )

    x_axis = style.axis(_("learning rate α"), (rates[0] / 1.3, rates[-1] * 1.3), log=True, dtick=1)
    if land.is_quadratic:
        x_axis = style.axis(_("learning rate α"), (0, 1.15 * limit))
    title = _("Excess loss after {steps} steps, as a share of the first").format(steps=steps)
    traces = [
        marks.line([limit, limit], [1e-17, 1e9], style.INK, 1.5, dash="dash"),
        marks.words([limit], [3e3], ["2/L "], at="middle left", size=14),
        *marks.followed(rates, left),
    ]
    curve = Panel(traces, style.layout(title, x_axis, log_axis("", (2e-16, 1e6))), title)
    weights = model.in_user_units(ends)
    parts = surroundings(model, land, tools=False)
    parts["captions"].insert(
        0,
        _("For least squares, 2/L = {limit} is the exact limit.").format(limit=plain(limit))
        if land.is_quadratic
        else _(
            "Here 2/L = {limit} is only a guarantee: larger rates may converge, and then oscillate."
        ).format(limit=plain(limit)),
    )
    labels = [
        f"α = {plain(rate, 3)} = {plain(share, 3)} × 2/L"
        for rate, share in zip(rates, shares, strict=True)
    ]
    ratio = rf"\dfrac{{J_{{{steps}}}-J^*}}{{J_0-J^*}}="
    return Scene(
        [land.panel(whole_paths(land, runs)), small(fit_panel(model, weights, land.best)), curve],
        Timeline.sweep("rate", labels, shares, np.searchsorted(shares, 0.25)),
        [
            [ratio + tex.number(share, 3), outcome(model, w, loss)]
            for share, w, loss in zip(left, weights, losses, strict=True)
        ],
        sheets=[
            Sheet(
                title,
                ["α", "α / (2/L)", _("excess loss")],
                list(zip(rates, shares, left, strict=True)),
            )
        ],
        facts={"limit": limit}
        | {f"at_{100 * s:.0f}": v for s, v in zip(shares, left, strict=True)},
        **parts,
    )


def penalty_sweep(model: Model) -> Scene:
    """The optimum for each lambda, and descent's path to it, over the unpenalized landscape."""
    free = model.with_settings(l2=0.0)
    land = Landscape(free, free.best_fit().trace.theta[-1])
    optima, runs = [], []
    for l2 in tracked(PENALTIES, len(PENALTIES), _("Fitting")):
        penalized = model.with_settings(l2=float(l2), steps=STEPS // 2)
        optima.append(penalized.problem.optimum.theta)
        runs.append(descend(penalized, None, STEPS // 2, 2 * len(PENALTIES)))
    thetas = np.array(optima)
    x, y = marks.xy(land.place(thetas))
    over = [
        marks.line(x, y, style.INK, 1.5, _("the optimum for each λ"), "dot"),
        *whole_paths(land, runs),
        marks.dots(
            Moving(x[:, None]), Moving(y[:, None]), style.GREEN, 14, "diamond", _("for this λ")
        ),
    ]
    losses, test = (
        np.array([free.objective.at(theta).loss for theta in thetas]),
        test_losses(free, thetas),
    )
    sizes = np.linalg.norm(thetas[:, 1:].reshape(len(thetas), -1), axis=1)
    x_axis = log_axis(_("L2 penalty λ"), (PENALTIES[0] / 2, PENALTIES[-1] * 2))
    if test is None:
        title, traces = _("The size of the weights, ‖w‖"), marks.followed(PENALTIES, sizes)
        frame = style.layout(title, x_axis, style.axis("", (0, 1.1 * sizes.max() or 1)))
    else:
        title = _("The loss")
        traces = marks.followed(PENALTIES, losses, name=_("training")) + marks.followed(
            PENALTIES, test, style.GREEN, _("test")
        )
        frame = style.with_corner_legend(
            style.layout(title, x_axis, style.axis("", (0, 1.6 * max(losses.max(), test[-1]) or 1)))
        )
    weights, parts = free.in_user_units(thetas), surroundings(free, land, tools=False)
    parts["captions"].insert(
        0,
        _(
            "The contours and J leave out the penalty. The path is {steps} steps at the automatic "
            "rate."
        ).format(steps=len(runs[0]) - 1),
    )
    rows = list(
        zip(PENALTIES, sizes, losses, [None] * len(sizes) if test is None else test, strict=True)
    )
    return Scene(
        [
            land.panel(over, legend=True),
            small(fit_panel(free, weights, land.best)),
            Panel(traces, frame, title),
        ],
        Timeline.sweep("l2", [f"λ = {plain(l2, 2)}" for l2 in PENALTIES], np.log(PENALTIES), 20),
        [
            [r"\lVert w\rVert=" + tex.number(size, 4), outcome(free, w, loss)]
            for size, w, loss in zip(sizes, weights, losses, strict=True)
        ],
        sheets=[
            Sheet(
                _("The optimum for each λ"), ["λ", "‖w‖", _("training loss"), _("test loss")], rows
            )
        ],
        **parts,
    )


def sweep_scene(model: Model, sweep: str) -> Scene:
    """The sweep with this id."""
    model.require_optimum()
    if sweep == "l2":
        unpenalized = model.with_settings(l2=0.0).best_fit().findings
        return replace(penalty_sweep(model), notices=[Notice(finding) for finding in unpenalized])
    return replace(rate_sweep(model), notices=notices(model, model.best_fit().findings))
