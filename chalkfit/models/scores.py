"""A model's answers, and how good they are."""

from typing import NamedTuple

import numpy as np
from sklearn import metrics

from algorithms.arrays import Array, Indices, Mask
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _

from .sheet import Sheet


class Prediction(NamedTuple):
    """For each row: the number or the class's place, and perhaps each class's probability."""

    values: Array | Indices
    probabilities: Array | None = None

    @classmethod
    def likeliest(cls, probabilities: Array) -> "Prediction":
        """The class of the highest probability."""
        return cls(probabilities.argmax(axis=1), probabilities)


class Score(NamedTuple):
    """The metrics, and the test rows' targets beside their predictions."""

    sheet: Sheet
    truth: Array
    predicted: Array | Indices


def score(data: Dataset, test: Mask, answers: Prediction, how: str) -> Score:
    """Metrics on both parts of a split, beside always answering the same."""
    m, y = len(test), data.y[~test]
    constant = Prediction(np.full(m, y.mean()))
    if data.classes:
        shares = np.bincount(y.astype(int), minlength=len(data.classes)) / len(y)
        constant = Prediction.likeliest(np.tile(shares, (m, 1)))
    columns = [measures(data, rows, one) for rows in (~test, test) for one in (answers, constant)]
    heads = ["", _("training"), _("constant, training"), _("test"), _("constant, test")]
    note = _("The constant answer is the training rows' mean, or their shares of the classes.")
    how = how.format(training=len(y), test=int(test.sum()))
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    sheet = Sheet(_("How well it predicts"), heads, rows, f"{how} {note}")
    return Score(sheet, data.y[test], answers.values[test])


def measures(data: Dataset, rows: Mask, answers: Prediction) -> dict[str, float]:
    """The metrics that suit the target. One that is undefined for these rows is NaN."""
    y, h = data.y[rows], np.clip(answers.values[rows], -1e100, 1e100)
    if not data.classes:
        return {
            _("root mean squared error"): metrics.root_mean_squared_error(y, h),
            _("mean absolute error"): metrics.mean_absolute_error(y, h),
            "R²": metrics.r2_score(y, h) if np.ptp(y) else np.nan,
        }
    found = {_("accuracy"): float(np.mean(y == h))}
    if answers.probabilities is not None:
        p = answers.probabilities[rows]
        found[_("log loss")] = metrics.log_loss(y, p, labels=range(p.shape[1]))
        if p.shape[1] == 2:
            found["AUC"] = metrics.roc_auc_score(y, p[:, 1]) if np.ptp(y) else np.nan
    return found
