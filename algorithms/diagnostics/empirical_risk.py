"""Empirical risk minimization over a finite set of hypotheses."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Array, Mask
from algorithms.scaling import Scaling, with_ones

#: Each loss as a function of the margin: the score, signed so that positive is correct.
#: All three are 1 at a margin of 0, which for the logistic loss means counting in bits.
LOSSES: dict[str, Callable[[Array], Array]] = {
    "zero_one": lambda margin: np.where(margin > 0, 0.0, 1.0),
    "logistic": lambda margin: np.logaddexp(0, -margin) / np.log(2),
    "squared": lambda margin: (1 - margin) ** 2,
}


def candidates(X: Array) -> Array:
    """Thresholds on one feature or lines in two, each facing both ways. One theta per row.

    They are spread evenly over the standardized features, without a look at the labels.
    """
    if X.shape[1] == 1:
        directions, offsets = np.array([[1.0], [-1.0]]), np.linspace(-2, 2, 21)
    else:
        angles = np.radians(np.arange(0, 360, 15))
        directions, offsets = (
            np.column_stack([np.cos(angles), np.sin(angles)]),
            np.linspace(-1.6, 1.6, 9),
        )
    thetas = np.array([[-offset, *direction] for direction in directions for offset in offsets])
    return thetas @ Scaling.learn(X, standardize=True, intercept=True).to_user.T


def mistakes(thetas: Array, X: Array, y: Array) -> Mask:
    """1{h(x) != y}, indexed [row, hypothesis]. Its mean over rows is the empirical risk."""
    design = with_ones(X)
    return np.column_stack([(design @ theta > 0) != y for theta in thetas])
