"""Errors against the size of the training set."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import _

from . import marks, style
from .scene import Trace


def size_axis(sizes: Sequence[int]) -> dict[str, Any]:
    """Return a logarithmic axis with a tick at each size of the training set."""
    ticks = style.ticks(sizes, [f"{m:,}" for m in sizes])
    span = (sizes[0] / 1.15, sizes[-1] * 1.15)
    return style.axis(_("training rows m (log scale)"), span, log=True, **ticks)


def band(sizes: Sequence[int], errors: Array, color: str, name: str) -> list[Trace]:
    """Draw the mean error and a band around the middle 80%.

    `errors` is indexed [size, resample].
    """
    low, high = np.quantile(errors, [0.1, 0.9], axis=1)
    return [
        marks.area([*sizes, *sizes[::-1]], np.r_[low, high[::-1]], style.tint(color, 0.15)),
        marks.line(list(sizes), errors.mean(axis=1), color, 3, name),
    ]
