"""Bayes' rule, which turns a model of each class into a classifier."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from algorithms.arrays import Array, Labels


def log_posterior(joint: Array, priors: Array) -> Array:
    """Divide each p(x, y) by their sum, in logs. Where that is 0/0, return the prior."""
    impossible = np.isneginf(joint).all(axis=1, keepdims=True)
    return log_softmax(np.where(impossible, np.log(priors), joint), axis=1)


class GenerativeClassifier(ClassifierMixin, BaseEstimator):
    """p(y | x) = p(x | y) p(y) / p(x). A subclass supplies the numerator, in logs."""

    classes_: Labels
    priors_: Array

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """log p(x | y) + log p(y), one column per class."""
        raise NotImplementedError

    def predict_log_proba(self, X: ArrayLike) -> Array:
        """log p(y | x), one column per class."""
        return log_posterior(self.predict_joint_log_proba(X), self.priors_)

    def predict_proba(self, X: ArrayLike) -> Array:
        """p(y | x), one column per class."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The most probable class."""
        best = self.predict_log_proba(X).argmax(axis=1)
        return self.classes_[best]
