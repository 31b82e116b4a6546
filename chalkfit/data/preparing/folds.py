"""Assign rows to folds, and prepare the data again from the training rows of a fold."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.diagnostics.folds import deal
from chalkfit.data.column import Column
from chalkfit.data.dataset import Dataset
from chalkfit.data.table import DataError

from .sampling import TEST_SHARE, held_out, row_randoms

SCORING_FOLDS = 5


def folds_of(data: Dataset, way: str, seed: int) -> Indices:
    """Return each row's fold, or -1 if it is never held out.

    `way` is "holdout", "loo" or a number.
    """
    m = len(data.y)
    if m < 4 or (data.classes and np.bincount(data.index).min() < 2):
        raise DataError("too_few_rows", "Validation needs four rows, and two of each class.")
    if way == "holdout":
        return np.where(held_out(data, TEST_SHARE, seed), 0, -1)
    if way == "loo":
        return np.arange(m)
    strata = data.index if data.classes else np.zeros(m, int)
    return deal(min(int(way), m), row_randoms(data.rows, seed), strata)


def folds_for_scoring(data: Dataset, seed: int) -> Indices:
    """Return each row's fold out of five. A row that is alone in its class gets -1."""
    strata = data.index if data.classes else np.zeros(len(data.y), int)
    folds = deal(SCORING_FOLDS, row_randoms(data.rows, seed), strata)
    folds[np.bincount(strata)[strata] < 2] = -1
    if len(data.y) < 3 or folds.max() < 0:
        raise DataError("too_few_rows", "There are too few rows to hold any out for testing.")
    return folds


def categories_in(data: Dataset) -> dict[str, list[int]]:
    """Return the indices in X of the indicators of each categorical column."""
    places = [j for j, feature in enumerate(data.features) if feature.indicator]
    return {name: [*own] for name, own in groupby(places, lambda j: data.features[j].column)}


def learned_from(data: Dataset, training: Mask) -> Dataset:
    """Return the same rows, prepared with only what the training rows reveal.

    Gaps are filled from those rows, and a level that they lack counts as the base level.
    """
    if not data.X.size:  # Naive Bayes fills nothing, and learns the levels itself.
        return data
    X, columns, forms = data.X, dict(data.columns), dict(data.forms)
    for name, numbers in data.filled.items():
        gaps, (values, levels) = np.isin(data.rows, numbers), data.columns[name]
        typical = float(np.nan_to_num(Column(values[training & ~gaps], levels).typical))
        columns[name] = Column(np.where(gaps, typical, values), levels)
        fill = typical if levels is None else levels[int(typical)]
        forms[name], X = forms[name]._replace(fill=fill), X.copy() if X is data.X else X
        for j, feature in enumerate(data.features):
            if feature.column == name:
                X[gaps, j] = feature.level == fill if feature.indicator else typical
    if unknown := unseen_indicators(X, training, [*categories_in(data).values()]):
        X = X * ~np.isin(np.arange(X.shape[1]), unknown)
    if X is data.X:
        return data
    return replace(data, X=X, columns=columns, forms=forms, cache=data.cache.new_namespace())


def unseen_indicators(X: Array, training: Mask, categories: list[list[int]]) -> list[int]:
    """Return the indicators that an encoding of the training rows alone would not have."""
    found = []
    for places in categories:
        counts = training @ X[:, places]
        found += [j for j, count in zip(places, counts, strict=True) if not count]
        if counts.sum() == training.sum():  # Without the base level, the first level replaces it.
            found.append(places[int(np.argmax(counts > 0))])
    return found
