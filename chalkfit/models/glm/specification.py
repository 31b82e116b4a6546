"""A dataset and a page's settings, turned into a problem for the optimizers."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Array, Mask
from algorithms.glm.families import FAMILIES, Family, Gaussian, class_family
from algorithms.glm.minimize import minimize
from algorithms.glm.objective import Objective
from algorithms.glm.problem import Problem
from algorithms.glm.rules.newton import Newton
from algorithms.glm.solvers import Solver, make_rule
from algorithms.lazy import lazy
from algorithms.scaling import with_ones
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import learned_from
from chalkfit.data.preparing.polynomial_terms import Terms
from chalkfit.data.preparing.sampling import held_out
from chalkfit.data.window import Window
from chalkfit.i18n import _
from chalkfit.i18n.formatting import subscript
from chalkfit.models.progress import report
from chalkfit.settings.models import FamilySettings, FitSettings
from chalkfit.settings.solver import SOLVER_TITLES

from .running import GLMRun, affordable_steps, wanted_steps, with_budget_finding

#: A few steps of Newton's method. They give a good fit to draw when separation leaves no optimum.
ROUGH_SOLVER = Solver(Newton(), max_steps=12, tol=1e-3)


def standardizes(data: Dataset, settings: FitSettings) -> bool:
    """Whether the columns are standardized: as the user chose, or else as their units need."""
    if settings.model.standardize is None:
        return not data.has_similar_scales or settings.model.degree > 1
    return settings.model.standardize


def family_id(data: Dataset, settings: FitSettings) -> str:
    """Return the family that the target needs, or that the user chose.

    Small counts, or an exposure, suggest Poisson.
    """
    if data.classes:
        return "bernoulli" if len(data.classes) == 2 else "multinomial"
    if not isinstance(settings, FamilySettings):
        return "gaussian"
    if settings.family != "auto":
        return settings.family
    counts = (data.y % 1 == 0).all() and 0 <= data.y.min() < data.y.max() <= 100
    return "poisson" if counts or "exposure" in data.roles else "gaussian"


@dataclass(frozen=True, eq=False)
class Specification:
    """Everything about a GLM that does not depend on how the optimizer runs."""

    data: Dataset
    settings: FitSettings
    #: A specification that differs only in its penalty or its solver. Its scaled rows are reused.
    parent: "Specification | None" = None
    #: The rows to hold out, if the view chooses them, and the weight of each training row.
    test: Mask | None = None
    row_weights: Array | None = None
    #: Whether a category may be drawn as groups, and many features as a score.
    chooses_picture: bool = True

    def __post_init__(self) -> None:
        if "exposure" in self.data.roles and not self.data.is_rate and self.family_id == "poisson":
            # Counts with an offset of log(exposure) are the same fit as rates weighted by it.
            object.__setattr__(self, "data", self.data.as_rates())
        if not self.parent and self.held_out is not None:  # fill gaps without the test rows
            object.__setattr__(self, "data", learned_from(self.data, ~self.held_out))

    @lazy
    def family_id(self) -> str:
        """The key of the family in `FAMILIES`."""
        return family_id(self.data, self.settings)

    @lazy
    def family_and_target(self) -> tuple[Family, Array]:
        """The family that suits the target, and T(y)."""
        if self.data.classes:
            return class_family(self.data.index, len(self.data.classes))
        return FAMILIES[self.family_id], self.data.y

    @property
    def family(self) -> Family:
        """The distribution of y."""
        return self.family_and_target[0]

    @lazy
    def window(self) -> Window:
        """The features in the picture."""
        settings = self.settings
        if self.chooses_picture and len(self.data.classes) <= 2:
            grouped = Window.with_groups(self.data, settings.axes)
            is_true = not self.data.classes or settings.picture == "one" or not grouped.is_slice
            if grouped.has_levels and is_true:
                return grouped
        return Window.on(self.data, settings.axes, 1 if settings.picture == "one" else 2, True)

    @property
    def shows_scores(self) -> bool:
        """Whether the picture has the model's output on an axis, rather than features.

        In a slice through many features, rightly classified points would lie in the wrong color.
        """
        is_colored = self.chooses_picture and self.data.classes and self.window.has_two_axes
        return self.settings.picture == "score" or bool(is_colored and self.window.is_slice)

    @property
    def shows_groups(self) -> bool:
        """Whether the picture has a fit for each level of a category."""
        return self.window.has_levels and not self.shows_scores

    @property
    def degree(self) -> int:
        """The highest power of a feature."""
        return int(self.terms.powers.max())

    @lazy
    def terms(self) -> Terms:
        """The polynomial terms, which the weights multiply."""
        training = None if self.held_out is None or not self.settings.model.l2 else ~self.held_out
        return Terms(self.data, self.settings.model.degree, training, center=self.has_intercept)

    @property
    def is_straight(self) -> bool:
        """Whether h is linear along the picture's axes."""
        is_flat = self.degree == 1 and (self.terms.is_linear or not self.window.has_two_axes)
        return is_flat and isinstance(self.family, Gaussian) and not self.window.followers

    @lazy
    def held_out(self) -> Mask | None:
        """Which rows are kept for testing."""
        model = self.settings.model
        if self.test is None and model.test:
            return held_out(self.data, model.test, model.split)
        return self.test

    @property
    def training(self) -> Mask | slice:
        """Which rows are fitted."""
        return slice(None) if self.held_out is None else ~self.held_out

    @property
    def groups(self) -> Array | None:
        """The group of each training row, if a column has that role."""
        role = self.data.roles.get("group")
        return None if role is None else role.values[self.training]

    def exposure(self, rows: Mask | slice) -> Array | None:
        """Return the exposure of these rows, if the model predicts rates."""
        return self.data.roles["exposure"].values[rows] if self.data.is_rate else None

    @property
    def optimum_name(self) -> str:
        """What to call the best weights."""
        return _("exact solution") if isinstance(self.family, Gaussian) else _("optimum")

    @property
    def names(self) -> list[str]:
        """The terms that have a weight, without the intercept."""
        return self.terms.names

    @property
    def has_intercept(self) -> bool:
        """Whether the first weight is an intercept."""
        return self.settings.model.intercept

    @property
    def weight_names(self) -> list[str]:
        """What each weight multiplies."""
        return [_("intercept"), *self.names] if self.has_intercept else self.names

    def weight_title(self, j: int) -> str:
        """Return the symbol of the j-th weight. θ₀ is always the intercept."""
        return f"θ{subscript(j if self.has_intercept else j + 1)}"

    @lazy
    def canceled_digits(self) -> int:
        """How many digits of h(x) cancel, because a column is far from zero, as years are."""
        sample = self.problem.X[:: len(self.problem.X) // 1_000 + 1]
        spread = np.ptp(sample, axis=0)
        ratios = np.abs(sample[0])[spread > 0] / spread[spread > 0]
        return min(int(np.log10(ratios.max(initial=1))), 12)

    @lazy
    def symbols(self) -> list[str]:
        """The terms in TeX."""
        n = len(self.data.features)
        letters = ["x"] if n == 1 else [f"x_{{{j + 1}}}" for j in range(n)]
        bases = [
            f"({x}{-c:+.12g})" if c else x for x, c in zip(letters, self.terms.centers, strict=True)
        ]
        return letters + [
            "".join(bases[j] + f"^{{{row[j]}}}" * int(row[j] > 1) for j in np.flatnonzero(row))
            for row in self.terms.powers[n:]
        ]

    @lazy
    def problem(self) -> Problem:
        """The objective on the training rows. They alone also decide the scaling."""
        if self.parent:
            return self.parent.problem.with_penalty(self.settings.model.l2)
        family, target = self.family_and_target
        family.check(target, self.data.rows)
        X, y = self.terms.of(self.data.X[self.training]), target[self.training]
        standardize = standardizes(self.data, self.settings)
        return Problem(
            family,
            X,
            y,
            self.names,
            intercept=self.has_intercept,
            standardize=standardize,
            l2=self.settings.model.l2,
            row_weights=self.exposure(self.training) if self.data.is_rate else self.row_weights,
        )

    @lazy
    def test_objective(self) -> Objective | None:
        """The loss on the held-out rows, without any penalty."""
        if self.held_out is None:
            return None
        design = self.problem.scaling.design(self.terms.of(self.data.X[self.held_out]))
        y, sizes = self.family_and_target[1][self.held_out], self.exposure(self.held_out)
        return Objective(
            self.family, design, y, row_weights=None if sizes is None else sizes / sizes.mean()
        )

    def penalized(self, l2: float) -> "Specification":
        """Return the same model with another penalty."""
        return replace(self, settings=self.settings.with_values(l2=l2), parent=self)

    def as_drawn(self, count: int) -> "Specification":
        """Return a straight model of only the drawn features, with no penalty and no test rows."""
        axes, cache = Window.on(self.data, self.settings.axes, count).axes, self.data.cache
        own_cache = cache.get(("as drawn", axes), cache.new_namespace)
        data = replace(self.data.only(axes), interactions=(), cache=own_cache)
        plain = self.settings.with_values(
            axes=(), start=(), intercept=True, degree=1, test=0.0, l2=0.0, picture="two"
        )
        return Specification(data, plain, chooses_picture=False)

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

    @property
    def objective(self) -> Objective:
        """The loss J on the scaled training rows, which the optimizer minimizes."""
        return self.problem.objective

    @lazy
    def plane(self) -> tuple[int, ...]:
        """The two weights that the landscape shows, as places in `theta.ravel()`; or the only one.

        They are those of the features in the picture, with the intercept or another term.
        """
        shown = [axis + self.has_intercept for axis in self.window.axes]
        others = [j for j in range(len(self.weight_names)) if j not in shown]
        per_row = self.objective.penalty[0].size  # of a softmax, show the last class's weights
        return tuple((j + 1) * per_row - 1 for j in others[: 2 - len(shown)] + shown)

    @property
    def start(self) -> Array | None:
        """The chosen start, or None for zero."""
        chosen, count = self.settings.solver.start, len(self.plane)
        if len(chosen) < count:
            return None
        theta = np.zeros(self.objective.shape)
        theta.flat[list(self.plane)] = chosen[:count]
        return theta

    def solver(self, name: str = "", share: float = 1, **options: float | str) -> Solver:
        """Return a solver with the page's options or these, within a share of the work budget."""
        chosen = self.settings.solver
        name = name or chosen.name
        steps = min(wanted_steps(chosen, name), affordable_steps(self.objective, name, share))
        return Solver(make_rule(name, chosen.rule_options(name) | options), steps)

    def run(self, solver: Solver | None = None, name: str = "") -> GLMRun:
        """Run a solver, by default the page's, from the chosen start."""
        solver = solver or self.solver()
        wanted = wanted_steps(self.settings.solver, solver.name)
        return self.run_from(self.start, solver, wanted, name)

    @lazy
    def best(self) -> GLMRun:
        """A run to the optimum: exact for least squares, and by Newton's method otherwise."""
        name = "exact" if isinstance(self.family, Gaussian) else "newton"
        steps = min(100, affordable_steps(self.objective, name))
        return self.run_from(None, Solver(make_rule(name, {}), steps), 100, self.optimum_name)

    def run_from(self, start: Array | None, solver: Solver, wanted: int, name: str) -> GLMRun:
        """Run a solver from a start. `wanted` is its step limit before the work budget cut it."""
        fit = with_budget_finding(self.problem.fit(solver, start, report), solver, wanted)
        return GLMRun(name or _(SOLVER_TITLES[solver.name]), solver, start, fit)

    @property
    def has_optimum(self) -> bool:
        """Whether a lowest point exists and is known."""
        problem = self.problem
        return (problem.is_small or isinstance(self.family, Gaussian)) and not problem.separation

    @lazy
    def unpenalized(self) -> "Specification":
        """A copy without the penalty, which is made only once."""
        return self.penalized(0.0)

    @property
    def without_penalty(self) -> "Specification":
        """The same model without a penalty. It decides the axes, so that no dial moves them."""
        return self.unpenalized if self.settings.model.l2 else self

    @lazy
    def reference_theta(self) -> Array | None:
        """Good weights that depend on no solver, rate or penalty, or None if too costly to find."""
        spec = self.without_penalty
        if spec.has_optimum:
            return spec.problem.optimum.theta
        if not spec.problem.is_small:
            return None
        return spec.gently_penalized.problem.fit(ROUGH_SOLVER).trace.theta[-1]

    @property
    def loss_range(self) -> tuple[float, float]:
        """The range of J without a penalty.

        It runs from the least loss (or 0, without an optimum) to the higher of the losses at the
        start and at zero.
        """
        spec, zero = self.without_penalty, np.zeros(self.objective.shape)
        losses = [spec.objective.at(t).loss for t in (zero, self.start) if t is not None]
        return spec.problem.optimum.loss if spec.has_optimum else 0, max(*losses, 1e-300)

    @property
    def gently_penalized(self) -> "Specification":
        """The same model with a small penalty, which gives separated classes an optimum."""
        return self.penalized(1e-4 * max(float(self.objective.curvatures[0]), 1e-3))

    @lazy
    def precise_optimum(self) -> Array:
        """The optimum after two more Newton steps, which make all its digits correct."""
        return minimize(self.problem.optimum, Newton(), 2, 0).end.theta

    @lazy
    def least_squares(self) -> Array:
        """The least-squares weights for the same rows. Two classes are compared with this fit."""
        X, y = self.problem.X, self.objective.y
        return Problem(Gaussian(), X, y, self.names, intercept=self.has_intercept).exact_weights

    def in_user_units(self, thetas: Array) -> Array:
        """Convert each frame's weights from the scaled columns to the user's own columns."""
        return np.einsum("ij,fj...->fi...", self.problem.scaling.to_user, thetas, optimize=True)

    def eta(self, X: Array, weights: Array) -> Array:
        """Return these rows' scores for each frame's weights, indexed [frame, row(, class)]."""
        design = with_ones(self.terms.of(X)) if self.has_intercept else self.terms.of(X)
        return np.moveaxis(np.tensordot(design, weights, axes=(1, 1)), 1, 0)
