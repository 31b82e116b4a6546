"""A model's predictions, and the metrics that say how good they are."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.i18n.formatting import sentences

from .result_table import ResultTable


class Prediction(NamedTuple):
    """For each row, the predicted number or index of a class, and perhaps the probabilities."""

    values: Array | Indices
    probabilities: Array | None = None

    @classmethod
    def likeliest(cls, probabilities: Array) -> "Prediction":
        """Predict the class with the highest probability."""
        return cls(probabilities.argmax(axis=1), probabilities)


class Score(NamedTuple):
    """The metrics, and the test rows' targets beside their predictions."""

    table: ResultTable
    truth: Array
    predicted: Array | Indices


def score(data: Dataset, test: Mask, answers: Prediction, how: str) -> Score:
    """Return the metrics on the training and the test rows, beside those of a constant."""
    constant = constant_answer(data, data.y[~test], len(test))
    parts = [(rows, one) for rows in (~test, test) for one in (answers, constant)]
    how = how.format(training=int((~test).sum()), test=int(test.sum()))
    return Score(score_table(data, parts, how), data.y[test], answers.values[test])


def pooled_score(
    data: Dataset, own: Prediction, tests: list[Mask], refits: list[Prediction]
) -> Score:
    """Return the metrics by cross-validation.

    Each row is predicted by the refit that held it out.
    """
    m, tested, fold = len(data.y), np.any(tests, axis=0), np.argmax(tests, axis=0)

    def pooled(answers: list[Prediction]) -> Prediction:
        values, probabilities = (
            None if part[0] is None else np.array(part)[fold, np.arange(m)]
            for part in zip(*answers, strict=True)
        )
        return Prediction(np.asarray(values), probabilities)

    held, every = pooled(refits), np.ones(m, bool)
    constant = pooled([constant_answer(data, data.y[~test], m) for test in tests])
    own_constant = constant_answer(data, data.y, m)
    parts = [(every, own), (every, own_constant), (tested, held), (tested, constant)]
    how = _(
        "Training is this very fit. The test is by cross-validation in {folds} folds: each of "
        "{test:,} rows is predicted by a refit that did not see it."
    ).format(folds=len(tests), test=int(tested.sum()))
    return Score(score_table(data, parts, how), data.y[tested], held.values[tested])


def score_table(data: Dataset, parts: list[tuple[Mask, Prediction]], how: str) -> ResultTable:
    """Return the table of metrics.

    `parts` has the rows and the predictions of its four columns: the model and the constant on the
    training rows, and then both on the test rows.
    """
    columns = [measures(data.y, rows, one, bool(data.classes)) for rows, one in parts]
    if columns[-1].get("AUC", np.nan) >= 0:  # a constant ranks no rows, even if folds differ
        columns[-1]["AUC"] = 0.5
    heads = ["", _("training"), _("constant, training"), _("test"), _("constant, test")]
    note = _("The constant answer is the training rows' mean, or their shares of the classes.")
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return ResultTable(_("How well it predicts"), heads, rows, sentences(how, note))


def score_of_cases(
    data: Dataset, training: Mask | slice, truth: Array, usable: Mask, answers: Prediction
) -> ResultTable:
    """Return the metrics on the rows of another file, beside those of a constant prediction."""
    constant = constant_answer(data, data.y[training], len(truth))
    ours, theirs = (measures(truth, usable, one, bool(data.classes)) for one in (answers, constant))
    note = _("On the {used:,} of {total:,} rows that have a prediction and a known target.")
    return ResultTable(
        _("How well it predicts this file"),
        ["", _("this file"), _("constant")],
        [[name, ours[name], theirs[name]] for name in ours],
        note.format(used=int(usable.sum()), total=len(usable)),
    )


def constant_answer(data: Dataset, y: Array, count: int) -> Prediction:
    """Predict the mean of these targets, or their shares of the classes, for `count` rows."""
    if not data.classes:
        return Prediction(np.full(count, y.mean()))
    shares = np.bincount(y.astype(int), minlength=len(data.classes)) / len(y)
    return Prediction.likeliest(np.tile(shares, (count, 1)))


def measures(truth: Array, rows: Mask, answers: Prediction, has_classes: bool) -> dict[str, float]:
    """Return the metrics that suit the target. One that is undefined for these rows is NaN."""
    from sklearn import metrics  # slow to import

    y, h = truth[rows], np.clip(answers.values[rows], -1e100, 1e100)
    if not has_classes:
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
