"""What each step of a run did, in words. A cause is named only where it was tried out."""

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.newton import Newton
from algorithms.glm.objective import Objective
from algorithms.glm.problem import Fit
from algorithms.glm.trace import Trace
from algorithms.glm.updates import Momentum, StochasticDescent
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.trends import Quantity, Trends, step_names
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import apart, plain, sentences
from chalkfit.models.glm.specification import Specification

from .classification import mistakes
from .regression import predictions

#: Shares of the excess loss: so little of it left is settled, and so little removed is a crawl.
SETTLED, CRAWL = 1e-4, 0.05

STORIES = {
    "start": N_("Before any step the loss was {after}, and the gradient showed the way down."),
    "start of exact": N_("With all weights at 0, the loss is {after}."),
    "exact": N_(
        "The normal equations give the best weights at once, with no steps: the loss is {after}."
    ),
    "downhill": N_(
        "Step {step:,} went α = {rate} times the gradient downhill, and the loss fell from "
        "{before} to {after}."
    ),
    "zigzag": N_(
        "Step {step:,} jumped across the valley, so the gradient has turned back and the path "
        "zigzags. The loss still fell, to {after}."
    ),
    "crawl": N_(
        "By step {step:,} the path crawls: the slope hardly changes along it, and the loss fell "
        "only from {before} to {after}."
    ),
    "timid": N_(
        "At α = {rate} the steps are far shorter than they could be: at step {step:,} the loss "
        "fell only from {before} to {after}."
    ),
    "overshoot": N_(
        "Step {step:,} overshot: at α = {rate} it landed higher up the other side, and the loss "
        "rose from {before} to {after}."
    ),
    "settled": N_(
        "By step {step:,} the loss, {after}, has almost no further to fall. The remaining steps "
        "only settle its last digits."
    ),
    "batch fell": N_(
        "Step {step:,} followed the gradient of one small batch of rows, and the loss over all "
        "rows fell from {before} to {after}."
    ),
    "batch rose": N_(
        "Step {step:,} followed the gradient of one small batch of rows, which misled it: the "
        "loss rose from {before} to {after}, where a step on all rows would have lowered it."
    ),
    "momentum fell": N_(
        "Step {step:,} went downhill with some momentum from the step before, and the loss fell "
        "from {before} to {after}."
    ),
    "momentum rose": N_(
        "At step {step:,} momentum carried the weights uphill, and the loss rose from {before} "
        "to {after}."
    ),
    "newton fell": N_(
        "Step {step:,} jumped to the bottom of a bowl with the same slope and curvature: the "
        "loss fell from {before} to {after}."
    ),
    "newton damped": N_(
        "A full jump to the bowl's bottom would have raised the loss, so step {step:,} went only "
        "{part} of the way: the loss fell from {before} to {after}."
    ),
    "rose": N_("At step {step:,} the loss rose from {before} to {after}."),
    "newton rose": N_(
        "Step {step:,} trusted a bowl that fits only nearby, and overshot: the loss rose from "
        "{before} to {after}."
    ),
    "separating": N_(
        "By step {step:,} no point is misclassified. The weights keep growing, and the loss is "
        "down to {after}."
    ),
    "converged": N_(
        "After step {step:,} the gradient has all but vanished, so no direction leads down. This "
        "is the optimum, with a loss of {after}."
    ),
    "stopped_short": N_(
        "After step {step:,} the gradient is tiny. But the valley is so flat here that the optimum "
        "may still be far."
    ),
    "diverged": N_(
        "The run diverged, and was stopped at step {step:,}. The loss has gone from {first} to "
        "{after}."
    ),
    "step_limit": N_(
        "The steps ran out at {step:,}, with the loss at {after} and the gradient not yet gone."
    ),
    "bouncing": N_(
        "The steps ran out at {step:,}, with the loss at {after}. At this learning rate the path "
        "bounces across the valley, and the loss does not fall steadily."
    ),
    "higher": N_(
        "The steps ran out at {step:,} with the loss at {after}, above the {first} it started from."
    ),
    "separation": N_(
        "Stopped at step {step:,}, with a loss of {after}. Some weights could grow for ever "
        "without raising it, so there is no optimum."
    ),
}
#: These explain what happened without a second sentence about the points.
COMPLETE = ("zigzag", "settled", "separating")


def next_gradient(trace: Trace, i: int) -> Array | None:
    """What the step after the i-th kept one followed, if that was kept too."""
    known = i + 1 < len(trace.steps) and trace.steps[i + 1] == trace.steps[i] + 1
    return trace.gradient[i + 1] if known else None


def ending(fit: Fit) -> str:
    """The story of a run's last step."""
    trace = fit.trace
    if trace.stop == "step_limit" and trace.loss[-1] > trace.loss[0]:
        return "higher"
    if any(finding.fields.get("cause") == "bouncing" for finding in fit.findings):
        return "bouncing"
    if any(finding.kind == "stopped_short" for finding in fit.findings):
        return "stopped_short"
    return "exact" if fit.rule is None and trace.stop == "converged" else trace.stop


