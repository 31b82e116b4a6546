"""The view that marks three stopping rules on one path of gradient descent."""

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
from chalkfit.drawing.per_frame import frame_point
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Notice, Panel, Remedy, Scene
from chalkfit.drawing.tex import number, vector
from chalkfit.drawing.trends import Quantity, Trends, step_names
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import comma_separated, rough_percent, sentences
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM, solved
from chalkfit.models.glm.specification import Specification
from chalkfit.models.result_table import ResultTable, Written
from chalkfit.topics.declaration import View

from .landscape_views import MODEL_CONTROLS, specification_with_optimum
from .settings import OptimizerSettings

#: Each rule's name, and the color, symbol and size of its marker.
MARKERS = {
    "weights": ("‖Δθ‖ < ε", style.GREEN, "square", 20),
    "loss": ("|ΔJ| < ε", style.VIOLET, "diamond", 16),
    "gradient": ("‖∇J‖ < ε", style.ORANGE, "triangle-up", 15),
}
#: A stop this far from the optimum, as a share of the whole way, is called early.
FAR = 0.2


def fit(data: Dataset, settings: OptimizerSettings) -> FittedGLM:
    """Run batch gradient descent, whichever solver the other views use."""
    return solved(specification_with_optimum(data, settings.with_values(solver="gd")))


def scene(fitted: FittedGLM, settings: OptimizerSettings, frames: Frames) -> Scene:
    """Draw the descent, which continues past the step at which each rule would stop it."""
    spec, fit, epsilon = fitted.spec, fitted.run.fit, settings.epsilon
    trace = fit.trace
    play = Playback.of(fit.trace, frames)
    land = landscape_of(spec, trace.theta[-1])
    steps = StepAxis(settings.solver.steps)
    distances = spec.problem.distances(trace.theta, spec.problem.optimum.theta)
    layers = land.path(play)
    rows = []
    early = []
    facts = {}
    stops = {}
    ends = steps.place(np.array([0, steps.last]))
    curves = [marks.for_term("tolerance", marks.line(ends, [epsilon] * 2, width=1.5, dash="dash"))]
    for rule, measure in stopping_measures(trace).items():
        name, color, symbol, size = MARKERS[rule]
        i = first_below(measure, epsilon)
        curves += steps.curve(play, np.r_[np.nan, np.maximum(measure, 1e-300)][play.path], color)
        # A mark appears once the path has reached it.
        place = np.where(
            (play.kept >= (i or np.inf))[:, None], land.place(trace.theta[[i or 0]]), np.nan
        )
        layers.append(marks.dots(*frame_point(*place.T), color, size, symbol, style.literal(name)))
        if i is None:
            rows.append([name, Written(np.nan, _("never")), None, None])
        else:
            stops[name] = step = int(trace.steps[i])
            rows.append([name, step, distances[i] if spec.has_optimum else None, trace.loss[step]])
        facts[rule] = {
            "step": trace.steps[i or -1],
            "left": distances[i or -1] / (distances[0] or 1),
        }
        if i and land.spec.has_optimum and distances[i] > FAR * distances[0]:
            early.append(name)
    title = _("What each rule watches. The dashed line is ε")
    y_axis = log_axis(
        "", (1e-9, max(10 * spec.without_penalty.objective.at(trace.theta[0]).gradient_norm, 1))
    )
    measures_panel = style.chart(title, curves, steps.axis(), y_axis, weight=1.3)
    all_notices = notices(spec, [f for f in fit.findings if f.kind != "step_limit"])
    if early:
        all_notices.append(early_stop_notice(early, epsilon))
    header = [_("rule"), _("stops at step"), _("distance from the optimum"), _("loss J")]
    return Scene(
        [
            land.panel(layers, legend=True),
            measures_panel,
            ascent_panel(spec, play) if settings.ascent else loss_panel(land, play),
        ],
        play.timeline(fit),
        ascent_formulas(spec, fit, play)
        if settings.ascent
        else worked_step.formulas(spec, fit, play),
        automatic=automatic_rate(fitted.drawn),
        facts=facts,
        narration=[
            describe_step(
                t, stops, distances[i] / (distances[0] or 1) if spec.has_optimum else None
            )
            for i, t in zip(play.kept, play.steps, strict=True)
        ],
        in_play=Trends(
            step_names(play.steps),
            Quantity(_("the distance from the optimum"), distances[play.kept])
            if spec.has_optimum
            else Quantity(_("the loss"), trace.loss[play.steps]),
        ),
        notices=all_notices,
        tables=[ResultTable(_("Where each rule stops"), header, rows)],
        **tools_and_captions(spec, land, tools=False),
    )


