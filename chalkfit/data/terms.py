"""Polynomial terms of a dataset's features."""

from functools import lru_cache
from math import comb

import numpy as np
from sklearn.preprocessing import PolynomialFeatures

from algorithms.arrays import Array
from chalkfit import limits

from .dataset import Dataset
from .table import DataError

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@lru_cache(maxsize=64)
def products_of(count: int, degree: int) -> tuple[PolynomialFeatures, Array]:
    """What multiplies so many features, and each product's powers. It depends on no data."""
    products = PolynomialFeatures((2, degree), include_bias=False).fit(np.ones((1, count)))
    return products, products.powers_


class Terms:
    """The features themselves, then their products up to a degree. A 0/1 column has no powers."""

    def __init__(self, data: Dataset, degree: int) -> None:
        self.measured = [j for j, feature in enumerate(data.features) if not feature.indicator]
        n, k = len(data.features), len(self.measured)
        count = n - k + comb(k + degree, degree) - 1
        if count > limits.FEATURES or count * len(data.y) > 2 * limits.CELLS:
            raise DataError(
                "limit",
                "Degree {degree} gives {count:,} terms for {rows:,} rows; the limit is {limit} "
                "terms "
                "and {cells:,} values. Lower the degree, or choose fewer features.",
                degree=degree, count=count, rows=len(data.y), limit=limits.FEATURES,
                cells=2 * limits.CELLS,
            )  # fmt: skip
        self.products = None
        #: For each term, the power of each feature in it.
        self.powers = np.eye(n, dtype=int)
        if count > n:
            if np.abs(data.X[:, self.measured]).max() > 1e60 ** (1 / degree):
                raise DataError(
                    "unusable_numbers",
                    "The features are too large for degree {degree}. Lower it, or change their "
                    "units.",
                    degree=degree,
                )
            self.products, powers = products_of(k, degree)
            self.powers = np.vstack([self.powers, powers @ self.powers[self.measured]])
        self.names = [
            " · ".join(
                name + str(p).translate(RAISED) * (p > 1)
                for name, p in zip(data.names, row, strict=True)
                if p
            )
            for row in self.powers.tolist()
        ]

    def of(self, X: Array) -> Array:
        """The terms of these rows."""
        if self.products is None:
            return X
        measured = np.nan_to_num(X[:, self.measured])  # a gap in a drawn line stays one in X
        return np.column_stack([X, self.products.transform(measured)])
