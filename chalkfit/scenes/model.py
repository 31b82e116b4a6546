"""A dataset and a page's settings, turned into a problem for the optimizers."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from algorithms.arrays import Array, Mask
from algorithms.findings import Finding
from algorithms.glm.families import FAMILIES, Family, Gaussian, class_family
from algorithms.glm.objective import Objective
from algorithms.glm.problem import MOST_NEWTON_WEIGHTS, Fit, Problem
from algorithms.glm.solvers import Solver
from algorithms.lazy import lazy
from algorithms.scaling import with_ones
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.sampling import held_out
from chalkfit.data.terms import Terms
from chalkfit.i18n import _
from chalkfit.settings.pages import DirectSettings, FamilySettings, FitSettings

from .window import Window


def standardizes(data: Dataset, settings: FitSettings) -> bool:
    """The user's choice, or else what the data's units call for."""
    if settings.standardize is None:
        return not data.friendly_units or settings.degree > 1
    return settings.standardize


def family_id(data: Dataset, settings: FitSettings) -> str:
    """The family that the target demands, or that the user chose. Small counts suggest Poisson."""
    if data.classes:
        return "bernoulli" if len(data.classes) == 2 else "multinomial"
    if not isinstance(settings, FamilySettings):
        return "gaussian"
    if settings.family != "auto":
        return settings.family
    counts = (data.y % 1 == 0).all() and 0 <= data.y.min() < data.y.max() <= 100
    return "poisson" if counts else "gaussian"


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
        return FAMILIES[family_id(self.data, self.settings)], self.data.y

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
        return int(self.terms.powers.max())

    @lazy
    def terms(self) -> Terms:
        """What the weights multiply."""
        return Terms(self.data, self.settings.degree)

    @property
    def is_straight(self) -> bool:
        """Whether h is linear in the features."""
        return self.degree == 1 and isinstance(self.family, Gaussian)

    @lazy
    def held_out(self) -> Mask | None:
        """Which rows are kept for testing."""
        s = self.settings
        return held_out(self.data, s.test, s.split) if s.test else None

    @property
    def training(self) -> Mask | slice:
        """Which rows are fitted."""
        return slice(None) if self.held_out is None else ~self.held_out

    @property
    def optimum_name(self) -> str:
        """What to call the best weights."""
        return _("exact solution") if isinstance(self.family, Gaussian) else _("optimum")

    @property
    def names(self) -> list[str]:
        """The terms that have a weight, without the intercept."""
        return self.terms.names

    @lazy
    def symbols(self) -> list[str]:
        """The terms in TeX."""
        n = len(self.data.features)
        letters = ["x"] if n == 1 else [f"x_{{{j + 1}}}" for j in range(n)]
        return [
            "".join(letters[j] + f"^{{{row[j]}}}" * int(row[j] > 1) for j in np.flatnonzero(row))
            for row in self.terms.powers
        ]

    @lazy
    def problem(self) -> Problem:
        """The objective on the training rows. They alone also decide the scaling."""
        family, target = self.family_and_target
        family.check(target, self.data.rows)
        X, y = self.terms.of(self.data.X[self.training]), target[self.training]
        standardize = standardizes(self.data, self.settings)
        return Problem(family, X, y, self.names, standardize=standardize, l2=self.settings.l2)

    @lazy
    def test_objective(self) -> Objective | None:
        """The same loss on the held-out rows, without any penalty."""
        if self.held_out is None:
            return None
        design = self.problem.scaling.design(self.terms.of(self.data.X[self.held_out]))
        return Objective(self.family, design, self.family_and_target[1][self.held_out])

    def with_settings(self, **changes: Any) -> "Model":
        """The same data under other settings."""
        return Model(self.data, replace(self.settings, **changes))

    def as_drawn(self, count: int) -> "Model":
        """A straight model of only the features in the picture, fitted exactly on all rows."""
        data = self.data.only(Window.on(self.data, self.settings.axes, count).axes)
        plain = replace(self.settings, axes=(), start=(), degree=1, test=0.0, l2=0.0, picture="two")
        return Model(data, plain)

    def require_optimum(self) -> None:
        """Refuse a view that measures against the optimum, if finding it would take too long."""
        if not self.problem.is_small:
            raise DataError(
                "limit",
                "This view needs the exact optimum, which is too costly for {size:,} weights and "
                "{rows:,} rows. Choose fewer features.",
                size=self.objective.penalty.size,
                rows=len(self.objective.y),
            )

    def direct(self) -> "Model":
        """The same model under the most direct solver."""
        solver = "exact" if isinstance(self.family, Gaussian) else "newton"
        shared = {field.name: getattr(self.settings, field.name) for field in fields(FitSettings)}
        plain: dict[str, Any] = shared | {
            "start": (),
            "damped": True,
            "steps": 100,
            "solver": solver,
        }
        return Model(self.data, DirectSettings(**plain, family=family_id(self.data, self.settings)))

    def best_fit(self) -> Fit:
        """The optimum."""
        return self.direct().fit()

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
        return np.moveaxis(np.tensordot(with_ones(self.terms.of(X)), weights, axes=(1, 1)), 1, 0)


def step_seconds(J: Objective, solver: str) -> float:
    """A step's cost: estimated, not timed, so that a link always gives the same run."""
    (m, n), size = J.X.shape, J.penalty.size
    seconds = 4e-5 * (1 + (size > n) + (solver == "sgd")) + m * (size / n) * (n * 6e-10 + 2.5e-8)
    return seconds + (m * size**2 * 5e-11 + size**3 * 2e-10) * (solver == "newton")
