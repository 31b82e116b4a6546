"""Fisher's linear discriminant: the directions along which the classes lie furthest apart."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Array, Labels
from algorithms.checks import column_names
from algorithms.findings import Finding
from algorithms.labels import encode_classes
from algorithms.scaling import mean_of

from .gaussian import Covariance


class FisherLDA(ClassNamePrefixFeaturesOutMixin, ClassifierMixin, TransformerMixin, BaseEstimator):
    """Fisher's linear discriminant, which maximizes the ratio w^T S_b w / w^T S_w w.

    S_w sums (x - mu_k)(x - mu_k)^T over the rows, and S_b sums (mu_k - mu)(mu_k - mu)^T over them.
    For two classes, w is S_w^-1 (mu_1 - mu_0). It has no parameters.

    Attributes
    ----------
    directions_ : array of shape (n_features, n_classes - 1)
        The best direction comes first. Along each, the variance within the classes is 1.
    ratios_ : array
        The ratio of each direction.
    within_, between_ : array
        S_w and S_b.
    means_, priors_, findings_
        As in `GDA`.

    Examples
    --------
    >>> model = FisherLDA().fit([[0], [2], [4], [6]], [0, 0, 1, 1])
    >>> print(model.ratios_.round(4), model.predict([[2.9], [3.1]]))
    [4.] [0 1]
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Transform x so that S_w becomes I. The answer is then the means' principal axes."""
        features, labels = validate_data(self, X, y, dtype=float)
        self.classes_, index = encode_classes(labels)
        (m, n), K = features.shape, len(self.classes_)
        self.priors_ = np.bincount(index) / m
        self.means_ = np.array([mean_of(features[index == k]) for k in range(K)])
        self.center_ = self.means_[0] + self.priors_ @ (self.means_ - self.means_[0])
        inside = features - self.means_[index]
        apart = np.sqrt(self.priors_)[:, None] * (self.means_ - self.center_)
        within, between = inside.T @ inside / m, apart.T @ apart
        shape = Covariance.of(within, np.diag(within + between))
        self.within_, self.between_ = m * shape.matrix, m * between

        _, sizes, axes = np.linalg.svd(apart @ shape.whitener, full_matrices=False)
        self._n_features_out = count = min(K - 1, n)
        directions = shape.whitener @ axes[:count].T
        toward_last = (self.means_[-1] - self.means_[0]) @ directions >= 0
        self.directions_, self.ratios_ = (
            directions * np.where(toward_last, 1, -1),
            sizes[:count] ** 2,
        )
        flat = [column_names(self)[j] for j in shape.singular_columns]
        self.findings_ = [singular_scatter(flat)] if flat else []
        return self

    def ratio(self, w: Array) -> Array:
        """Fisher's ratio for any direction, or for each row of w."""
        return ((w @ self.between_) * w).sum(axis=-1) / ((w @ self.within_) * w).sum(axis=-1)

    def transform(self, X: ArrayLike) -> Array:
        """Return each row's coordinate along each direction."""
        return self._project(X)

    def decision_function(self, X: ArrayLike) -> Array:
        """The log-odds of the later of two classes; for more, one score per class."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return p(y | x), which equals that of GDA with a shared covariance."""
        return softmax(self._scores(X), axis=1)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the nearest projected mean, allowing for the priors."""
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    def _project(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return (validate_data(self, X, dtype=float, reset=False) - self.center_) @ self.directions_

    def _scores(self, X: ArrayLike) -> Array:
        """-|z - mean|^2 / 2 + log prior, without the |z|^2 that all classes share."""
        z, means = self._project(X), (self.means_ - self.center_) @ self.directions_
        return z @ means.T - (means**2).sum(axis=1) / 2 + np.log(self.priors_)


def singular_scatter(columns: list[str]) -> Finding:
    """Return the finding that some direction has no variance within any class."""
    return Finding(
        "singular_covariance",
        "The scatter within the classes is singular, and has no inverse: {columns} are constant "
        "or collinear there. A tiny variance stands in for the zero.",
        columns=columns,
    )
