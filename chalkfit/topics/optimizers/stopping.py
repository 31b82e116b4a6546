"""Three stopping rules marked on one path, which can be read as descent or as ascent."""

import numpy as np

from algorithms.findings import Finding
from algorithms.glm.problem import Fit
from algorithms.glm.stopping import first_below, stopping_measures
from chalkfit.controls.data import DATA, NOISE
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import padded
from chalkfit.drawing import marks, style
from chalkfit.drawing.glm import worked_step
from chalkfit.drawing.glm.descent import tools_and_captions
from chalkfit.drawing.glm.loss_curve import StepAxis, log_axis, loss_panel
from chalkfit.drawing.glm.one_weight import landscape_of
from chalkfit.drawing.glm.remedies import notices
from chalkfit.drawing.glm.results import automatic_rate
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Moving, Notice, Panel, Remedy, Scene
from chalkfit.drawing.tex import number, vector
from chalkfit.drawing.trends import Quantity, Trends, step_names
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import comma_separated, rough_percent, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM, solved
from chalkfit.models.glm.specification import Specification
from chalkfit.models.result_table import ResultTable, Written
from chalkfit.topics.declaration import View

from .settings import OptimizerSettings
from .shared import THE_REST, measurable

MARKERS = {
    "weights": ("‖Δθ‖ < ε", style.GREEN, "square"),
    "loss": ("|ΔJ| < ε", style.VIOLET, "diamond"),
    "gradient": ("‖∇J‖ < ε", style.ORANGE, "triangle-up"),
}
#: A stop this far from the optimum, as a share of the whole way, is called early.
FAR = 0.2


def fit(data: Dataset, settings: OptimizerSettings) -> FittedGLM:
    """Batch descent, whatever solver another view has."""
    return solved(measurable(data, settings.with_values(solver="gd")))


def scene(fitted: FittedGLM, settings: OptimizerSettings, frames: Frames) -> Scene:
    """Batch descent, carried on past the point where each rule would end it."""
    spec, fit, epsilon = fitted.spec, fitted.run.fit, settings.epsilon
    trace, play = fit.trace, Playback.of(fit.trace, frames)
    land, steps = landscape_of(spec, trace.theta[-1]), StepAxis(settings.solver.steps)
    gaps = spec.problem.distances(trace.theta, spec.problem.optimum.theta)
    over, rows, early, facts, stops = land.path(play), [], [], {}, {}
    ends = steps.place(np.array([0, steps.last]))
    curves = [marks.for_term("tolerance", marks.line(ends, [epsilon] * 2, width=1.5, dash="dash"))]
    for rule, measure in stopping_measures(trace).items():
        (name, color, symbol), i = MARKERS[rule], first_below(measure, epsilon)
        curves += steps.curve(play, np.r_[np.nan, np.maximum(measure, 1e-300)][play.path], color)
        # A mark appears once the path has reached it.
        place = np.where(
            (play.kept >= (i or np.inf))[:, None], land.place(trace.theta[[i or 0]]), np.nan
        )
        size = {"square": 20, "diamond": 16, "triangle-up": 15}[symbol]
        x, y = Moving(place[:, :1], False), Moving(place[:, 1:], False)
        over.append(marks.dots(x, y, color, size, symbol, style.literal(name)))
        if i is None:
            rows.append([name, Written(np.nan, _("never")), None, None])
        else:
            stops[name] = step = int(trace.steps[i])
            rows.append([name, step, gaps[i] if spec.has_optimum else None, trace.loss[step]])
        facts[rule] = {"step": trace.steps[i or -1], "left": gaps[i or -1] / (gaps[0] or 1)}
        if i and land.spec.has_optimum and gaps[i] > FAR * gaps[0]:
            early.append(name)
    title = _("What each rule watches. The dashed line is ε")
    y_axis = log_axis(
        "", (1e-9, max(10 * spec.without_penalty.objective.at(trace.theta[0]).gradient_norm, 1))
    )
    watched = style.chart(title, curves, steps.axis(), y_axis, weight=1.3)
    found = notices(spec, [f for f in fit.findings if f.kind != "step_limit"])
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
            ascent_panel(spec, play) if settings.ascent else loss_panel(land, play),
        ],
        play.timeline(fit),
        ascent_formulas(spec, fit, play)
        if settings.ascent
        else worked_step.formulas(spec, fit, play),
        automatic=automatic_rate(fitted.drawn),
        facts=facts,
        narration=[
            story(t, stops, gaps[i] / (gaps[0] or 1) if spec.has_optimum else None)
            for i, t in zip(play.kept, play.steps, strict=True)
        ],
        in_play=Trends(
            step_names(play.steps),
            Quantity(_("the distance from the optimum"), gaps[play.kept])
            if spec.has_optimum
            else Quantity(_("the loss"), trace.loss[play.steps]),
        ),
        notices=found,
        tables=[ResultTable(_("Where each rule stops"), heads, rows)],
        **tools_and_captions(spec, land, tools=False),
    )


