"""Exponential families: p(y; eta) = b(y) exp(eta . T(y) - a(eta)).

The log-partition a holds everything a fit needs: its slope is the mean of T(y), and its
curvature is the variance. Below, `y` stands for T(y), with one entry (or row) per example.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.special import expit, gammaln, softmax

from algorithms.arrays import Array, Indices
from algorithms.findings import Refusal


class Family(ABC):
    """One distribution of y, for each value of the natural parameter eta."""

    #: Whether y names a class. Only then can the data be separable.
    has_classes = False

    @abstractmethod
    def log_partition(self, eta: Array) -> Array:
        """a(eta)."""

    @abstractmethod
    def mean(self, eta: Array) -> Array:
        """a'(eta), the expected value of T(y)."""

    @abstractmethod
    def variance(self, eta: Array) -> Array:
        """a''(eta), the variance of T(y)."""

    @abstractmethod
    def largest_variance(self, y: Array) -> Array:
        """The largest a'' that a fit of each row should meet. It sets the learning rate."""

    def log_base(self, y: Array) -> Array:
        """log b(y)."""
        return np.zeros(len(y))

    def log_density(self, eta: Array, y: Array) -> Array:
        """log p(y; eta)."""
        return self.log_base(y) + eta * y - self.log_partition(eta)

    def loss(self, eta: Array, y: Array) -> Array:
        """Each row's negative log-likelihood."""
        return -self.log_density(eta, y)

    def check(self, y: Array, rows: Indices) -> None:  # noqa: B027 (most families take any y)
        """Refuse a y that this family cannot produce, naming its rows."""


class Gaussian(Family):
    """y is any number, with eta its mean and a variance of 1."""

    def log_partition(self, eta: Array) -> Array:
        """a(eta) = eta^2 / 2."""
        return eta**2 / 2

    def mean(self, eta: Array) -> Array:
        """a'(eta) = eta."""
        return eta

    def variance(self, eta: Array) -> Array:
        """a''(eta) = 1."""
        return np.ones_like(eta)

    def largest_variance(self, y: Array) -> Array:
        """The curvature is 1 everywhere."""
        return np.ones(len(y))

    def log_base(self, y: Array) -> Array:
        """b(y) = exp(-y^2 / 2) / sqrt(2 pi)."""
        return -(y**2 + float(np.log(2 * np.pi))) / 2

    def loss(self, eta: Array, y: Array) -> Array:
        """Half the squared error: -log p without its constant."""
        return (eta - y) ** 2 / 2


class Bernoulli(Family):
    """y in {0, 1}, with eta the log-odds."""

    has_classes = True

    def log_partition(self, eta: Array) -> Array:
        """a(eta) = log(1 + e^eta), without overflow."""
        return np.maximum(eta, 0) + np.log1p(np.exp(-np.abs(eta)))

    def mean(self, eta: Array) -> Array:
        """a'(eta): the sigmoid."""
        return expit(eta)

    def variance(self, eta: Array) -> Array:
        """a''(eta) = phi (1 - phi). It is even in eta, and the small side loses no digits."""
        phi = expit(-np.abs(eta))
        return phi * (1 - phi)

    def largest_variance(self, y: Array) -> Array:
        """phi (1 - phi) peaks at 1/4."""
        return np.full(len(y), 1 / 4)

    def loss(self, eta: Array, y: Array) -> Array:
        """a(eta) - y eta, which is a(eta) for y = 0 and a(-eta) for y = 1."""
        return self.log_partition((1 - 2 * y) * eta)


class Poisson(Family):
    """y counts events, with eta the log of their rate."""

    def log_partition(self, eta: Array) -> Array:
        """a(eta) = e^eta."""
        return np.exp(eta)

    def mean(self, eta: Array) -> Array:
        """a'(eta) = e^eta."""
        return np.exp(eta)

    def variance(self, eta: Array) -> Array:
        """a''(eta) = e^eta: the variance equals the mean."""
        return np.exp(eta)

    def largest_variance(self, y: Array) -> Array:
        """e^eta has no bound, but a fit takes it from 1 to about the counts themselves."""
        return np.maximum(y, max(1.0, float(y.mean())))

    def log_base(self, y: Array) -> Array:
        """b(y) = 1 / y!."""
        return -gammaln(y + 1)

    def check(self, y: Array, rows: Indices) -> None:
        """No count is negative. Fractions are let through, as rates."""
        if (y < 0).any():
            raise Refusal(
                "impossible_target",
                "A count cannot be negative, but the target is in rows {rows}.",
                rows=rows[y < 0].tolist(),
            )


class Multinomial(Family):
    """y is one of K classes, written as K indicators; eta has one score per class."""

    has_classes = True

    def log_partition(self, eta: Array) -> Array:
        """a(eta) = log sum_k e^eta_k, without overflow."""
        top = eta.max(axis=-1)
        return top + np.log(np.exp(eta - top[..., None]).sum(axis=-1))

    def mean(self, eta: Array) -> Array:
        """a'(eta): the softmax."""
        return softmax(eta, axis=-1)

    def variance(self, eta: Array) -> Array:
        """a''(eta) = diag(phi) - phi phi^T: a K x K matrix for each row."""
        phi = self.mean(eta)
        return phi[..., None] * (np.eye(eta.shape[-1]) - phi[..., None, :])

    def largest_variance(self, y: Array) -> Array:
        """No eigenvalue of diag(phi) - phi phi^T exceeds 1/2."""
        return np.full(len(y), 1 / 2)

    def log_density(self, eta: Array, y: Array) -> Array:
        """eta . T(y) is now a dot product: it picks the score of the true class."""
        return (eta * y).sum(axis=-1) - self.log_partition(eta)


#: Every page offers these. The keys are written into links, so they never change.
FAMILIES: dict[str, Family] = {
    "gaussian": Gaussian(),
    "bernoulli": Bernoulli(),
    "poisson": Poisson(),
    "multinomial": Multinomial(),
}


def class_family(index: Indices, n_classes: int) -> tuple[Family, Array]:
    """The family for this many classes, and T(y) for each row."""
    if n_classes == 2:
        return Bernoulli(), index.astype(float)
    return Multinomial(), np.eye(n_classes)[index]
