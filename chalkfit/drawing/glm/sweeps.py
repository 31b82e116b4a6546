"""The pictures of a sweep through learning rates, or through strengths of the penalty."""

from functools import partial

import numpy as np

from algorithms.glm.trace import Trace as RunTrace
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.scene import Moving, Notice, Panel, Scene, Staged, Timeline, Trace, optional
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, rough_percent
from chalkfit.models.frames import Frames
from chalkfit.models.glm.sweeps import GLMSweep
from chalkfit.models.result_table import ResultTable
from chalkfit.settings.models import FitSettings

from .descent import fit_panel, tools_and_captions
from .landscape import Landscape
from .loss_curve import log_axis, test_losses
from .one_weight import landscape_of
from .remedies import notices
from .results import final_weights_table
from .worked_step import outcome


def whole_paths(landscape: Landscape, runs: list[RunTrace]) -> list[Trace]:
    """Draw the whole path of each frame's run, with a dot at its end."""
    longest = np.arange(max(len(run.theta) for run in runs))
    paths = [landscape.place(run.theta).take(longest, 0, mode="clip") for run in runs]
    x, y = np.transpose(paths, (2, 0, 1))
    return [
        marks.for_term("weights", marks.line(Moving(x), Moving(y), style.RED, 2)),
        marks.moving_dot(x[:, -1], y[:, -1], style.RED, 12),
    ]


@np.errstate(all="ignore")
def describe_rate(has_optimum: bool, rate: float, run: RunTrace, left: float) -> str:
    """Describe the result of one run. `left` is the share of the excess loss that remains."""
    slopes = run.gradient[1:].reshape(len(run.gradient) - 1, run.theta[0].size)
    turns = (slopes[1:] * slopes[:-1]).sum(axis=1) < 0
    if left > 1 + 1e-9:
        text = _(
            "At α = {rate} the steps overshoot so far that the loss ends higher than it began."
        )
    elif not has_optimum:
        text = _(
            "At α = {rate} the loss falls to {loss}. There is no bottom for the path to reach."
        )
    elif left < 1e-4:
        text = _("At α = {rate} the path gets to the bottom, or very near, in its {steps} steps.")
    elif 4 * turns.sum() > len(turns):
        text = _(
            "At α = {rate} the steps jump across the valley, so the path zigzags. It leaves "
            "{share} of the excess loss."
        )
    else:
        text = _("At α = {rate}, {steps} steps leave {share} of the excess loss.")
    return text.format(
        rate=plain(rate, 3), steps=run.n_steps, share=rough_percent(left), loss=plain(run.loss[-1])
    )


def describe_penalty(l2: float, size: float, full_size: float | None, loss: float) -> str:
    """Describe how one penalty changes the optimum."""
    text = _(
        "At λ = {l2} the penalty holds the weights to a size of {size}; without it they would "
        "grow for ever. The training loss is {loss}."
    )
    if full_size is not None:
        text = _(
            "At λ = {l2} the penalty shrinks the weights from a size of {free} to {size}, and the "
            "training loss is {loss}."
        )
    if full_size is not None and size >= 0.99 * full_size:
        text = _("At λ = {l2} the penalty shrinks the weights by less than 1%.")
    return text.format(
        l2=plain(l2, 2), size=plain(size, 3), free=plain(full_size or 0, 3), loss=plain(loss)
    )


def rate_sweep(sweep: GLMSweep) -> Scene:
    """Return the scene of a fixed number of steps, at learning rates below and above 2 / L."""
    spec, shares, runs = sweep.spec, sweep.values, [fit.run.trace for fit in sweep.fits]
    landscape = landscape_of(spec, spec.best.trace.theta[-1])
    limit = 2 / spec.objective.largest_curvature
    rates, steps = shares * limit, sweep.fits[0].run.solver.step_limit
    ends, losses = np.array([run.theta[-1] for run in runs]), np.array([r.loss[-1] for r in runs])
    best = min(spec.problem.optimum.loss, losses.min())
    left = np.maximum((losses - best) / max(runs[0].loss[0] - best, 1e-15 * best, 1e-99), 1e-15)
    x_axis = style.axis(_("learning rate α"), (rates[0] / 1.3, rates[-1] * 1.3), log=True, dtick=1)
    if landscape.is_quadratic:
        x_axis = style.axis(_("learning rate α"), (0, 1.15 * limit))
    title = _("Excess loss after {steps} steps, as a share of the first").format(steps=steps)
    traces = [
        marks.line([limit, limit], [1e-17, 1e9], style.INK, 1.5, dash="dash"),
        marks.words([limit], [3e3], ["2/L "], at="middle left", size=14),
        *marks.curve_with_dot(rates, left, term="excess"),
    ]
    curve = style.chart(title, traces, x_axis, log_axis("", (2e-16, 1e6)))
    weights = spec.in_user_units(ends)
    parts = tools_and_captions(spec, landscape, tools=False)
    text = _(
        "Here 2/L = {limit} is only a guarantee: larger rates may converge, and then oscillate."
    )
    if landscape.is_quadratic:
        text = _("For least squares, 2/L = {limit} is the exact limit.")
    parts["captions"].insert(0, text.format(limit=plain(limit)))
    rows = list(zip(rates, shares, left, strict=True))
    table = ResultTable(title, ["α", "α / (2/L)", _("excess loss")], rows)
    names = [f"α = {plain(rate, 3)}" for rate in rates]
    labels = [f"{a} = {plain(share, 3)} × 2/L" for a, share in zip(names, shares, strict=True)]
    ratio = rf"\dfrac{{J_{{{steps}}}-J^*}}{{J_0-J^*}}="
    return Scene(
        [
            landscape.panel(whole_paths(landscape, runs)),
            style.small(fit_panel(spec, weights, landscape.best)),
            optional("sweep", lambda: curve),
        ],
        Timeline.sweep("rate", labels, shares, np.searchsorted(shares, 0.25)),
        [
            [ratio + tex.number(share, 3), outcome(spec, w, loss)]
            for share, w, loss in zip(left, weights, losses, strict=True)
        ],
        notices=notices(spec, spec.best.fit.findings),
        tables=lambda frame: [table, final_weights_table(spec, sweep.at(frame).run.fit)],
        narration=list(map(partial(describe_rate, spec.has_optimum), rates, runs, left)),
        in_play=Trends(names, Quantity(_("the loss at the end of the run"), losses)),
        facts={"limit": limit, "rate": Staged(rates.tolist()), "share_left": Staged(left.tolist())},
        **parts,
    )


