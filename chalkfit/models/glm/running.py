"""One run of a solver, and what a step of it costs."""

from typing import NamedTuple

from algorithms.arrays import Array
from algorithms.glm.objective import Objective
from algorithms.glm.problem import Fit
from algorithms.glm.solvers import Solver
from algorithms.glm.trace import Trace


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
