"""The findings of a generalized linear model: what went wrong, and with which columns."""

from collections.abc import Sequence

import numpy as np

from .arrays import Array
from .collinearity import gram_condition, involved
from .findings import Finding
from .objective import Objective, Point
from .separation import Separation
from .trace import Trace
from .updates import GradientDescent, Newton, StochasticDescent, UpdateRule


def named(columns: Sequence[int], names: Sequence[str], intercept: bool) -> list[str]:
    """The names of these columns of the design matrix, without the leading 1."""
    return [names[j - intercept] for j in columns if j >= intercept]


def collinear(null: Array, names: Sequence[str], intercept: bool) -> Finding:
    """The design matrix has dependent columns."""
    size = null.shape[1]
    columns = named(involved(null), names, intercept)
    facts = {"columns": columns, "rank": size - len(null), "size": size}
    if len(columns) <= len(null):
        return Finding(
            "collinear",
            "No variation in {columns}: XᵀX has rank {rank} of {size} and no inverse. "
            "The data cannot determine a weight for a constant column.",
            **facts,
        )
    return Finding(
        "collinear",
        "The columns {columns} are collinear: XᵀX has rank {rank} of {size} and no inverse. "
        "Many weights fit equally well, so trust the predictions and not the single weights.",
        **facts,
    )


def separated(separation: Separation, names: Sequence[str], intercept: bool) -> Finding:
    """The likelihood has no maximum."""
    columns = named(separation.columns, names, intercept)
    if separation.complete:
        return Finding(
            "separation",
            "The classes are completely separated by {columns}. Larger weights always fit "
            "better, so the likelihood has no maximum and the weights grow without end.",
            columns=columns,
            complete=True,
        )
    return Finding(
        "separation",
        "The classes are quasi-completely separated by {columns}: some rows can be told apart "
        "without any error. The likelihood has no maximum and some weights grow without end.",
        columns=columns,
        complete=False,
    )


def diverged(trace: Trace, rule: UpdateRule, J: Objective) -> Finding:
    """The loss exploded."""
    if isinstance(rule, Newton):
        return Finding(
            "diverged",
            "Newton's method diverged by step {steps}. Far from the optimum the loss is nearly "
            "flat, so a full step overshoots.",
            steps=trace.n_steps,
        )
    if isinstance(rule, GradientDescent):
        return Finding(
            "diverged",
            "Descent diverged by step {steps}: each step overshoots more than the last. "
            "The rate is {rate:.4g}, and 2/L is {limit:.4g}.",
            steps=trace.n_steps,
            rate=rule.rate,
            limit=2 / J.smoothness,
        )
    return Finding(
        "diverged",
        "Descent diverged by step {steps}: the learning rate is too large for this data.",
        steps=trace.n_steps,
    )


def unfinished(trace: Trace, rule: UpdateRule) -> Finding:
    """The steps ran out. `cause` says what the run was doing then."""
    if isinstance(rule, StochasticDescent):
        return Finding(
            "step_limit",
            "Stopped at the limit of {steps:,} steps. Each batch pulls its own way, so "
            "stochastic descent settles only as its rate decays.",
            steps=trace.n_steps,
            cause="noise",
        )
    late = trace.loss[len(trace.loss) // 2 :]
    bounces = (np.diff(late) > 1e-12 * late[1:]).any() or late[-1] == late[0] >= trace.loss[0]
    if isinstance(rule, GradientDescent) and trace.n_steps and bounces:
        return Finding(
            "step_limit",
            "Stopped at the limit of {steps:,} steps. At the rate {rate:.4g} the path bounces "
            "across the optimum and does not settle.",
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
    remaining = float(np.vdot(end.gradient, end.newton_step)) / 2  # by the local quadratic
    far = remaining > max(1e-3, tol) * end.loss and remaining > 1e4 * tol**2 * start_loss
    if not far and (end.objective.l2 or gram_condition(end.objective.gram) < 1e13):
        return None
    return Finding(
        "stopped_short",
        "The gradient became small, but the loss has a valley so flat that these weights can "
        "still be far from the optimum. Columns of very different scale, or nearly collinear "
        "ones, cause this.",
    )
