"""Naive Bayes on a table: given the class, each column is modeled on its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import norm
from sklearn.utils import check_consistent_length, column_or_1d
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from algorithms.arrays import Array, Indices
from algorithms.checks import column_names, require, within
from algorithms.findings import Finding
from algorithms.labels import encode_classes
from algorithms.scaling import mean_of

from .bayes_rule import GenerativeClassifier
from .gaussian import floored


@dataclass(frozen=True, eq=False)
class Categorical:
    """p(x = v | y = k) = (count of v in k + alpha) / (count of k + alpha V), for V values."""

    levels: pd.Index
    #: Indexed [level, class].
    counts: Indices
    alpha: float

    @classmethod
    def fit(cls, values: pd.Series, index: Indices, K: int, alpha: float) -> Self:
        """Count each level in each class. A missing value is not counted."""
        codes, levels = pd.factorize(values, sort=True)
        cells = np.bincount((codes * K + index)[codes >= 0], minlength=len(levels) * K)
        return cls(levels.astype(object), cells.reshape(-1, K), alpha)

    @property
    def probabilities(self) -> Array:
        """Indexed [level, class]. A class without any value finds all levels equally likely."""
        smoothed = self.counts + np.where(self.counts.any(axis=0), self.alpha, 1)
        return smoothed / smoothed.sum(axis=0)

    def log_likelihood(self, values: pd.Series) -> Array:
        """Return log p(x | y). For a missing or unseen value, the factor is 1 in every class."""
        with np.errstate(divide="ignore"):
            table = np.vstack([np.log(self.probabilities), np.zeros(self.counts.shape[1])])
        return table[self.levels.get_indexer(values.astype(object))]  # not found is -1: the zeros


@dataclass(frozen=True, eq=False)
class Normal:
    """x | y = k is N(mean_k, variance_k)."""

    mean: Array
    variance: Array
    #: The classes whose variance was zero, and is floored.
    constant: Indices

    @classmethod
    def fit(cls, values: pd.Series, index: Indices, K: int, ddof: int) -> Self:
        """Estimate each class's mean and variance. A class without values uses all rows."""
        x = values.to_numpy(float, na_value=np.nan)
        known = ~np.isnan(x)
        everyone = x[known] if known.any() else np.zeros(1)
        groups = [g if len(g := x[known & (index == k)]) else everyone for k in range(K)]
        mean = np.array([mean_of(group) for group in groups])
        variance = np.array(
            [
                ((g - mu) ** 2).sum() / max(len(g) - ddof, 1)
                for g, mu in zip(groups, mean, strict=True)
            ]
        )
        floor = floored(np.asarray(np.mean((everyone - mean_of(everyone)) ** 2)))
        return cls(mean, np.where(variance > 0, variance, floor), np.flatnonzero(variance == 0))

    def log_likelihood(self, values: pd.Series) -> Array:
        """Return log p(x | y). For a missing value or a constant column, the factor is 1."""
        x = values.to_numpy(float, na_value=np.nan)[:, None]
        uninformative = len(self.constant) == len(self.mean) and not np.ptp(self.mean)
        return np.where(
            np.isnan(x) | uninformative, 0, norm.logpdf(x, self.mean, np.sqrt(self.variance))
        )


def smoothed_priors(counts: Indices, alpha: float) -> Array:
    """p(y = k) = (count of k + alpha) / (m + K alpha)."""
    return (counts + alpha) / (counts.sum() + len(counts) * alpha)


def log_joint(priors: Array, factors: Sequence[Categorical | Normal], table: pd.DataFrame) -> Array:
    """log of p(y) times the product of each column's p(x_j | y)."""
    pairs = zip(factors, table.items(), strict=True)
    return np.log(priors) + sum(factor.log_likelihood(column) for factor, (_, column) in pairs)