def early_stop_notice(rules: list[str], epsilon: float) -> Notice:
    """Return the notice for rules that would stop far from the optimum."""
    warning = Finding(
        "early_stop",
        "{rules} would stop with over a fifth of the way still to go. Small steps do not mean "
        "that the optimum is near.",
        rules=rules,
    )
    return Notice(warning, [Remedy(_("Lower ε"), {"epsilon": max(epsilon / 100, 1e-12)})])


def describe_step(step: int, stops: dict[str, int], left: float | None) -> str:
    """Say which rules would have stopped the run by this step, and how much distance is left."""
    fired = [
        _("{rule} at step {step:,}").format(rule=name, step=at)
        for name, at in stops.items()
        if at <= step
    ]
    template = _(
        "By step {step:,} no rule has called a stop: all that they watch is still above ε."
    )
    if not step:
        template = _(
            "The run begins. Each rule will call a stop once what it watches falls below ε."
        )
    elif fired:
        template = _("By step {step:,} these rules would have stopped the run: {rules}.")
    remaining = _("What is left of the way to the optimum is {share}.")
    if left and left > 1:
        remaining = _("The optimum is farther away than at the start.")
    return sentences(
        template.format(step=step, rules=comma_separated(fired)),
        "" if left is None or not step else remaining.format(share=rough_percent(left)),
    )


def log_likelihoods(spec: Specification, losses: np.ndarray) -> np.ndarray:
    """Return ℓ = −m J, plus the constant that J leaves out of a Gaussian with σ = 1."""
    J = spec.objective
    zero = np.zeros(J.y.shape)
    return (J.family.log_density(zero, J.y) + J.family.loss(zero, J.y)).sum() - len(J.y) * losses


def ascent_panel(spec: Specification, play: Playback) -> Panel:
    """Draw the log-likelihood of the same run, which rises as the loss falls."""
    trace = play.trace
    steps = StepAxis(spec.settings.solver.steps)
    values = log_likelihoods(spec, trace.loss[trace.steps[play.path]])
    highest, lowest = log_likelihoods(spec, np.array(spec.loss_range))
    span = padded(lowest, highest, 0.15)
    title = _("The log-likelihood ℓ")
    if spec.objective.l2:
        title = _("The log-likelihood ℓ, less the penalty")
    return style.chart(title, steps.curve(play, values), steps.axis(), style.axis("ℓ", span))


def ascent_formulas(spec: Specification, fit: Fit, play: Playback) -> list[list[str]]:
    """Return each step as θ ← θ + (α / m) ∇ℓ, where ∇ℓ = −m ∇J."""
    trace, m = fit.trace, len(spec.objective.y)
    ell = r"\ell_\lambda" if spec.objective.l2 else r"\ell"
    penalty = r"=\ell-\frac{m\lambda}2\lVert w\rVert^2" if spec.objective.l2 else ""
    values = log_likelihoods(spec, trace.loss)
    frames = []
    for i, t in zip(play.kept, play.steps, strict=True):
        slope = vector(-m * trace.gradient[i])
        after = vector(trace.theta[i])
        terms = rf"{vector(trace.previous[i])}+\dfrac{{{number(trace.rate[i])}}}{{{m}}}{slope}"
        step = rf"\theta\leftarrow\theta+\dfrac\alpha m\nabla{ell}={terms}={after}"
        update = step if i else rf"\theta={after}\qquad\nabla{ell}={slope}"
        frames.append([update, rf"{ell}(\theta){penalty}={number(values[t])}"])
    return frames


CONTROLS = (DATA, "ascent", *MODEL_CONTROLS)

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
