"""Fit all folds of a small data set in one array operation, which keeps a drag smooth."""

import numpy as np

from algorithms.arrays import Array, Mask
from algorithms.glm import stacked
from chalkfit.data.preparing.folds import unseen_rows
from chalkfit.data.preparing.polynomial_terms import center_of
from chalkfit.data.preparing.splits import Splits

from .candidates import Trainer


def fit_all_folds(trainer: Trainer, splits: Splits) -> tuple[Mask, Array] | None:
    """Return each fold's training rows and each row's eta under its fit, indexed [fold, row].

    Return None if the folds are large, or if each has a preparation of its own.
    """
    data, folds = trainer.data, splits.folds
    is_small = stacked.is_worthwhile(splits.count, len(data.y), len(trainer.terms.powers))
    if folds is None or not is_small or len(data.classes) > 2:
        return None
    if data.filled or data.categories:
        return None
    trained = np.array([~unseen_rows(data, folds, fold) for fold in range(splits.count)])
    eta, centers = np.empty(trained.shape), centers_of(trainer, trained)
    for center in set(centers):  # Folds with the same centers have the same terms.
        alike = [own == center for own in centers]
        own_trainer = trainer.prepared_from(trained[alike][0])
        eta[alike] = eta_of(own_trainer, trained[alike])
    return trained, eta


def eta_of(trainer: Trainer, trained: Mask) -> Array:
    """Return each row's eta under the fit to each set of training rows."""
    family, y = trainer.family_and_target
    weights = stacked.optima(family, trainer.X, y, trained, trainer.candidate.l2)
    for fold in np.flatnonzero(np.isnan(weights).any(axis=1)):
        weights[fold] = trainer.weights(trained[fold])
    return weights[:, :1] + weights[:, 1:] @ trainer.X.T


def centers_of(trainer: Trainer, trained: Mask) -> list[tuple[float, ...]]:
    """Return where each fold centers its features' powers. That matters only under a penalty."""
    degree, l2 = trainer.candidate
    if not l2 or degree < 2:
        return [()] * len(trained)
    values = np.where(trained[..., None], trainer.data.X, np.nan)
    lows, highs = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    return [
        tuple(center_of(low, high, degree) for low, high in zip(*ends, strict=True))
        for ends in zip(lows.tolist(), highs.tolist(), strict=True)
    ]
