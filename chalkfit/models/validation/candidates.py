"""The models to choose from, and what it takes to train one many times."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.diagnostics.separation import as_classes
from algorithms.glm.families import Family, Gaussian, Multinomial, class_family
from algorithms.glm.minimize import minimize
from algorithms.glm.problem import MOST_NEWTON_WEIGHTS, Problem
from algorithms.glm.rules.newton import Newton
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import learned_from
from chalkfit.data.preparing.polynomial_terms import Terms
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.glm.specification import Specification
from chalkfit.settings.models import FitSettings

PENALTIES = 10.0 ** np.arange(1, -6.1, -0.5)
#: A sweep of the degree ends before this many terms.
MOST_TERMS = 70

#: From rows of features to their predicted numbers, or to each class's probability.
Predictor = Callable[[Array], Array]


class Candidate(NamedTuple):
    """Least squares or logistic regression, on standardized polynomial terms."""

    degree: int
    l2: float

    def specification(self, data: Dataset, test: Mask | None = None) -> Specification:
        """It is trained on every row that is not in `test`."""
        settings = FitSettings.of(degree=self.degree, l2=self.l2, standardize=True)
        return Specification(data, settings, test=test)

    def fitted(self, data: Dataset, subject: str, test: Mask | None = None) -> FittedGLM:
        """With all that the tabs need. The scaled rows of the fit are not kept."""
        run = self.specification(data, test).best
        return FittedGLM.of(self.specification(data, test), run, subject)


def answers(X: Array, weights: Array, has_classes: bool) -> Array:
    """For rows of terms: the numbers, or each class's probability."""
    eta = weights[0] + X @ weights[1:]
    return Multinomial().mean(as_classes(eta)) if has_classes else eta


def predictor(terms: Terms, weights: Array, has_classes: bool) -> Predictor:
    """The same for rows of features. It holds no data, so many of them take little memory."""
    return lambda X: answers(terms.of(X), weights, has_classes)


def by_degree(data: Dataset, l2: float) -> list[Candidate]:
    """From a line up to as many terms as are worth trying."""
    found, count = [Candidate(1, l2)], len(data.features)
    with suppress(DataError):
        for degree in range(2, 7 if data.classes else 13):
            if not count < (count := len(Terms(data, degree).names)) <= MOST_TERMS:
                break
            found.append(Candidate(degree, l2))
    return found


def by_penalty(degree: int) -> list[Candidate]:
    """From the stiffest to the freest."""
    return [Candidate(degree, l2) for l2 in PENALTIES.tolist()]


@dataclass(frozen=True, eq=False)
class Trainer:
    """One candidate, to be fitted again and again to some of these rows."""

    data: Dataset
    candidate: Candidate
    #: The rows that decide where powers are centered, if not all do.
    training: Mask | None = None

    @lazy
    def terms(self) -> Terms:
        """What the weights multiply."""
        return Terms(self.data, self.candidate.degree, self.training)

    @lazy
    def X(self) -> Array:
        """Each row's terms, which depend on no other row."""
        return self.terms.of(self.data.X)

    @lazy
    def family_and_target(self) -> tuple[Family, Array]:
        """The family that suits the target, and T(y)."""
        data = self.data
        return class_family(data.index, len(data.classes)) if data.classes else (Gaussian(), data.y)

    def problem(self, rows: Mask | Indices | slice) -> Problem:
        """These rows alone also decide the scaling."""
        family, y = self.family_and_target
        return Problem(family, self.X[rows], y[rows], self.terms.names, l2=self.candidate.l2)

    def weights(self, rows: Mask | Indices, near: Array | None = None) -> Array:
        """The optimum for these rows, in the user's units. Weights `near` it save some steps."""
        problem = self.problem(rows)
        if not self.data.classes:
            return problem.solved(refine=False)
        if near is not None:
            start = problem.objective.at(problem.scaling.from_user @ near)
            run = minimize(start, Newton(), 4, 1e-5)
            if run.trace.stop == "converged":
                return problem.scaling.to_user @ run.end.theta
        return problem.scaling.to_user @ problem.optimum.theta

    def answers(self, weights: Array, X: Array) -> Array:
        """For rows of terms."""
        return answers(X, weights, bool(self.data.classes))

    def predictor(self, weights: Array) -> Predictor:
        """For rows of features."""
        return predictor(self.terms, weights, bool(self.data.classes))

    def losses(self, weights: Array) -> Array:
        """Each row's squared error, or 1 if it is misclassified."""
        eta, y = weights[0] + self.X @ weights[1:], self.data.y
        if not self.data.classes:
            return np.minimum(np.abs(eta - y), 1e100) ** 2
        return 1.0 * ((eta > 0 if eta.ndim == 1 else eta.argmax(axis=1)) != y)

    def given(self, training: Mask) -> "Trainer":
        """On the data as these rows alone would prepare it."""
        own = learned_from(self.data, training)
        trainer = Trainer(own, self.candidate, training if self.candidate.l2 else None)
        same = own is self.data and np.array_equal(trainer.terms.centers, self.terms.centers)
        return self if same else trainer

    def seconds(self, fits: int) -> float:
        """What so many fits cost: estimated, not timed, so that a link always gives the same."""
        (m, n), K = (len(self.data.y), len(self.terms.names) + 1), len(self.data.classes)
        if K and n * (K if K > 2 else 1) > MOST_NEWTON_WEIGHTS:
            return np.inf
        one_pass = 2e-4 + m * (n * 1e-8 + n * n * 8e-11 * max(K * (K - 1) / 2, 1))
        return fits * (one_pass + (n * max(K - 1, 1)) ** 3 * 4e-10) * (8 if K else 2)

    @property
    def has_hat_matrix(self) -> bool:
        """Whether leaving out a row changes nothing but that row's part in least squares."""
        return not (self.data.classes or self.candidate.l2 or self.data.filled)


def require_time(seconds: float) -> None:
    """Refuse a validation that would take too long."""
    if seconds > limits.VALIDATION_SECONDS:
        raise DataError(
            "too_long",
            "This validation is estimated to take longer than the limit of {limit} seconds. Choose "
            "fewer folds, fewer features or a lower degree.",
            limit=limits.VALIDATION_SECONDS,
        )
