"""The models to choose from, and the means to train each of them many times."""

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

#: Takes rows of features, and returns their predicted numbers or each class's probability.
Predictor = Callable[[Array], Array]


class Candidate(NamedTuple):
    """Least squares or logistic regression, on standardized polynomial terms."""

    degree: int
    l2: float

    def specification(self, data: Dataset, test: Mask | None = None) -> Specification:
        """Return the model that is trained on every row outside `test`."""
        settings = FitSettings.of(degree=self.degree, l2=self.l2, standardize=True)
        return Specification(data, settings, test=test)

    def fitted(self, data: Dataset, subject: str, test: Mask | None = None) -> FittedGLM:
        """Return the full fit. It gets a new specification, so the scaled rows are not kept."""
        run = self.specification(data, test).best
        return FittedGLM.of(self.specification(data, test), run, subject)


def answers(X: Array, weights: Array, has_classes: bool) -> Array:
    """Return the predicted numbers, or each class's probability, for rows of terms."""
    eta = weights[0] + X @ weights[1:]
    return Multinomial().mean(as_classes(eta)) if has_classes else eta


def predictor(terms: Terms, weights: Array, has_classes: bool) -> Predictor:
    """Return the predictor with these weights. It holds no data, so it takes little memory."""
    return lambda X: answers(terms.of(X), weights, has_classes)


def by_degree(data: Dataset, l2: float) -> list[Candidate]:
    """Return a candidate for each degree, from 1 until there are too many terms."""
    found, count = [Candidate(1, l2)], len(data.features)
    with suppress(DataError):
        for degree in range(2, 7 if data.classes else 13):
            previous, count = count, len(Terms(data, degree).powers)
            if not previous < count <= MOST_TERMS:
                break
            found.append(Candidate(degree, l2))
    return found


def by_penalty(degree: int) -> list[Candidate]:
    """Return a candidate for each penalty, from the strongest to the weakest."""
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
        """The polynomial terms, which the weights multiply."""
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
        """Return the problem of fitting these rows. They alone decide the scaling."""
        family, y = self.family_and_target
        return Problem(family, self.X[rows], y[rows], self.terms.names, l2=self.candidate.l2)

    def weights(self, rows: Mask | Indices, near: Array | None = None) -> Array:
        """Return the optimum for these rows, in the user's units. A start `near` it saves steps."""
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
        """Return the predicted numbers, or each class's probability, for rows of terms."""
        return answers(X, weights, bool(self.data.classes))

    def predictor(self, weights: Array) -> Predictor:
        """Return the function that predicts rows of features with these weights."""
        return predictor(self.terms, weights, bool(self.data.classes))

    def losses(self, weights: Array) -> Array:
        """Return each row's squared error, or 1 if it is misclassified."""
        eta = weights[0] + self.X @ weights[1:]
        return self.losses_of(eta) if eta.ndim == 1 else 1.0 * (eta.argmax(axis=1) != self.data.y)

    def losses_of(self, eta: Array) -> Array:
        """Return each row's loss from its eta (last axis), for regression or two classes."""
        if not self.data.classes:
            return np.minimum(np.abs(eta - self.data.y), 1e100) ** 2
        return 1.0 * ((eta > 0) != self.data.y)

    def prepared_from(self, training: Mask) -> "Trainer":
        """Return a trainer whose data is prepared from these training rows alone."""
        own = learned_from(self.data, training)
        trainer = Trainer(own, self.candidate, training if self.candidate.l2 else None)
        same = own is self.data and np.array_equal(trainer.terms.centers, self.terms.centers)
        return self if same else trainer

    def seconds(self, fits: int) -> float:
        """Estimate the time of so many fits. It is not measured, so a link always acts the same."""
        (m, n), K = (len(self.data.y), len(self.terms.powers) + 1), len(self.data.classes)
        if K and n * (K if K > 2 else 1) > MOST_NEWTON_WEIGHTS:
            return np.inf
        one_pass = 2e-4 + m * (n * 1e-8 + n * n * 8e-11 * max(K * (K - 1) / 2, 1))
        return fits * (one_pass + (n * max(K - 1, 1)) ** 3 * 4e-10) * (8 if K else 2)

    @property
    def has_hat_matrix(self) -> bool:
        """Whether the hat matrix of one least-squares fit gives the leave-one-out errors."""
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
