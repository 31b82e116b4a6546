"""Expand a dataset's features into polynomial terms."""

from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, floor, log10

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.data.table import DataError

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
#: Powers that agree in more digits than this are centered. A float has 16, and XᵀX loses double.
MOST_DIGITS_LOST = 6


@lru_cache(maxsize=64)
def products_of(count: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Return each product of 2 to `degree` features, as its factors: (0, 0, 1) is x₀² · x₁."""
    return tuple(
        factors
        for size in range(2, degree + 1)
        for factors in combinations_with_replacement(range(count), size)
    )


def center_of(low: float, high: float, degree: int) -> float:
    """Return a round number in the range if raw powers would be too alike, and otherwise 0."""
    middle, half = (high + low) / 2, (high - low) / 2
    if degree < 2 or not half or 2 * abs(middle) < half:
        return 0.0
    digits_lost = degree * log10(2 * (abs(middle) + half) / half)
    return round(float(middle), -floor(log10(half / 2))) if digits_lost > MOST_DIGITS_LOST else 0.0


def interacting_pairs(data: Dataset, degree: int) -> Indices:
    """Return the pairs of columns of X to multiply, apart from those that the degree gives."""
    places: dict[str, list[int]] = {}
    for j, feature in enumerate(data.features):
        places.setdefault(feature.column, []).append(j)
    pairs = {
        (min(j, k), max(j, k)): None
        for a, b in data.interactions
        for j, k in product(places.get(a, ()), places.get(b, ()))
        if degree < 2 or data.features[j].indicator or data.features[k].indicator
    }
    return np.array([*pairs], int).reshape(-1, 2)


class Terms:
    """The features, their products up to a degree, and the interactions.

    An indicator has no powers. A feature that lies far from 0, such as a year, is centered
    in the products: (year - 2007)².
    """

    def __init__(
        self, data: Dataset, degree: int, training: Mask | None = None, center: bool = True
    ) -> None:
        self.measured = [j for j, feature in enumerate(data.features) if not feature.indicator]
        n, k = len(data.features), len(self.measured)
        self.pairs = interacting_pairs(data, degree)
        count = n - k + comb(k + degree, degree) - 1 + len(self.pairs)
        if count > limits.FEATURES or count * len(data.y) > 2 * limits.CELLS:
            raise DataError(
                "limit",
                "Degree {degree} gives {count:,} terms for {rows:,} rows; the limit is {limit} "
                "terms and {cells:,} values. Lower the degree, or choose fewer features.",
                degree=degree, count=count, rows=len(data.y), limit=limits.FEATURES,
                cells=2 * limits.CELLS,
            )  # fmt: skip
        self.products: tuple[tuple[int, ...], ...] = ()
        ranges = [(feature.low, feature.high) for feature in data.features]
        if training is not None and degree > 1:  # Under a penalty, the center changes the fit.
            ranges = [(column.min(), column.max()) for column in data.X[training].T]
        self.centers = np.array([center * center_of(low, high, degree) for low, high in ranges])
        self.centers[[feature.indicator for feature in data.features]] = 0
        #: For each term, the power of each feature in it.
        self.powers = np.eye(n, dtype=int)
        if count > n + len(self.pairs):
            if np.abs(self.centered(data.X)).max() > 1e60 ** (1 / degree):
                raise DataError(
                    "unusable_numbers",
                    "The features are too large for degree {degree}. Lower it, or change their "
                    "units.",
                    degree=degree,
                )
            self.products = products_of(k, degree)
            powers = np.array([[factors.count(j) for j in range(k)] for factors in self.products])
            self.powers = np.vstack([self.powers, powers @ self.powers[self.measured]])
        self.powers = np.vstack([self.powers, self.powers[self.pairs].sum(axis=1)])
        self.feature_names = data.names

    @lazy
    def names(self) -> list[str]:
        """The name of each term."""
        bases = [
            f"({name} {'−' if c > 0 else '+'} {abs(c):.12g})" if c else name
            for name, c in zip(self.feature_names, self.centers, strict=True)
        ]
        return [str(name) for name in self.feature_names] + [
            " · ".join(
                name + str(p).translate(SUPERSCRIPTS) * (p > 1)
                for name, p in zip(bases, row, strict=True)
                if p
            )
            for row in self.powers[len(bases) :].tolist()
        ]

    @property
    def is_linear(self) -> bool:
        """Whether the terms are just the features."""
        return len(self.powers) == self.powers.shape[1]

    def centered(self, X: Array) -> Array:
        """Return the numeric features minus their centers."""
        return X[:, self.measured] - self.centers[self.measured]

    def of(self, X: Array) -> Array:
        """Return the values of the terms for these rows."""
        if self.is_linear:
            return X
        features = np.nan_to_num(self.centered(X)).T
        columns: dict[tuple[int, ...], Array] = {(j,): x for j, x in enumerate(features)}
        for factors in self.products:
            columns[factors] = columns[factors[:1]] * columns[factors[1:]]
        a, b = self.pairs.T
        interactions = (X[:, a] - self.centers[a]) * (X[:, b] - self.centers[b])
        # X keeps any NaN, which marks a gap in a line.
        return np.column_stack([X, *(columns[one] for one in self.products), interactions])