def story(step: int, stops: dict[str, int], left: float | None) -> str:
    """Which rules would have ended the run by now, and how much of the way is left."""
    fired = [
        _("{rule} at step {step:,}").format(rule=name, step=at)
        for name, at in stops.items()
        if at <= step
    ]
    said = _("By step {step:,} no rule has called a stop: all that they watch is still above ε.")
    if not step:
        said = _("The run begins. Each rule will call a stop once what it watches falls below ε.")
    elif fired:
        said = _("By step {step:,} these rules would have stopped the run: {rules}.")
    way = _("What is left of the way to the optimum is {share}.")
    if left and left > 1:
        way = _("The optimum is farther away than at the start.")
    return sentences(
        said.format(step=step, rules=comma_separated(fired)),
        "" if left is None or not step else way.format(share=rough_percent(left)),
    )


def log_likelihoods(spec: Specification, losses: np.ndarray) -> np.ndarray:
    """l = -m J, plus the constant that J leaves out of a Gaussian (with sigma = 1)."""
    J = spec.objective
    zero = np.zeros(J.y.shape)
    return (J.family.log_density(zero, J.y) + J.family.loss(zero, J.y)).sum() - len(J.y) * losses


def ascent_panel(spec: Specification, play: Playback) -> Panel:
    """The same run, climbing."""
    trace, steps = play.trace, StepAxis(spec.settings.solver.steps)
    values = log_likelihoods(spec, trace.loss[trace.steps[play.path]])
    highest, lowest = log_likelihoods(spec, np.array(spec.loss_range))
    span = padded(lowest, highest, 0.15)
    title = (
        _("The log-likelihood ℓ, less the penalty")
        if spec.objective.l2
        else _("The log-likelihood ℓ")
    )
    return Panel(
        steps.curve(play, values), style.layout(title, steps.axis(), style.axis("ℓ", span)), title
    )


def ascent_formulas(spec: Specification, fit: Fit, play: Playback) -> list[list[str]]:
    """theta <- theta + (alpha / m) grad l, where grad l = -m grad J."""
    trace, m = fit.trace, len(spec.objective.y)
    ell = r"\ell_\lambda" if spec.objective.l2 else r"\ell"
    penalty = r"=\ell-\frac{m\lambda}2\lVert w\rVert^2" * bool(spec.objective.l2)
    values, frames = log_likelihoods(spec, trace.loss), []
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


CONTROLS = (
    DATA,
    "ascent",
    *THE_REST,
)

FACTS = {
    "<rule>_step": N_(
        "where a rule stops, or else the last step; rules are weights, loss and gradient"
    ),
    "<rule>_left": N_("the share of the way to the optimum that is left there"),
}

VIEW = View(
    "stopping",
    N_("When to stop"),
    CONTROLS,
    fit,
    scene,
    dials=("rate", "epsilon", NOISE),
    facts=FACTS,
)
