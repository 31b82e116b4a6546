"""Whether a run reached the optimum and, if not, why."""

import numpy as np

from algorithms.diagnostics.collinearity import gram_condition
from algorithms.findings import Finding

from .newton import solve
from .objective import Objective, Point
from .trace import Trace
from .updates import GradientDescent, StochasticDescent, UpdateRule


def diverged(trace: Trace, rule: UpdateRule, J: Objective) -> Finding:
    """The loss exploded."""
    facts = {"steps": trace.n_steps, "first": trace.loss[0], "last": trace.loss[-1]}
    if isinstance(rule, GradientDescent):
        return Finding(
            "diverged",
            "Descent diverged by step {steps}: the loss went from {first:.4g} to {last:.4g}. "
            "The rate is {rate:.4g}, and 2/L is {limit:.4g}.",
            rate=rule.rate,
            limit=2 / J.smoothness,
            **facts,
        )
    return Finding(
        "diverged",
        "The run diverged by step {steps}: the loss went from {first:.4g} to {last:.4g}.",
        **facts,
    )


def unfinished(trace: Trace, rule: UpdateRule) -> Finding:
    """The steps ran out. `cause` says what the run was doing then."""
    late = trace.loss[len(trace.loss) // 2 :]
    bounces = (np.diff(late) > 1e-12 * late[1:]).any() or late[-1] == late[0] >= trace.loss[0]
    if isinstance(rule, StochasticDescent) and trace.n_steps and bounces:
        return Finding(
            "step_limit",
            "Stopped at the limit of {steps:,} steps, with the loss still going up and down from "
            "batch to batch.",
            steps=trace.n_steps,
            cause="noise",
        )
    if isinstance(rule, GradientDescent) and trace.n_steps and bounces:
        return Finding(
            "step_limit",
            "Stopped at the limit of {steps:,} steps. At the rate {rate:.4g} the path bounces "
            "across the valley, and the loss does not fall steadily.",
            steps=trace.n_steps,
            rate=rule.rate,
            cause="bouncing",
        )
    return Finding(
        "step_limit",
        "Stopped at the limit of {steps:,} steps, before converging. "
        "The gradient is still {share:.1e} of its first size.",
        share=trace.gradient_norm[-1] / (trace.gradient_norm[0] or 1),
        steps=trace.n_steps,
        cause="slow",
    )


def false_convergence(end: Point, start_loss: float, tol: float) -> Finding | None:
    """A small gradient can also mean a long, flat valley, whose lowest point is far away."""
    remaining = (
        float(np.vdot(end.gradient, solve(end.hessian, end.gradient))) / 2
    )  # by the local quadratic
    far = remaining > max(1e-3, tol) * end.loss and remaining > 1e4 * tol**2 * start_loss
    if not far and (end.objective.l2 or gram_condition(end.objective.gram) < 1e13):
        return None
    return Finding(
        "stopped_short",
        "The gradient became small, but the loss has a valley so flat that these weights can "
        "still be far from the optimum.",
    )


def has_settled(end: Point) -> bool:
    """On separated data every Newton step moves some score by about 1. At a maximum none does."""
    return bool(np.abs(end.objective.X @ solve(end.hessian, end.gradient)).max() < 0.01)
