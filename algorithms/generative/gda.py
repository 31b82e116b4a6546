"""Gaussian discriminant analysis: model each class as a Gaussian, then apply Bayes' rule."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Array
from algorithms.checks import column_names, require
from algorithms.findings import Finding
from algorithms.labels import encode_classes
from algorithms.scaling import mean_of

from .bayes_rule import GenerativeClassifier
from .gaussian import Covariance

FORMS = ("shared", "per_class", "diagonal")


class GDA(GenerativeClassifier):
    """Gaussian discriminant analysis: x in class k is N(mu_k, Sigma_k), and k has the prior phi_k.

    Parameters
    ----------
    covariance : {"shared", "per_class", "diagonal"}
        One Sigma gives straight boundaries, and one for each class gives curved ones. "diagonal" is
        per class without correlations, which is Gaussian naive Bayes.
    ddof : {0, 1}
        0 divides by the number of rows, which is the maximum-likelihood estimate. 1 divides by
        m - K, or by m_k - 1 for a class's own covariance, which is unbiased.

    Attributes
    ----------
    priors_, means_, covariances_ : array
        One entry for each class.
    coef_, intercept_ : array
        With a shared covariance: the weights of the log-odds.
    findings_ : list of Finding
        Any covariance that is singular.

    Examples
    --------
    >>> model = GDA().fit([[0], [2], [4], [6]], [0, 0, 1, 1])
    >>> print(model.means_.ravel(), model.coef_[0], model.intercept_)
    [1. 5.] [4.] [-12.]
    """

    def __init__(self, covariance: str = "shared", ddof: int = 0) -> None:
        self.covariance = covariance
        self.ddof = ddof

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the priors, means and covariances, all by counting and averaging."""
        require(self.covariance in FORMS, f"covariance must be one of {FORMS}", self.covariance)
        require(self.ddof in (0, 1), "ddof must be 0 or 1", self.ddof)
        features, labels = validate_data(self, X, y, dtype=float)
        self.classes_, index = encode_classes(labels)
        groups = [features[index == k] for k in range(len(self.classes_))]
        counts = np.bincount(index)

        self.priors_ = counts / len(index)
        self.means_ = np.array([mean_of(group) for group in groups])
        deviations = [group - mean for group, mean in zip(groups, self.means_, strict=True)]
        scatter = np.array([d.T @ d for d in deviations])

        between = self.priors_ @ (self.means_ - mean_of(self.means_)) ** 2
        overall = np.diag(scatter.sum(axis=0)) / len(index) + between
        divisors = counts - self.ddof
        if self.covariance == "shared":
            pooled = Covariance.of(scatter.sum(axis=0) / max(divisors.sum(), 1), overall)
            self._shapes = [pooled] * len(groups)
        else:
            if self.covariance == "diagonal":
                scatter *= np.eye(features.shape[1])
            self._shapes = [
                Covariance.of(s / max(divisor, 1), overall)
                for s, divisor in zip(scatter, divisors, strict=True)
            ]
        self.covariances_ = np.array([shape.matrix for shape in self._shapes])
        self.findings_ = self._findings(counts.tolist())
        return self

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """log N(x; mu_k, Sigma_k) + log phi_k, one column per class."""
        check_is_fitted(self)
        features = validate_data(self, X, dtype=float, reset=False)
        pairs = zip(self._shapes, self.means_, strict=True)
        densities = [shape.log_density(features - mean) for shape, mean in pairs]
        return np.column_stack(densities) + np.log(self.priors_)

    def decision_function(self, X: ArrayLike) -> Array:
        """The log-odds of the later of two classes; for more, each class's log-probability."""
        logs = self.predict_log_proba(X)
        return logs[:, 1] - logs[:, 0] if len(self.classes_) == 2 else logs

    @property
    def coef_(self) -> Array:
        """With one Sigma the quadratic terms cancel, leaving Sigma^-1 (mu_1 - mu_0).

        For more classes there is one row each, compared with the mean of the means.
        """
        if self.covariance != "shared":
            raise AttributeError("Only a shared covariance makes the log-odds linear in x.")
        means, reference = self._contrast()
        return self._shapes[0].solve(means - reference)

    @property
    def intercept_(self) -> Array:
        """The boundary passes midway between the means, moved by the log of the prior odds."""
        means, reference = self._contrast()
        log_priors = np.log(self.priors_)
        odds = np.diff(log_priors) if len(log_priors) == 2 else log_priors
        return odds - (self.coef_ * (means + reference) / 2).sum(axis=1)

    def _contrast(self) -> tuple[Array, Array]:
        if len(self.means_) == 2:
            return self.means_[1:], self.means_[0]
        return self.means_, self.means_.mean(axis=0)

    def _findings(self, counts: list[int]) -> list[Finding]:
        names = column_names(self)
        flat = [[names[j] for j in shape.singular_columns] for shape in self._shapes]
        if self.covariance == "shared":
            return [singular_shared(flat[0])] if flat[0] else []
        return [
            singular_class(str(label), count, columns)
            for label, count, columns in zip(self.classes_, counts, flat, strict=True)
            if columns
        ]


def singular_shared(columns: list[str]) -> Finding:
    """Return the finding that some direction has no variance within any class."""
    return Finding(
        "singular_covariance",
        "The shared covariance is singular: within the classes, {columns} are constant or "
        "collinear. A tiny variance stands in for the zero.",
        columns=columns,
    )


def singular_class(label: str, count: int, columns: list[str]) -> Finding:
    """Return the finding that one class's covariance is singular."""
    if count == 1:
        return Finding(
            "singular_covariance",
            "The class {classes} has one row, so its covariance is zero. "
            "A tiny variance stands in, and the class claims almost no ground.",
            classes=[label],
            columns=columns,
        )
    return Finding(
        "singular_covariance",
        "The covariance of the class {classes} is singular: in its {count} rows, {columns} are "
        "constant or collinear. A tiny variance stands in for the zero.",
        classes=[label],
        count=count,
        columns=columns,
    )
