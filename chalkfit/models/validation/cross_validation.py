"""A candidate's errors on rows that it was not trained on."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.glm.leave_one_out import left_out_residuals
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.splits import Splits
from chalkfit.models.progress import tracked
from chalkfit.models.validation.candidates import Candidate, Trainer
from chalkfit.models.validation.stacked_folds import fit_all_folds


class Errors(NamedTuple):
    """The errors of one candidate in cross-validation, or in the bootstrap."""

    #: The loss of each case of the `Splits`, under the fit that did not see its row.
    held_out: Array
    #: The mean loss of those fits on their own training rows.
    training: float
    #: For two classes: each case's log-odds under that fit.
    log_odds: Array

    @property
    def validation(self) -> float:
        """The mean over all cases."""
        return float(np.nanmean(self.held_out))


def cross_validated(trainer: Trainer, splits: Splits) -> Errors:
    """Return a candidate's errors over these splits.

    Leave-one-out for least squares needs only one fit, whose training error is then reported.
    """
    held, log_odds = np.full((2, len(splits.rows)), np.nan)
    which, training, near = list(range(splits.count)), [], None
    if shortcut := splits.is_leave_one_out and trainer.has_hat_matrix:
        held = left_out_residuals(problem := trainer.problem(slice(None))) ** 2
        whole = trainer.losses(problem.solved(refine=False))
        which = splits.numbers[np.isnan(held)].tolist()
    elif at_once := fit_all_folds(trainer, splits):
        return errors_of_folds(trainer, splits, *at_once)
    for number in tracked(which, len(which)):
        data, trained, test = splits.split(number)
        base = trainer if data is trainer.data else Trainer(data, trainer.candidate)
        own = base.prepared_from(trained)
        weights = own.weights(trained, near)
        # With many rows the optimum is unique, and the previous fold's weights are a good start.
        near = weights if len(data.y) > 500 * weights.size and own is base else None
        losses, cases = own.losses(weights), splits.numbers == number
        held[cases] = losses[test]
        training.append(losses[trained].mean())
        if len(data.classes) == 2:
            log_odds[cases] = weights[0] + own.X[test] @ weights[1:]
    return Errors(held, float(np.mean(whole if shortcut else training)), log_odds)


def errors_of_folds(trainer: Trainer, splits: Splits, trained: Mask, eta: Array) -> Errors:
    """Return the errors of the folds that `fit_all_folds` has fitted."""
    losses, cases = trainer.losses_of(eta), (splits.numbers, splits.rows)
    log_odds = eta[cases] if trainer.data.classes else np.full(len(splits.rows), np.nan)
    return Errors(losses[cases], float(losses.mean(axis=1, where=trained).mean()), log_odds)


def fits_for(trainer: Trainer, splits: Splits) -> int:
    """Return how many fits the validation takes."""
    return 3 if splits.is_leave_one_out and trainer.has_hat_matrix else splits.count


def sweep_seconds(data: Dataset, tried: list[Candidate], splits: Splits) -> float:
    """Estimate the time to cross-validate every candidate, and to fit each to all rows."""
    trainers = [Trainer(data, candidate) for candidate in tried]
    return sum(one.seconds(fits_for(one, splits) + 1) for one in trainers)


def sweep_errors(data: Dataset, tried: list[Candidate], way: str, seed: int) -> Array:
    """Return two rows: each candidate's training error, and its validation error."""

    def measure() -> Array:
        splits = Splits.of(data, way, seed)
        errors = (cross_validated(Trainer(data, one), splits) for one in tracked(tried, len(tried)))
        return np.array([(one.training, one.validation) for one in errors]).T

    return data.cache.get(("sweep", *tried, way, seed), measure)


def simplest_best(data: Dataset, validation: Array) -> int:
    """Return the index of the first candidate among those with the least validation error."""
    return int(np.argmax(validation <= validation.min() * (1 + 1e-9) + 1e-20 * data.y.var()))


def three_way_errors(data: Dataset, tried: list[Candidate], splits: list[Indices]) -> Array:
    """Return the test and validation errors, indexed [split, candidate, quarter].

    Quarter 0 of a split is the test set, quarter 1 is the validation set, and the rest is fitted.
    """
    errors = np.empty((len(splits), len(tried), 2))
    for j, candidate in enumerate(tracked(tried, len(tried))):
        trainer = Trainer(data, candidate)
        for i, quarters in enumerate(tracked(splits, len(splits))):
            own = trainer.prepared_from(quarters > 1)
            losses = own.losses(own.weights(quarters > 1))
            errors[i, j] = losses[quarters == 0].mean(), losses[quarters == 1].mean()
    return errors
