"""Whether a run reached the optimum and, if not, why."""

import numpy as np

from algorithms.diagnostics.collinearity import gram_condition
from algorithms.findings import Finding

from .objective import Point
from .rules.newton import solve
from .trace import Trace
from .update_rule import UpdateRule


def unfinished(trace: Trace, rule: UpdateRule) -> Finding:
    """Return the finding for a run that used all its steps. Its `cause` says how it was moving."""
    late = trace.loss[len(trace.loss) // 2 :]
    is_unsteady = (np.diff(late) > 1e-12 * late[1:]).any() or late[-1] == late[0] >= trace.loss[0]
    if trace.n_steps and is_unsteady and (finding := rule.describe_unsteady_end(trace.n_steps)):
        return finding
    return Finding(
        "step_limit",
        "Stopped at the limit of {steps:,} steps, before converging. "
        "The gradient is still {share:.1e} of its first size.",
        share=trace.gradient_norm[-1] / (trace.gradient_norm[0] or 1),
        steps=trace.n_steps,
        cause="slow",
    )


def false_convergence(end: Point, start_loss: float, tol: float) -> Finding | None:
    """A finding, if the gradient is small only because J is very flat, far from the optimum."""
    # How much further the loss would fall, if it were the quadratic that matches it here.
    remaining = float(np.vdot(end.gradient, solve(end.hessian, end.gradient))) / 2
    far = remaining > max(1e-3, tol) * end.loss and remaining > 1e4 * tol**2 * start_loss
    if not far and (end.objective.l2 or gram_condition(end.objective.gram) < 1e13):
        return None
    return Finding(
        "stopped_short",
        "The gradient became small, but the loss has a valley so flat that these weights can "
        "still be far from the optimum.",
    )


def has_settled(end: Point) -> bool:
    """Whether a Newton step changes no score. On separated data it changes some by about 1."""
    return bool(np.abs(end.objective.X @ solve(end.hessian, end.gradient)).max() < 0.01)
