"""Linear, logistic, softmax and Poisson regression: one model with four families."""

import warnings
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Array, Labels
from algorithms.checks import checked_weights, column_names, require
from algorithms.labels import encode_classes

from .families import FAMILIES, Family, Gaussian, Multinomial, Poisson, class_family
from .imbalance import by_class
from .problem import Problem
from .solvers import RULES, Solver, make_rule, option_names


@dataclass(eq=False, repr=False)
class GLM(BaseEstimator):
    """A generalized linear model: y given x follows an exponential family, with eta = theta^T x.

    Parameters
    ----------
    solver : str
        "gd", "sgd", "momentum", "newton" or "adam". For least squares also "exact".
    fit_intercept : bool
        Whether the model has an intercept.
    standardize : bool
        Whether the optimizer and the penalty see columns of mean 0 and variance 1.
    l2 : float
        lambda in the penalty (lambda / 2) |w|^2. The intercept is not penalized.
    learning_rate : float or "auto"
        alpha. For "gd" and "momentum", "auto" is 1 / L, where L is the largest curvature.
    max_steps : int or None
        By default 100 for Newton's method, and 50,000 for the others.
    tol : float or None
        The run has converged when the gradient is this share of its first length. By default
        1e-8, or 1e-4 for "sgd".
    batch_size, decay, random_state
        For "sgd", whose rate at step t is alpha / (1 + decay * t).
    momentum : float
        For "momentum": the share of each step that the next one repeats.
    damped : bool
        For "newton": whether to halve any step that would raise the loss.
    start : array or None
        The optimizer's first weights, as in `trace_.theta[0]`. By default they are zero.
    solver_options : dict or None
        Any other fields of the solver's rule, such as {"beta1": 0.8} for "adam".

    Attributes
    ----------
    coef_, intercept_ : array
        The weights, in the units of X.
    trace_ : Trace
        The loss and the weights of every step, and why the run ended.
    findings_ : list of Finding
        What is wrong with the fit, if anything. A run that diverged or did not reach the optimum
        also gives a `ConvergenceWarning`.
    """

    solver: str = "newton"
    _: KW_ONLY
    fit_intercept: bool = True
    standardize: bool = True
    l2: float = 0.0
    learning_rate: float | str = "auto"
    max_steps: int | None = None
    tol: float | None = None
    batch_size: int = 32
    decay: float | str = "auto"
    momentum: float = 0.8
    damped: bool = True
    random_state: Any = None
    start: ArrayLike | None = None
    solver_options: Mapping[str, Any] | None = None

    def _solver(self) -> Solver:
        own, extra = option_names(self.solver), dict(self.solver_options or {})
        options = self.get_params() | extra
        if "random_state" in own and not isinstance(self.random_state, int):
            options["random_state"] = check_random_state(self.random_state).randint(2**31 - 1)
        for name in RULES:  # a bad option is refused, even if this solver does not read it
            make_rule(name, options)
        rule = make_rule(self.solver, options)
        require(extra.keys() <= set(own), f"solver_options must be among {own}", list(extra))
        return Solver(rule, self.max_steps, self.tol)

    def _fit(self, family: Family, X: Array, y: Array, row_weights: Array | None) -> Self:
        solver = self._solver()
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


@dataclass(eq=False, repr=False)
class LinearRegression(Regression):
    """Least squares, which is the Gaussian GLM.

    Parameters
    ----------
    solver : str
        By default "exact". All other parameters are those of `GLM`.

    Attributes
    ----------
    coef_ : array of shape (n_features,)
    intercept_ : float
    trace_, findings_
        As in `GLM`.

    Examples
    --------
    >>> model = LinearRegression("gd").fit([[0], [1], [2]], [1, 3, 5])
    >>> print(model.intercept_.round(4), model.coef_.round(4), model.trace_.stop)
    1.0 [2.] converged
    """

    solver: str = "exact"
    _family = Gaussian()


class PoissonRegression(Regression):
    """Regression for counts, with log E[y | x] = theta^T x.

    Parameters
    ----------
    solver : str
        By default "newton". All other parameters are those of `GLM`.

    Attributes
    ----------
    coef_ : array of shape (n_features,)
        e to the power of a weight is the factor by which the expected count grows.
    intercept_, trace_, findings_
        As in `GLM`.

    Examples
    --------
    >>> model = PoissonRegression().fit([[0], [1], [2]], [1, 2, 4])
    >>> print(model.predict([[3]]).round(4))
    [8.]
    """

    _family = Poisson()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = True
        return tags


@dataclass(eq=False, repr=False, kw_only=True)
class LogisticRegression(ClassifierMixin, GLM):
    """The Bernoulli GLM for two classes, and softmax regression for more.

    Parameters
    ----------
    class_weight : "balanced", dict or None
        "balanced" makes each class count as much as any other. A dict gives a weight for each
        class. All other parameters are those of `GLM`.

    Attributes
    ----------
    classes_ : array
        The sorted classes. Of two, the second is the positive one.
    coef_ : array of shape (1, n_features), or (n_classes, n_features) for softmax
    intercept_, trace_, findings_
        As in `GLM`.

    Examples
    --------
    >>> model = LogisticRegression().fit([[0], [0], [0], [1], [1]], ["a", "a", "b", "a", "b"])
    >>> print(model.predict_proba([[0], [1]])[:, 1].round(4))
    [0.3333 0.5   ]
    """

    class_weight: str | Mapping[Any, float] | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the weights that maximize the likelihood."""
        features, labels = validate_data(self, X, y, dtype=float)
        counts = checked_weights(sample_weight, len(labels))
        if self.class_weight is not None:
            counts = checked_weights(by_class(self.class_weight, labels, counts), len(labels))
        if counts is not None:  # a class whose rows all have weight 0 is dropped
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
