"""What all estimators share: checking options and naming columns."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array


def column_names(estimator: Any) -> list[str]:
    """A DataFrame's own names, or x0, x1, ... as in scikit-learn."""
    numbered = [f"x{j}" for j in range(estimator.n_features_in_)]
    return list(getattr(estimator, "feature_names_in_", numbered))


def checked_weights(given: ArrayLike | None, m: int) -> Array | None:
    """One weight for each row, or None if they count alike."""
    if given is None:
        return None
    weights = np.full(m, given, float) if isinstance(given, Real) else np.asarray(given, float)
    require(weights.shape == (m,), f"sample_weight must have the shape ({m},)", weights.shape)
    bad = weights[~np.isfinite(weights) | (weights < 0)]
    require(not len(bad), "Each weight must be finite and 0 or more", bad[:1].tolist())
    require(bool(weights.any()), "At least one weight must be non-zero", "all zero")
    return weights


def require(holds: bool, demand: str, value: object) -> None:
    """Refuse an option that breaks its rule."""
    if not holds:
        raise ValueError(f"{demand}, not {value!r}.")


def within(value: object, low: float, high: float = np.inf) -> bool:
    """Whether this is a number in [low, high)."""
    return isinstance(value, Real) and low <= float(value) < high


def is_count(value: object, low: int) -> bool:
    """Whether this is a whole number from `low` up."""
    return isinstance(value, Integral) and int(value) >= low


def named(columns: Sequence[int], names: Sequence[str], intercept: bool) -> list[str]:
    """The names of these columns of the design matrix, without the leading 1."""
    return [names[j - intercept] for j in columns if j >= intercept]
