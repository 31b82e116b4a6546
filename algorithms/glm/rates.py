"""What "auto" means for the rate of stochastic descent."""

import numpy as np

from .objective import Objective


def batch_smoothness(J: Objective, batch_size: int) -> float:
    """L for a random batch: from the steepest single row's, down to the whole data's."""
    m = len(J.y)
    each_row = J.family.steepest(J.y) * np.einsum("ij,ij->i", J.X, J.X)
    steepest_row = float(J.weighted(each_row).max()) + J.l2
    share = max(m - batch_size, 0) / (batch_size * max(m - 1, 1))
    return share * steepest_row + (1 - share) * J.smoothness


def safe_decay(J: Objective, rate: float) -> float:
    """How fast a stochastic rate may fall, going by the smallest curvature that is not zero.

    A rate of c / t gets there only if c times the curvature near the optimum exceeds 1. That
    curvature can be several times gentler than this bound, so "auto" decays with room to spare.
    """
    gentlest = min(J.curvatures[J.curvatures > 1e-12 * J.smoothness], default=0)
    return rate * float(gentlest) / 16
