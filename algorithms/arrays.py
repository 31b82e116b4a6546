"""Short names for the arrays that everything here is made of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool]
Labels = NDArray[Any]

EPSILON = float(np.finfo(float).eps)