@np.errstate(all="ignore")
def story_of(J: Objective, fit: Fit, i: int, best: float | None, wrong: int | None) -> str:
    """The key of the i-th kept step's story. `best` is the least loss, if there is one."""
    trace, rule, t = fit.trace, fit.rule, fit.trace.steps[i]
    if t == trace.n_steps:
        return ending(fit)
    if t == 0:
        return "start" if rule else "start of exact"
    before, after = trace.loss[t - 1 : t + 1]
    trend = "fell" if after <= before else "rose"
    grows = np.linalg.norm(trace.theta[i]) > np.linalg.norm(trace.previous[i])
    if trace.stop == "separation" and wrong == 0 and trend == "fell" and grows:
        return "separating"
    if best is not None and after - best <= SETTLED * min(trace.loss[0] - best, best or np.inf):
        return "settled"
    if isinstance(rule, Newton):
        return "newton damped" if trace.rate[i] < 1 else f"newton {trend}"
    source = ""
    if isinstance(rule, StochasticDescent) and len(rule.rows(len(J.y), 0)) < len(J.y):
        source = "batch"
    elif isinstance(rule, Momentum) and rule.beta and t > 1:
        source = "momentum"
    if trend == "rose":
        return cause_of_rise(J, trace, i, source)
    return f"{source} fell" if source else kind_of_descent(J, trace, i, best)


def cause_of_rise(J: Objective, trace: Trace, i: int, source: str) -> str:
    """Try a plain step from the same place. If that lowers the loss, the rate is not the cause."""
    here = J.at(trace.previous[i])
    plain_step = here.theta - trace.rate[i] * here.gradient
    if J.at(plain_step).loss > here.loss:
        return "overshoot"
    return f"{source} rose" if source else "rose"


def kind_of_descent(J: Objective, trace: Trace, i: int, best: float | None) -> str:
    """For a plain step that lowered the loss."""
    t, rate, gradient = trace.steps[i], trace.rate[i], trace.gradient[i]
    if (turned := next_gradient(trace, i)) is not None and np.vdot(gradient, turned) < 0:
        return "zigzag"
    fall = trace.loss[t - 1] - trace.loss[t]
    if best is None or fall >= CRAWL * (trace.loss[t - 1] - best):
        return "downhill"
    if rate * J.smoothness < 0.2:
        return "timid"
    # On a constant slope the loss would fall by the rate times the gradient's square.
    return "crawl" if fall > 0.9 * rate * np.vdot(gradient, gradient) else "downhill"


@np.errstate(all="ignore")
def narration(spec: Specification, fit: Fit, play: Playback, pulled: bool = False) -> list[str]:
    """What happened, and how the fit now stands. `pulled` says that some rows have a halo."""
    trace, drawn, weights = fit.trace, spec.window.drawn, spec.in_user_units(play.theta)
    best = spec.problem.optimum.loss if spec.has_optimum else None
    fitted = np.ones(len(drawn), bool) if spec.held_out is None else ~spec.held_out[drawn]
    if spec.data.classes:
        counts = mistakes(spec, weights)[:, fitted].sum(axis=1)
    else:
        low = predictions(spec, spec.data.X[drawn], weights) < spec.data.y[drawn]
        counts = low[:, fitted].sum(axis=1)
    whole = len(drawn) == len(spec.data.y)
    told, losses = [], np.where(np.abs(trace.loss) < 1e-24 * trace.loss[0], 0, trace.loss)
    for i, t, count in zip(play.kept, play.steps, counts, strict=True):
        wrong = count if spec.data.classes and whole else None
        story = story_of(spec.objective, fit, i, best, wrong)
        before, after = apart(losses[max(t - 1, 0)], losses[t])
        happened = _(STORIES[story]).format(
            step=t, rate=plain(trace.rate[i], 3), first=plain(trace.loss[0]), before=before,
            part=part_of_a_step(trace.rate[i]),
            after=after if "{before}" in STORIES[story] else plain(losses[t]),
        )  # fmt: skip
        stands = standing(spec, int(count), int(fitted.sum()), pulled, whole)
        done = story in COMPLETE or t == trace.n_steps
        told.append(happened if done else sentences(happened, stands))
    return told


def part_of_a_step(rate: float) -> str:
    """A damped step is a half, a quarter, an eighth and so on of the full one."""
    return f"1/{plain(1 / rate, 6)}" if rate else "0"


def standing(spec: Specification, count: int, total: int, pulled: bool, whole: bool) -> str:
    """`count` of the drawn training points are misclassified or, for a number, above the fit."""
    said = _("Now {count:,} of {points} are misclassified")
    if not spec.data.classes and 2 * count >= total:
        said = _("The fit is now too low for {count:,} of {points}")
    elif not spec.data.classes:
        said, count = _("The fit is now too high for {count:,} of {points}"), total - count
    points = _("{total:,} training points") if whole else _("the {total:,} training points drawn")
    state = said.format(count=count, points=points.format(total=total))
    return (_("{state}; haloed ones pull hardest.") if pulled else _("{state}.")).format(
        state=state
    )


def loss_trend(play: Playback) -> Trends:
    """What is said of a run in play."""
    return Trends(step_names(play.steps), Quantity(_("the loss"), play.trace.loss[play.steps]))
