import numpy as np
import pytest
from scipy.special import expit, softmax

from algorithms.glm.families import Bernoulli, Gaussian, Multinomial, Poisson


def draw(name, seed, m=120, n=3):
    """A family with features in awkward units and a target that follows the model."""
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(m, n))
    X = Z * 10.0 ** rng.integers(-2, 3, n) + rng.normal(size=n) * 5
    eta = Z @ rng.normal(size=n) * 0.6 + 0.3
    if name == "gaussian":
        return Gaussian(), X, 10 * eta + rng.normal(size=m)
    if name == "bernoulli":
        return Bernoulli(), X, 1.0 * (rng.random(m) < expit(eta))
    if name == "poisson":
        return Poisson(), X, 1.0 * rng.poisson(np.exp(eta))
    phi = softmax(Z @ rng.normal(size=(n, 3)) * 0.6, axis=1)
    return Multinomial(), X, 1.0 * rng.multinomial(1, phi)


@pytest.fixture(params=["gaussian", "bernoulli", "poisson", "multinomial"])
def sample(request):
    return lambda seed, **sizes: draw(request.param, seed, **sizes)
