"""A dataset and a page's settings, turned into a problem for the optimizers."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Array, Mask
from algorithms.families import Family, Gaussian
from algorithms.findings import Finding
from algorithms.fitting import MOST_NEWTON_WEIGHTS, Fit, Problem
from algorithms.glm import class_family
from algorithms.lazy import lazy
from algorithms.objective import Objective
from algorithms.scaling import with_ones
from algorithms.solvers import Solver
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.settings.pages import FitSettings

from .window import Window


def standardizes(data: Dataset, settings: FitSettings) -> bool:
    """The user's choice, or else what the data's units call for."""
    return not data.friendly_units if settings.standardize is None else settings.standardize


@dataclass(frozen=True, eq=False)
class Model:
    """Everything about a fit that does not depend on how the optimizer ran."""

    data: Dataset
    settings: FitSettings

    @lazy
    def family_and_target(self) -> tuple[Family, Array]:
        """The family that suits the target, and T(y)."""
        if self.data.classes:
            return class_family(self.data.index, len(self.data.classes))
        return Gaussian(), self.data.y

    @property
    def family(self) -> Family:
        """The distribution of y."""
        return self.family_and_target[0]

    @lazy
    def window(self) -> Window:
        """The features in the picture."""
        return Window.on(self.data, self.settings.axes, 1 if self.settings.picture == "one" else 2)

    @property
    def shows_scores(self) -> bool:
        """Whether the picture has the model's output on an axis, rather than features."""
        return self.settings.picture == "score" and len(self.data.classes) <= 2

    @property
    def degree(self) -> int:
        """The highest power of a feature."""
        return 1

    @property
    def is_straight(self) -> bool:
        """Whether h is linear in the features."""
        return self.degree == 1 and isinstance(self.family, Gaussian)

    @property
    def held_out(self) -> Mask | None:
        """Which rows are kept for testing."""
        return None

    @property
    def optimum_name(self) -> str:
        """What to call the best weights."""
        return _("exact solution") if isinstance(self.family, Gaussian) else _("optimum")

    @property
    def names(self) -> list[str]:
        """The terms that have a weight, without the intercept."""
        return self.data.names

    @property
    def symbols(self) -> list[str]:
        """The terms in TeX."""
        return ["x"] if len(self.names) == 1 else [f"x_{{{j + 1}}}" for j in range(len(self.names))]

    @lazy
    def problem(self) -> Problem:
        """The objective, on the rows that the model is trained on."""
        family, target = self.family_and_target
        standardize = standardizes(self.data, self.settings)
        return Problem(
            family, self.data.X, target, self.names, standardize=standardize, l2=self.settings.l2
        )

    @property
    def objective(self) -> Objective:
        """J, as the optimizer sees it."""
        return self.problem.objective

    @lazy
    def plane(self) -> tuple[int, int]:
        """The two weights that the landscape shows, as places in `theta.ravel()`."""
        axes = self.window.axes
        first, second = (axes[0] + 1, axes[1] + 1) if self.window.flat else (0, axes[0] + 1)
        per_row = self.objective.penalty[0].size  # of a softmax, show the last class's weights
        return (first + 1) * per_row - 1, (second + 1) * per_row - 1

    @property
    def start(self) -> Array | None:
        """The chosen start, or None for zero."""
        if len(self.settings.start) < 2:
            return None
        theta = np.zeros(self.objective.shape)
        theta.flat[list(self.plane)] = self.settings.start
        return theta

    def solver(self, name: str = "", share: float = 1) -> Solver:
        """A solver with the page's options, and at most this share of the work budget."""
        s, name = self.settings, name or self.settings.solver
        if name == "newton" and self.objective.penalty.size > MOST_NEWTON_WEIGHTS:
            raise DataError(
                "limit",
                "Newton's method takes at most {limit:,} weights, and this model has {size:,}. "
                "Choose gradient descent, or fewer features.",
                limit=MOST_NEWTON_WEIGHTS,
                size=self.objective.penalty.size,
            )
        affordable = int(share * limits.WORK_SECONDS / step_seconds(self.objective, name))
        return Solver(
            name,
            "auto" if s.rate is None else s.rate,
            min(self.most_steps(name), max(affordable, 1)),
            batch_size=s.batch,
            decay="auto" if s.decay else 0,
            momentum=s.momentum,
            damped=s.damped,
            seed=s.shuffle,
        )

    def most_steps(self, solver: str) -> int:
        """The step limit that the user asked for."""
        return min(self.settings.steps, 100) if solver == "newton" else self.settings.steps

    def fit(self, solver: Solver | None = None) -> Fit:
        """Run a solver from the chosen start, and say so if the work budget ended the run."""
        solver = solver or self.solver()
        fit = self.problem.fit(solver, self.start)
        cut = fit.trace.n_steps == solver.step_limit < self.most_steps(solver.name)
        if not cut or fit.trace.stop in ("converged", "diverged"):
            return fit
        budget = Finding(
            "work_budget",
            "The app's work budget ended this run after {steps:,} steps, so it is partial. "
            "Use fewer rows or features, or the library, which has no such budget.",
            steps=fit.trace.n_steps,
        )
        return replace(fit, findings=[*fit.findings, budget])

    def in_user_units(self, thetas: Array) -> Array:
        """Each frame's weights, on the user's own columns."""
        return np.einsum("ij,fj...->fi...", self.problem.scaling.to_user, thetas, optimize=True)

    def eta(self, X: Array, weights: Array) -> Array:
        """The scores of these rows under each frame's weights, indexed [frame, row(, class)]."""
        return np.moveaxis(np.tensordot(with_ones(X), weights, axes=(1, 1)), 1, 0)


def step_seconds(J: Objective, solver: str) -> float:
    """A step's cost: estimated, not timed, so that a link always gives the same run."""
    (m, n), size = J.X.shape, J.penalty.size
    seconds = 4e-5 * (1 + (size > n) + (solver == "sgd")) + m * (size / n) * (n * 6e-10 + 2.5e-8)
    return seconds + (m * size**2 * 5e-11 + size**3 * 2e-10) * (solver == "newton")