class NaiveBayes(GenerativeClassifier):
    """Naive Bayes on a table: p(x | y) is the product of one factor for each column.

    A DataFrame's numeric columns are Gaussian, and its other columns are categorical.

    Parameters
    ----------
    alpha : float
        It is added to every count. 1 is Laplace smoothing.
    ddof : {0, 1}
        0 divides a variance by the number of rows in the class, and 1 by one fewer.
    smooth_prior : bool
        Whether alpha is also added to the counts of the classes, as in Zhou's book.

    Attributes
    ----------
    priors_ : array
        The probability of each class.
    findings_ : list of Finding
        Any zero counts, zero variances and missing values.

    Examples
    --------
    >>> X = pd.DataFrame({"color": ["green", "green", "pale", "pale"]})
    >>> print(NaiveBayes().fit(X, ["good", "good", "bad", "bad"]).predict_proba(X[:1]))
    [[0.25 0.75]]
    """

    def __init__(self, alpha: float = 1.0, ddof: int = 0, smooth_prior: bool = False) -> None:
        self.alpha = alpha
        self.ddof = ddof
        self.smooth_prior = smooth_prior

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Count the categories and average the numbers, class by class."""
        require(within(self.alpha, 0), "alpha must be 0 or more", self.alpha)
        require(self.ddof in (0, 1), "ddof must be 0 or 1", self.ddof)
        table = self._table(X, y=y, reset=True)
        labels = check_array(
            column_or_1d(y, warn=True), dtype=None, ensure_2d=False, input_name="y"
        )
        check_consistent_length(table, labels)
        self.classes_, index = encode_classes(labels)
        K = len(self.classes_)
        self.priors_ = smoothed_priors(np.bincount(index), self.alpha if self.smooth_prior else 0)
        self.factors_ = [
            Normal.fit(column, index, K, self.ddof)
            if column.dtype.kind in "iuf"
            else Categorical.fit(column, index, K, self.alpha)
            for _, column in table.items()
        ]
        self.findings_ = self._findings(table)
        return self

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """log p(y) plus each column's log p(x_j | y), one column per class."""
        check_is_fitted(self)
        return log_joint(self.priors_, self.factors_, self._table(X, reset=False))

    def _table(self, X: Any, **options: Any) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame):
            rows = np.array(X, dtype=object) if isinstance(X, list) else X  # keeps numbers numbers
            X = pd.DataFrame(
                check_array(rows, dtype=None, ensure_all_finite="allow-nan")
            ).infer_objects()
        validate_data(self, X, skip_check_array=True, **options)
        require(not np.isinf(X.select_dtypes("number")).any(axis=None), "X must be finite", np.inf)
        return X

    def _findings(self, table: pd.DataFrame) -> list[Finding]:
        names, classes, found = column_names(self), self.classes_.astype(str), []
        for name, factor in zip(names, self.factors_, strict=True):
            if isinstance(factor, Normal) and len(factor.constant):
                found.append(
                    Finding(
                        "zero_variance",
                        "{columns} does not vary within the class {classes}. A tiny variance "
                        "stands in, so any other value all but rules that class out.",
                        columns=[name],
                        classes=classes[factor.constant].tolist(),
                    )
                )
        pairs = zip(names, self.factors_, strict=True)
        if zeros := [
            n for n, f in pairs if isinstance(f, Categorical) and not f.probabilities.all()
        ]:
            found.append(zero_count(zeros))
        if gaps := [name for name, gap in zip(names, table.isna().any(), strict=True) if gap]:
            found.append(
                Finding(
                    "missing_values",
                    "Values are missing in {columns}. Each is left out of its own column's "
                    "estimates, and the rest of its row still counts.",
                    columns=gaps,
                )
            )
        return found

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def zero_count(columns: list[str]) -> Finding:
    """Return the finding that, without smoothing, some probability is exactly 0."""
    return Finding(
        "zero_count",
        "Some value of {columns} was never seen with some class. Without smoothing its "
        "probability is 0, which wipes out all other evidence for that class.",
        columns=columns,
    )
