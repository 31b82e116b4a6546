"""How well scores rank the rows of two classes: the ROC curve and the precision-recall curve."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices


class Ranking(NamedTuple):
    """The counts as the threshold falls past each different score, from calling no row positive."""

    true_positives: Array
    false_positives: Array

    @classmethod
    def of(cls, y: Indices, scores: Array) -> "Ranking | None":
        """Return the ranking of these rows, or None if they are all of one class."""
        if y.min() == y.max():
            return None
        order = np.argsort(-scores)
        ends = np.r_[np.flatnonzero(scores[order][1:] != scores[order][:-1]), len(y) - 1]
        found = np.cumsum(y[order])[ends]
        return cls(np.r_[0.0, found], np.r_[0.0, ends + 1 - found])

    @property
    def roc(self) -> tuple[Array, Array]:
        """The false positive rate and the recall at each threshold."""
        tp, fp = self
        return fp / fp[-1], tp / tp[-1]

    @property
    def auc(self) -> float:
        """The area under the ROC curve."""
        false_positive_rate, recall = self.roc
        return float(np.trapezoid(recall, false_positive_rate))

    @property
    def precision_recall(self) -> tuple[Array, Array]:
        """The recall and the precision when the highest 1, 2, 3, ... rows are called positive.

        Rows with the same score have no order, so each counts as their share of positive rows.
        """
        tp, fp = self
        called = np.arange(1, tp[-1] + fp[-1] + 1)
        found = np.interp(called, tp + fp, tp)
        return found / tp[-1], found / called

    @property
    def average_precision(self) -> float:
        """The mean, over the positive rows, of the precision at the threshold that finds each."""
        tp, fp = self
        return float(np.diff(tp) @ (tp[1:] / (tp + fp)[1:]) / tp[-1])

    @property
    def break_even(self) -> float:
        """The precision where it equals the recall, so the predicted positives equal the actual."""
        tp, fp = self
        return float(np.interp(tp[-1], tp + fp, tp) / tp[-1])
