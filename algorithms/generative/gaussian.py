"""The multivariate Gaussian, kept usable when its covariance is singular."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from algorithms.diagnostics.collinearity import involved

#: What a zero variance becomes, as a share of the variance over all rows.
FLOOR = 1e-6


@dataclass(frozen=True, eq=False)
class Covariance:
    """Sigma, with a whitening matrix W for which W^T Sigma W = I."""

    matrix: Array
    whitener: Array
    log_determinant: float
    #: The columns whose variance was zero, and was replaced.
    singular_columns: list[int]

    @classmethod
    def of(cls, sigma: Array, overall_variance: Array) -> "Covariance":
        """Factor Sigma. A variance of zero, in a column or a combination of them, is made tiny."""
        constant = np.diag(sigma) == 0
        sigma = sigma + np.diag(np.where(constant, floored(overall_variance), 0))
        # Correlations have no units, so a column's scale cannot pass for a lack of spread.
        sd = np.sqrt(np.diag(sigma))
        spread, axes = np.linalg.eigh(sigma / sd / sd[:, None])
        flat = spread < 1e-13 * len(sd)
        if flat.any():
            spread[flat] = FLOOR
            sigma = (axes * spread) @ axes.T * sd * sd[:, None]
        return cls(
            matrix=sigma,
            whitener=axes / np.sqrt(spread) / sd[:, None],
            log_determinant=float(np.log(spread).sum() + 2 * np.log(sd).sum()),
            singular_columns=involved(np.vstack([constant, axes[:, flat].T])),
        )

    def log_density(self, deviations: Array) -> Array:
        """log of exp(-d^T Sigma^-1 d / 2) / ((2 pi)^(n/2) |Sigma|^(1/2)), for rows d = x - mu."""
        z = deviations @ self.whitener
        normalizer = z.shape[1] * np.log(2 * np.pi) + self.log_determinant
        return -(np.einsum("ij,ij->i", z, z) + normalizer) / 2

    def solve(self, vectors: Array) -> Array:
        """Sigma^-1 v, for each row v."""
        return vectors @ self.whitener @ self.whitener.T


def floored(overall_variance: Array) -> Array:
    """Return the tiny variance that replaces a zero in each column."""
    return FLOOR * np.where(overall_variance > 0, overall_variance, 1)
