"""Naive Bayes on words. X has one column per word of the dictionary, and may be sparse."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from algorithms.arrays import Array
from algorithms.checks import column_names, require, within
from algorithms.labels import encode_classes

from .bayes_rule import GenerativeClassifier
from .naive_bayes import zero_count


class WordModel(GenerativeClassifier):
    """What the two models of words share: counting, smoothing and dividing."""

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def _events(self, X: Any) -> Any:
        """Return what is counted for each message and word."""
        raise NotImplementedError

    def _trials(self, class_sizes: Array) -> Array:
        """Return what each class's smoothed counts are divided by."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Count each word in each class, add alpha, and divide."""
        require(within(self.alpha, 0), "alpha must be 0 or more", self.alpha)
        counts, labels = validate_data(self, X, y, accept_sparse="csr", dtype=float)
        self.classes_, index = encode_classes(labels)
        membership = np.eye(len(self.classes_))[index]
        self.priors_ = membership.mean(axis=0)
        self.counts_ = (self._events(counts).T @ membership).T
        self.class_sizes_ = membership.sum(axis=0)
        self.smooth(self.alpha)
        unseen = np.flatnonzero((self.probabilities_ == 0).any(axis=0))
        self.findings_ = (
            [zero_count(np.take(column_names(self), unseen).tolist())] if len(unseen) else []
        )
        return self

    def smooth(self, alpha: float) -> Self:
        """Add alpha to the counts, and divide."""
        self.alpha = alpha
        self.trials_ = self._trials(self.class_sizes_)
        self.probabilities_ = (self.counts_ + alpha) / np.maximum(self.trials_, 1e-300)[:, None]
        return self

    def _read(self, X: ArrayLike) -> Any:
        check_is_fitted(self)
        return self._events(validate_data(self, X, accept_sparse="csr", dtype=float, reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.classifier_tags.poor_score = True
        return tags


class MultinomialNB(WordModel):
    """Naive Bayes in which each word of a message is drawn from its class's distribution.

    Parameters
    ----------
    alpha : float
        It is added to every count. 1 is Laplace smoothing.

    Attributes
    ----------
    probabilities_ : array of shape (n_classes, n_words)
        The probability that a word of a message is this word.
    priors_, findings_
        As in `NaiveBayes`.

    Examples
    --------
    >>> print(MultinomialNB().fit([[2, 0], [0, 2]], ["ham", "spam"]).probabilities_)
    [[0.75 0.25]
     [0.25 0.75]]
    """

    def _events(self, X: Any) -> Any:
        check_non_negative(X, "MultinomialNB")
        return X

    def _trials(self, class_sizes: Array) -> Array:
        return self.counts_.sum(axis=1) + self.alpha * self.n_features_in_

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """log p(y) plus, for each word in the message, log p(word | y)."""
        counts = self._read(X)
        logs, zeros = split_logs(self.probabilities_)
        return np.where(counts @ zeros.T > 0, -np.inf, counts @ logs.T + np.log(self.priors_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class BernoulliNB(WordModel):
    """Naive Bayes in which a message has or lacks each word. A lacking word is evidence too.

    Parameters
    ----------
    alpha : float
        It is added to every count. 1 is Laplace smoothing.

    Attributes
    ----------
    probabilities_ : array of shape (n_classes, n_words)
        The probability that a message has this word.
    priors_, findings_
        As in `NaiveBayes`.

    Examples
    --------
    >>> model = BernoulliNB().fit([[1], [1], [0], [0]], ["ham", "ham", "spam", "spam"])
    >>> print(model.probabilities_.ravel())
    [0.75 0.25]
    """

    def _events(self, X: Any) -> Any:
        return (X > 0).astype(float)

    def _trials(self, class_sizes: Array) -> Array:
        return class_sizes + 2 * self.alpha

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """Start from a message without any word, and correct for each word that is there."""
        present = self._read(X)
        has, lacks = split_logs(self.probabilities_), split_logs(1 - self.probabilities_)
        logs, zeros = (present @ (a - b).T + b.sum(axis=1) for a, b in zip(has, lacks, strict=True))
        return np.where(zeros > 0, -np.inf, logs + np.log(self.priors_))


def split_logs(p: Array) -> tuple[Array, Array]:
    """Return the finite logs, and where p is 0. Sums of these never meet 0 times infinity."""
    return np.log(np.where(p > 0, p, 1)), 1.0 * (p == 0)