def penalty_sweep(sweep: GLMSweep) -> Scene:
    """Return the scene of the optimum for each lambda, over the landscape without a penalty."""
    spec, penalties, runs = sweep.spec, sweep.values, [fit.drawn[0] for fit in sweep.fits]
    landscape = landscape_of(spec, spec.best.trace.theta[-1])
    thetas = np.array([fit.run.trace.theta[-1] for fit in sweep.fits])
    x, y = marks.xy(landscape.place(thetas))
    over = [
        marks.line(x, y, style.INK, 1.5, _("the optimum for each λ"), "dot"),
        *whole_paths(landscape, [run.trace for run in runs]),
        marks.moving_dot(x, y, style.GREEN, 14, symbol="diamond", name=_("for this λ")),
    ]
    losses = np.array([spec.objective.at(theta).loss for theta in thetas])
    test = test_losses(spec, thetas)
    sizes = np.linalg.norm(thetas[:, spec.has_intercept :].reshape(len(thetas), -1), axis=1)
    x_axis = log_axis(_("L2 penalty λ"), (penalties[0] / 2, penalties[-1] * 2))
    columns = {"λ": penalties, "‖w‖": sizes, _("training loss"): losses}
    if test is None:
        title = _("The size of the weights, ‖w‖")
        traces = marks.curve_with_dot(penalties, sizes, term="size")
        layout = style.layout(title, x_axis, style.axis("", (0, 1.1 * sizes.max() or 1)))
    else:
        columns[_("test loss")] = test
        title = _("The loss")
        traces = marks.curve_with_dot(penalties, losses, name=_("training"))
        traces += marks.curve_with_dot(penalties, test, style.GREEN, _("test"))
        y_axis = style.axis("", (0, 1.6 * max(losses.max(), test[-1]) or 1))
        layout = style.with_corner_legend(style.layout(title, x_axis, y_axis))
    weights = spec.in_user_units(thetas)
    parts = tools_and_captions(spec, landscape, tools=False)
    text = _(
        "The contours and J leave out the penalty. The path is {steps} steps at the automatic rate."
    )
    parts["captions"].insert(0, text.format(steps=runs[0].solver.step_limit))
    rows = list(zip(*columns.values(), strict=True))
    labels = [f"λ = {plain(l2, 2)}" for l2 in penalties]
    picture = style.small(fit_panel(spec, weights, landscape.best))
    full_size = np.linalg.norm(landscape.anchor.theta[spec.has_intercept :]).item()
    unpenalized_size = None if spec.problem.separation else full_size
    return Scene(
        [
            landscape.panel(over, legend=True),
            picture,
            optional("sweep", lambda: Panel(traces, layout, title)),
        ],
        Timeline.sweep("l2", labels, np.log(penalties), 20),
        [
            [r"\lVert w\rVert=" + tex.number(size, 4), outcome(spec, w, loss)]
            for size, w, loss in zip(sizes, weights, losses, strict=True)
        ],
        notices=[Notice(finding) for finding in spec.best.fit.findings],
        narration=[
            describe_penalty(l2, size, unpenalized_size, loss)
            for l2, size, loss in zip(penalties, sizes, losses, strict=True)
        ],
        in_play=Trends(
            labels,
            Quantity(_("the size of the weights"), sizes),
            Quantity(_("the training loss"), losses),
        ),
        tables=[ResultTable(_("The optimum for each λ"), [*columns], rows)],
        facts={"l2": Staged(penalties.tolist()), "weight_norm": Staged(sizes.tolist())},
        **parts,
    )


SWEEP_FACTS = {
    "limit": N_("2/L, the rate up to which descent surely converges"),
    "rate": N_("this frame's learning rate"),
    "share_left": N_("the share of the excess loss that this frame's run leaves"),
    "l2": N_("this frame's penalty, in a sweep of the penalty"),
    "weight_norm": N_("the length of the weights under that penalty"),
}


def sweep_scene(sweep: GLMSweep, settings: FitSettings, _frames: Frames) -> Scene:
    """Return the scene of the sweep that the settings choose."""
    return penalty_sweep(sweep) if settings.sweep == "l2" else rate_sweep(sweep)
