"""Three stopping rules marked on one path, which can be read as descent or as ascent."""

import numpy as np

from algorithms.findings import Finding
from algorithms.glm.problem import Fit
from algorithms.glm.stopping import first_below, stopping_measures
from chalkfit.i18n import _
from chalkfit.scenes import marks, style, worked_step
from chalkfit.scenes.descent import surroundings
from chalkfit.scenes.landscape import Landscape
from chalkfit.scenes.loss_curve import StepAxis, log_axis, loss_panel
from chalkfit.scenes.model import Model
from chalkfit.scenes.playback import Playback
from chalkfit.scenes.remedies import notices
from chalkfit.scenes.scene import Moving, Notice, Panel, Remedy, Scene, Sheet
from chalkfit.scenes.tex import number, vector
from chalkfit.settings.pages import OptimizerSettings

RULES = {
    "weights": ("‖Δθ‖ < ε", style.GREEN, "square"),
    "loss": ("|ΔJ| < ε", style.VIOLET, "diamond"),
    "gradient": ("‖∇J‖ < ε", style.ORANGE, "triangle-up"),
}
#: A stop this far from the optimum, as a share of the whole way, is called early.
FAR = 0.2


def stopping_scene(model: Model, settings: OptimizerSettings) -> Scene:
    """Batch descent, carried on past the point where each rule would end it."""
    model = model.with_settings(solver="gd")
    model.require_optimum()
    fit, epsilon = model.fit(), settings.epsilon
    trace, play = fit.trace, Playback.of(fit.trace)
    land, steps = Landscape(model, trace.theta[-1]), StepAxis(trace.n_steps)
    gaps = model.problem.distances(trace.theta, model.problem.optimum.theta)
    over, rows, early, facts = land.path(play), [], [], {}
    curves = [
        marks.line(
            steps.place(np.array([0, trace.n_steps])), [epsilon] * 2, style.INK, 1.5, dash="dash"
        )
    ]
    for rule, measure in stopping_measures(trace).items():
        (name, color, symbol), i = RULES[rule], first_below(measure, epsilon)
        curves += steps.curve(play, np.r_[np.nan, np.maximum(measure, 1e-300)][play.path], color)
        # A mark appears once the path has reached it.
        place = np.where(
            (play.kept >= (i or np.inf))[:, None], land.place(trace.theta[[i or 0]]), np.nan
        )
        size = {"square": 20, "diamond": 16, "triangle-up": 15}[symbol]
        over.append(
            marks.dots(
                Moving(place[:, :1], False),
                Moving(place[:, 1:], False),
                color,
                size,
                symbol,
                style.literal(name),
            )
        )
        rows.append(
            [name, _("never"), None, None]
            if i is None
            else [
                name,
                int(trace.steps[i]),
                gaps[i] if land.has_optimum else None,
                trace.loss[trace.steps[i]],
            ]
        )
        facts[rule] = {"step": trace.steps[i or -1], "left": gaps[i or -1] / (gaps[0] or 1)}
        if i and land.has_optimum and gaps[i] > FAR * gaps[0]:
            early.append(name)
    title = _("What each rule watches. The dashed line is ε")
    watched = Panel(
        curves,
        style.layout(
            title,
            steps.axis(),
            log_axis("", (epsilon / 1e4, max(10 * trace.gradient_norm[0], 100 * epsilon))),
        ),
        title,
        weight=1.3,
    )
    found = notices(model, [f for f in fit.findings if f.kind != "step_limit"])
    if early:
        warning = Finding(
            "early_stop",
            "{rules} would stop with over a fifth of the way still to go. Small steps do not mean "
            "that the optimum is near.",
            rules=early,
        )
        found.append(
            Notice(warning, [Remedy(_("Lower ε"), {"epsilon": max(epsilon / 100, 1e-12)})])
        )
    heads = [_("rule"), _("stops at step"), _("distance from the optimum"), _("loss J")]
    return Scene(
        [
            land.panel(over, legend=True),
            watched,
            ascent_panel(model, play) if settings.ascent else loss_panel(land, play),
        ],
        play.timeline(fit),
        ascent_formulas(model, fit, play)
        if settings.ascent
        else worked_step.formulas(model, fit, play),
        facts=facts,
        notices=found,
        sheets=[Sheet(_("Where each rule stops"), heads, rows)],
        **surroundings(model, land, tools=False),
    )


def log_likelihoods(model: Model, losses: np.ndarray) -> np.ndarray:
    """l = -m J, plus the constant that J leaves out of a Gaussian (with sigma = 1)."""
    J = model.objective
    zero = np.zeros(J.y.shape)
    return (J.family.log_density(zero, J.y) + J.family.loss(zero, J.y)).sum() - len(J.y) * losses


def ascent_panel(model: Model, play: Playback) -> Panel:
    """The same run, climbing."""
    trace, steps = play.trace, StepAxis(play.trace.n_steps)
    values = log_likelihoods(model, trace.loss[trace.steps[play.path]])
    span = style.padded(
        values[0], log_likelihoods(model, np.array(model.problem.optimum.loss)).item(), 0.15
    )
    title = (
        _("The log-likelihood ℓ, less the penalty")
        if model.objective.l2
        else _("The log-likelihood ℓ")
    )
    return Panel(
        steps.curve(play, values), style.layout(title, steps.axis(), style.axis("ℓ", span)), title
    )


def ascent_formulas(model: Model, fit: Fit, play: Playback) -> list[list[str]]:
    """theta <- theta + (alpha / m) grad l, where grad l = -m grad J."""
    trace, m = fit.trace, len(model.objective.y)
    ell = r"\ell_\lambda" if model.objective.l2 else r"\ell"
    penalty = r"=\ell-\frac{m\lambda}2\lVert w\rVert^2" * bool(model.objective.l2)
    values, frames = log_likelihoods(model, trace.loss), []
    for i, t in zip(play.kept, play.steps, strict=True):
        slope, after = vector(-m * trace.gradient[i]), vector(trace.theta[i])
        terms = rf"{vector(trace.previous[i])}+\dfrac{{{number(trace.rate[i])}}}{{{m}}}{slope}"
        step = rf"\theta\leftarrow\theta+\dfrac\alpha m\nabla{ell}={terms}={after}"
        frames.append(
            [
                step if i else rf"\theta={after}\qquad\nabla{ell}={slope}",
                rf"{ell}(\theta){penalty}={number(values[t])}",
            ]
        )
    return frames
