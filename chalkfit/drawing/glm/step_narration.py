"""The narration of a run: what each step did. It names a cause only after testing that cause."""

import numpy as np

from algorithms.glm.objective import Objective
from algorithms.glm.problem import Fit
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.trends import Quantity, Trends, step_names
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import apart, plain, sentences
from chalkfit.models.glm.specification import Specification

from .classification import mistakes
from .regression import predictions

#: The loss has settled when less than this share of its excess over the least loss is left.
SETTLED = 1e-4


def describe_end(fit: Fit) -> str:
    """Return the sentence about the last step of a run."""
    trace = fit.trace
    if trace.stop == "step_limit" and trace.loss[-1] > trace.loss[0]:
        return _(
            "The steps ran out at {step:,} with the loss at {after}, above the {first} it started "
            "from."
        )
    if any(finding.fields.get("cause") == "bouncing" for finding in fit.findings):
        return _(
            "The steps ran out at {step:,}, with the loss at {after}. At this learning rate the "
            "path bounces across the valley, and the loss does not fall steadily."
        )
    if any(finding.kind == "stopped_short" for finding in fit.findings):
        return _(
            "After step {step:,} the gradient is tiny. But the valley is so flat here that the "
            "optimum may still be far."
        )
    if fit.rule is None:
        return _(
            "The normal equations give the best weights at once, with no steps: the loss is "
            "{after}."
        )
    return _(ENDINGS[trace.stop])


ENDINGS = {
    "converged": N_(
        "After step {step:,} the gradient is almost zero, so no direction leads down. This "
        "is the optimum, with a loss of {after}."
    ),
    "diverged": N_(
        "The run diverged, and was stopped at step {step:,}. The loss has gone from {first} to "
        "{after}."
    ),
    "step_limit": N_(
        "The steps ran out at {step:,}, with the loss at {after} and the gradient not yet zero."
    ),
    "separation": N_(
        "Stopped at step {step:,}, with a loss of {after}. Some weights could grow for ever "
        "without raising it, so there is no optimum."
    ),
}


def describe_step(J: Objective, fit: Fit, i: int, best: float | None, wrong: int | None) -> str:
    """Return the sentence about the i-th kept step, with its numbers still to be filled in.

    `best` is the least loss, and `wrong` the number of misclassified rows, if they are known.
    """
    trace, t = fit.trace, fit.trace.steps[i]
    if t == trace.n_steps:
        return describe_end(fit)
    if fit.rule is None:
        return _("With all weights at 0, the loss is {after}.")
    if t == 0:
        return _("Before any step the loss was {after}, and the way down was against the gradient.")
    step = trace.past_step(i, J, best)
    grows = np.linalg.norm(trace.theta[i]) > np.linalg.norm(trace.previous[i])
    if trace.stop == "separation" and wrong == 0 and step.loss_fell and grows:
        return _(
            "By step {step:,} no point is misclassified. The weights keep growing, and the loss is "
            "down to {after}."
        )
    if best is not None and (
        step.loss_after - best <= SETTLED * min(trace.loss[0] - best, best or np.inf)
    ):
        return _(
            "By step {step:,} the loss, {after}, has almost no further to fall. The remaining "
            "steps only settle its last digits."
        )
    return _(fit.rule.describe(step))


@np.errstate(all="ignore")
def narration(spec: Specification, fit: Fit, play: Playback, has_halos: bool = False) -> list[str]:
    """Describe each frame's step and the fit after it.

    `has_halos` says if some rows have a halo.
    """
    trace, drawn, weights = fit.trace, spec.window.drawn, spec.in_user_units(play.theta)
    best = spec.problem.optimum.loss if spec.has_optimum else None
    fitted = np.ones(len(drawn), bool) if spec.held_out is None else ~spec.held_out[drawn]
    if spec.data.classes:
        counts = mistakes(spec, weights)[:, fitted].sum(axis=1)
    else:
        low = predictions(spec, spec.data.X[drawn], weights) < spec.data.y[drawn]
        counts = low[:, fitted].sum(axis=1)
    whole = len(drawn) == len(spec.data.y)
    texts = []
    losses = np.where(np.abs(trace.loss) < 1e-24 * trace.loss[0], 0, trace.loss)
    for i, t, count in zip(play.kept, play.steps, counts, strict=True):
        wrong = count if spec.data.classes and whole else None
        sentence = describe_step(spec.objective, fit, i, best, wrong)
        before, after = apart(losses[max(t - 1, 0)], losses[t])
        happened = sentence.format(
            step=t, rate=plain(trace.rate[i], 3), first=plain(trace.loss[0]), before=before,
            part=part_of_a_step(trace.rate[i]),
            after=after if "{before}" in sentence else plain(losses[t]),
        )  # fmt: skip
        state = describe_fit(spec, int(count), int(fitted.sum()), has_halos, whole)
        is_ordinary = t < trace.n_steps and (t == 0 or "{before}" in sentence)
        texts.append(sentences(happened, state) if is_ordinary else happened)
    return texts


def part_of_a_step(rate: float) -> str:
    """Write the length of a damped step as a fraction of the full step, such as 1/4."""
    return f"1/{plain(1 / rate, 6)}" if rate else "0"


def describe_fit(spec: Specification, count: int, total: int, has_halos: bool, whole: bool) -> str:
    """Say that `count` training points are misclassified or, in regression, above the fit."""
    state = _("Now {count:,} of {points} are misclassified")
    if not spec.data.classes and 2 * count >= total:
        state = _("The fit is now too low for {count:,} of {points}")
    elif not spec.data.classes:
        state, count = _("The fit is now too high for {count:,} of {points}"), total - count
    points = _("{total:,} training points") if whole else _("the {total:,} training points drawn")
    sentence = (
        _("{state}; those with a halo add most to the gradient.") if has_halos else _("{state}.")
    )
    return sentence.format(state=state.format(count=count, points=points.format(total=total)))


def loss_trend(play: Playback) -> Trends:
    """Return the narration for a run while it plays."""
    return Trends(step_names(play.steps), Quantity(_("the loss"), play.trace.loss[play.steps]))
