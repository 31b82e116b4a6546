"""Linear, logistic, softmax and Poisson regression: one model with four families."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Array, Labels
from algorithms.checks import checked_weights, column_names, encode_classes

from .families import FAMILIES, Family, Gaussian, Multinomial, Poisson, class_family
from .imbalance import by_class
from .problem import Problem
from .solvers import Automatic, Solver


class GLM(BaseEstimator):
    """y | x follows an exponential family, with eta = theta^T x.

    solver: "gd", "sgd", "momentum" or "newton"; for least squares also "exact".
    standardize: let the optimizer and the penalty see columns of mean 0 and variance 1.
    l2: lambda in the penalty (lambda / 2) |w|^2, which spares the intercept.
    learning_rate: alpha. "auto" is 1 / L, with L the largest curvature of the loss.
    max_steps: by default 100 for Newton's method and 50,000 for the others.
    tol: the share of its first size that the gradient must fall to. 1e-8, or 1e-4 for "sgd".
    batch_size, decay, random_state: for "sgd", whose rate at step t is alpha / (1 + decay t).
    momentum: for "momentum", the share of each step that the next one repeats.
    damped: for "newton", halve any step that would raise the loss.
    start: the optimizer's own first weights, as in `trace_.theta[0]`. By default zero.

    `fit` takes a `sample_weight` for each row, and J is then the weighted mean.

    After `fit`: `coef_` and `intercept_` in the user's units, `trace_` and `findings_`. A run
    that diverged or did not reach the optimum also gives a `ConvergenceWarning`.
    """

    def __init__(
        self,
        solver: str = "newton",
        *,
        fit_intercept: bool = True,
        standardize: bool = True,
        l2: float = 0.0,
        learning_rate: Automatic = "auto",
        max_steps: int | None = None,
        tol: float | None = None,
        batch_size: int = 32,
        decay: Automatic = "auto",
        momentum: float = 0.8,
        damped: bool = True,
        random_state: Any = None,
        start: ArrayLike | None = None,
    ) -> None:
        self.solver = solver
        self.fit_intercept = fit_intercept
        self.standardize = standardize
        self.l2 = l2
        self.learning_rate = learning_rate
        self.max_steps = max_steps
        self.tol = tol
        self.batch_size = batch_size
        self.decay = decay
        self.momentum = momentum
        self.damped = damped
        self.random_state = random_state
        self.start = start

    def _fit(self, family: Family, X: Array, y: Array, row_weights: Array | None) -> Self:
        seed = self.random_state
        if self.solver == "sgd" and not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31 - 1)
        solver = Solver(
            self.solver, self.learning_rate, self.max_steps, self.tol,
            self.batch_size, self.decay, self.momentum, self.damped, seed,
        )  # fmt: skip
        fit = Problem(
            family, X, y, column_names(self),
            intercept=bool(self.fit_intercept), standardize=self.standardize, l2=self.l2,
            row_weights=row_weights,
        ).fit(solver, self.start)  # fmt: skip
        self.trace_, self.findings_ = fit.trace, fit.findings
        for finding in fit.findings:
            if finding.kind in ("diverged", "step_limit", "stopped_short"):
                warnings.warn(str(finding), ConvergenceWarning, stacklevel=3)
        self.intercept_ = fit.weights[0] if self.fit_intercept else 0 * fit.weights[0]
        self.coef_ = fit.weights[bool(self.fit_intercept) :].T
        return self

    def _eta(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False) @ self.coef_.T + self.intercept_


class Regression(RegressorMixin, GLM):
    """A GLM whose target is a number."""

    _family: Family

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the weights that maximize the likelihood."""
        features, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        counts = checked_weights(sample_weight, len(target))
        return self._fit(self._family, features, target.astype(float), counts)

    def predict(self, X: ArrayLike) -> Array:
        """h(x) = E[y | x]."""
        return self._family.mean(self._eta(X))


def regression(family: str) -> type[Regression]:
    """An estimator for any family of numbers in `FAMILIES`."""
    return type(f"{family.title()}Regression", (Regression,), {"_family": FAMILIES[family]})


class LinearRegression(Regression):
    """Least squares: the Gaussian GLM. See `GLM` for the options."""

    _family = Gaussian()

    # scikit-learn reads the defaults from the signature, so a new default means a new signature.
    def __init__(
        self,
        solver: str = "exact",
        *,
        fit_intercept: bool = True,
        standardize: bool = True,
        l2: float = 0.0,
        learning_rate: Automatic = "auto",
        max_steps: int | None = None,
        tol: float | None = None,
        batch_size: int = 32,
        decay: Automatic = "auto",
        momentum: float = 0.8,
        damped: bool = True,
        random_state: Any = None,
        start: ArrayLike | None = None,
    ) -> None:
        super().__init__(
            solver, fit_intercept=fit_intercept, standardize=standardize, l2=l2,
            learning_rate=learning_rate, max_steps=max_steps, tol=tol, batch_size=batch_size,
            decay=decay, momentum=momentum, damped=damped, random_state=random_state, start=start,
        )  # fmt: skip


class PoissonRegression(Regression):
    """Counts, with log E[y | x] = theta^T x. See `GLM` for the options."""

    _family = Poisson()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = True
        return tags


class LogisticRegression(ClassifierMixin, GLM):
    """The Bernoulli GLM, or softmax for three or more classes. See `GLM` for the options.

    Classes are sorted, and the later of two is the positive one.

    class_weight: "balanced" makes each class count as much as any other; or a weight by class.
    """

    def __init__(
        self,
        solver: str = "newton",
        *,
        fit_intercept: bool = True,
        standardize: bool = True,
        l2: float = 0.0,
        learning_rate: Automatic = "auto",
        max_steps: int | None = None,
        tol: float | None = None,
        batch_size: int = 32,
        decay: Automatic = "auto",
        momentum: float = 0.8,
        damped: bool = True,
        random_state: Any = None,
        start: ArrayLike | None = None,
        class_weight: str | Mapping[Any, float] | None = None,
    ) -> None:
        super().__init__(
            solver, fit_intercept=fit_intercept, standardize=standardize, l2=l2,
            learning_rate=learning_rate, max_steps=max_steps, tol=tol, batch_size=batch_size,
            decay=decay, momentum=momentum, damped=damped, random_state=random_state, start=start,
        )  # fmt: skip
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the weights that maximize the likelihood."""
        features, labels = validate_data(self, X, y, dtype=float)
        counts = checked_weights(sample_weight, len(labels))
        if self.class_weight is not None:
            counts = checked_weights(by_class(self.class_weight, labels, counts), len(labels))
        if counts is not None:  # a class without weight is no class
            features, labels, counts = (values[counts > 0] for values in (features, labels, counts))
        self.classes_, index = encode_classes(labels)
        family, target = class_family(index, len(self.classes_))
        self._fit(family, features, target, counts)
        self.coef_, self.intercept_ = np.atleast_2d(self.coef_), np.atleast_1d(self.intercept_)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """eta: the log-odds of the positive class, or one score per class."""
        eta = self._eta(X)
        return eta[:, 0] if len(self.classes_) == 2 else eta

    def predict_proba(self, X: ArrayLike) -> Array:
        """p(y | x), one column per class."""
        return Multinomial().mean(self._scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The most probable class."""
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    def _scores(self, X: ArrayLike) -> Array:
        """The sigmoid of eta is the softmax of (0, eta)."""
        eta = self._eta(X)
        return np.column_stack([np.zeros(len(eta)), eta]) if len(self.classes_) == 2 else eta
