"""One run of a solver, within the app's work budget."""

from dataclasses import replace
from typing import NamedTuple

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.glm.objective import Objective
from algorithms.glm.problem import MOST_NEWTON_WEIGHTS, Fit
from algorithms.glm.solvers import Solver
from algorithms.glm.trace import Trace
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.settings.models import FitSettings


class GLMRun(NamedTuple):
    """One run, with all that it takes to repeat it."""

    name: str
    solver: Solver
    start: Array | None
    fit: Fit

    @property
    def trace(self) -> Trace:
        """Its steps."""
        return self.fit.trace


def step_seconds(J: Objective, solver: str) -> float:
    """A step's cost: estimated, not timed, so that a link always gives the same run."""
    (m, n), size = J.X.shape, J.penalty.size
    seconds = 4e-5 * (1 + (size > n) + (solver == "sgd")) + m * (size / n) * (n * 6e-10 + 2.5e-8)
    return seconds + (m * size**2 * 5e-11 + size**3 * 2e-10) * (solver == "newton")


def wanted_steps(settings: FitSettings, solver: str) -> int:
    """The step limit that the user asked for."""
    return min(settings.steps, 100) if solver == "newton" else settings.steps


def affordable_steps(J: Objective, solver: str, share: float = 1) -> int:
    """How many steps of a solver fit into this share of the work budget."""
    if solver == "newton" and J.penalty.size > MOST_NEWTON_WEIGHTS:
        raise DataError(
            "limit",
            "Newton's method takes at most {limit:,} weights, and this model has {size:,}. "
            "Choose gradient descent, or fewer features.",
            limit=MOST_NEWTON_WEIGHTS,
            size=J.penalty.size,
        )
    return max(int(share * limits.WORK_SECONDS / step_seconds(J, solver)), 1)


def solver_for(J: Objective, s: FitSettings, name: str, share: float) -> Solver:
    """The solver that these settings describe, stopped where its share of the budget ends."""
    return Solver(
        name,
        "auto" if s.rate is None else s.rate,
        min(wanted_steps(s, name), affordable_steps(J, name, share)),
        batch_size=s.batch,
        decay="auto" if s.decay else 0,
        momentum=s.momentum,
        damped=s.damped,
        seed=s.shuffle,
    )


def noting_the_budget(fit: Fit, solver: Solver, wanted: int) -> Fit:
    """Say so if the work budget ended the run before it had the wanted steps."""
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
