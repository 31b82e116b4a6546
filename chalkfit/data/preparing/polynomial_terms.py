"""Expand a dataset's features into polynomial terms."""

from functools import lru_cache
from math import comb, floor, log10

import numpy as np
from sklearn.preprocessing import PolynomialFeatures

from algorithms.arrays import Array, Mask
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.data.table import DataError

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
#: Powers that agree in more digits than this are centered. A float has 16, and XᵀX loses double.
MOST_DIGITS_LOST = 6


@lru_cache(maxsize=64)
def products_of(count: int, degree: int) -> tuple[PolynomialFeatures, Array]:
    """Return a transformer that multiplies `count` features, and the powers in each product."""
    products = PolynomialFeatures((2, degree), include_bias=False).fit(np.ones((1, count)))
    return products, products.powers_


def center_of(low: float, high: float, degree: int) -> float:
    """Return a round number in the range if raw powers would be too alike, and otherwise 0."""
    middle, half = (high + low) / 2, (high - low) / 2
    if degree < 2 or not half or 2 * abs(middle) < half:
        return 0.0
    digits_lost = degree * log10(2 * (abs(middle) + half) / half)
    return round(float(middle), -floor(log10(half / 2))) if digits_lost > MOST_DIGITS_LOST else 0.0


class Terms:
    """The features, followed by their products up to a degree. A 0/1 column has no powers.

    A feature that lies far from 0, such as a year, is centered in the products: (year - 2007)².
    """

    def __init__(
        self, data: Dataset, degree: int, training: Mask | None = None, center: bool = True
    ) -> None:
        self.measured = [j for j, feature in enumerate(data.features) if not feature.indicator]
        n, k = len(data.features), len(self.measured)
        count = n - k + comb(k + degree, degree) - 1
        if count > limits.FEATURES or count * len(data.y) > 2 * limits.CELLS:
            raise DataError(
                "limit",
                "Degree {degree} gives {count:,} terms for {rows:,} rows; the limit is {limit} "
                "terms and {cells:,} values. Lower the degree, or choose fewer features.",
                degree=degree, count=count, rows=len(data.y), limit=limits.FEATURES,
                cells=2 * limits.CELLS,
            )  # fmt: skip
        self.products = None
        ranges = [(feature.low, feature.high) for feature in data.features]
        if training is not None and degree > 1:  # Under a penalty, the center changes the fit.
            ranges = [(column.min(), column.max()) for column in data.X[training].T]
        self.centers = np.array([center * center_of(low, high, degree) for low, high in ranges])
        #: For each term, the power of each feature in it.
        self.powers = np.eye(n, dtype=int)
        if count > n:
            if np.abs(self.centered(data.X)).max() > 1e60 ** (1 / degree):
                raise DataError(
                    "unusable_numbers",
                    "The features are too large for degree {degree}. Lower it, or change their "
                    "units.",
                    degree=degree,
                )
            self.products, powers = products_of(k, degree)
            self.powers = np.vstack([self.powers, powers @ self.powers[self.measured]])
        bases = [
            f"({name} {'−' if c > 0 else '+'} {abs(c):.12g})" if c else name
            for name, c in zip(data.names, self.centers, strict=True)
        ]
        self.names = [str(name) for name in data.names] + [
            " · ".join(
                name + str(p).translate(SUPERSCRIPTS) * (p > 1)
                for name, p in zip(bases, row, strict=True)
                if p
            )
            for row in self.powers[n:].tolist()
        ]

    def centered(self, X: Array) -> Array:
        """Return the numeric features minus their centers."""
        return X[:, self.measured] - self.centers[self.measured]

    def of(self, X: Array) -> Array:
        """Return the values of the terms for these rows."""
        if self.products is None:
            return X
        measured = np.nan_to_num(self.centered(X))  # X keeps any NaN, which marks a gap in a line.
        return np.column_stack([X, self.products.transform(measured)])
