"""One run of a solver, within the app's work budget."""

from dataclasses import replace
from typing import NamedTuple

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.glm.objective import Objective
from algorithms.glm.problem import MOST_NEWTON_WEIGHTS, Fit
from algorithms.glm.solvers import RULES, Solver
from algorithms.glm.trace import Trace
from algorithms.glm.update_rule import UpdateRule
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.settings.solver import SolverSettings


class GLMRun(NamedTuple):
    """One run, with all that it takes to repeat it."""

    name: str
    solver: Solver
    start: Array | None
    fit: Fit

    @property
    def trace(self) -> Trace:
        """The recorded steps of the run."""
        return self.fit.trace


def step_seconds(J: Objective, solver: str) -> float:
    """Estimate the time of one step. It is not measured, so a link always gives the same run."""
    rule = RULES.get(solver, UpdateRule)
    (m, n), size = J.X.shape, J.penalty.size
    seconds = 4e-5 * (1 + (size > n) + rule.uses_batches) + m * (size / n) * (n * 6e-10 + 2.5e-8)
    return seconds + (m * size**2 * 5e-11 + size**3 * 2e-10) * rule.uses_hessian


def uses_hessian(solver: str) -> bool:
    """Whether each step of this solver forms the Hessian, as Newton's method does."""
    return RULES.get(solver, UpdateRule).uses_hessian


def wanted_steps(settings: SolverSettings, solver: str) -> int:
    """Return the step limit that the user asked for. Steps with a Hessian are limited to 100."""
    return min(settings.steps, 100) if uses_hessian(solver) else settings.steps


def affordable_steps(J: Objective, solver: str, share: float = 1) -> int:
    """Return how many steps of a solver fit into this share of the work budget."""
    if uses_hessian(solver) and J.penalty.size > MOST_NEWTON_WEIGHTS:
        raise DataError(
            "limit",
            "Newton's method takes at most {limit:,} weights, and this model has {size:,}. "
            "Choose gradient descent, or fewer features.",
            limit=MOST_NEWTON_WEIGHTS,
            size=J.penalty.size,
        )
    return max(int(share * limits.WORK_SECONDS / step_seconds(J, solver)), 1)


def with_budget_finding(fit: Fit, solver: Solver, wanted: int) -> Fit:
    """Add a finding to the fit if the work budget ended the run before the wanted steps."""
    cut = fit.trace.n_steps == solver.step_limit < wanted
    if not cut or fit.trace.stop in ("converged", "diverged"):
        return fit
    budget = Finding(
        "work_budget",
        "The app's work budget ended this run after {steps:,} steps, so it is partial. "
        "Use fewer rows or features, or the library, which has no such budget.",
        steps=fit.trace.n_steps,
    )
    return replace(fit, findings=[*fit.findings, budget])
