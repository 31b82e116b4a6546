"""Short names for the types of arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool]
Labels = NDArray[Any]

EPSILON = float(np.finfo(float).eps)


def blocks(m: int, size: int = 8_192) -> list[slice]:
    """Divide m rows into blocks that are small enough for the processor's cache."""
    return [slice(i, i + size) for i in range(0, m, size)]
