"""Estimate the size of a fit's matrix before anything is prepared."""

from collections.abc import Callable

from chalkfit import limits
from chalkfit.data.source import Source
from chalkfit.settings.data import DataSettings, Need

from .selection import chosen_columns, is_categorical


def matrix_bytes(
    source: Source, settings: DataSettings, need: Need, most_terms: Callable[[int], int]
) -> int:
    """Return an upper bound on the bytes of the matrix X.

    Each level of a category is one column. `most_terms` says how many columns the model makes
    from a given number of numeric features.
    """
    features = chosen_columns(source, settings, need)[1]
    categorical = [j for j in features if is_categorical(source, settings, j)]
    levels = sum(len(source.categories(j)[1]) for j in categorical)
    width = levels + most_terms(len(features) - len(categorical))
    return 8 * min(len(source.table.rows) * width, limits.ENCODED)
