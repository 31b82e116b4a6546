import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.tools.numdiff import approx_fprime

from algorithms.glm import speedup
from algorithms.glm.families import Bernoulli, Gaussian, Multinomial, Poisson
from algorithms.glm.objective import Objective
from algorithms.glm.problem import Problem


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("l2", [0, 0.3])
def test_derivatives_match_numerical_ones(sample, seed, l2):
    J = Problem(*sample(seed), "abc", l2=l2).objective
    theta = np.random.default_rng(seed).normal(size=J.shape) / 2

    def at(flat):
        return J.at(flat.reshape(J.shape))

    slope = approx_fprime(theta.ravel(), lambda t: at(t).loss, centered=True)
    curvature = approx_fprime(theta.ravel(), lambda t: at(t).gradient.ravel(), centered=True)
    assert_allclose(J.at(theta).gradient.ravel(), slope, atol=1e-6)
    assert_allclose(J.at(theta).hessian, curvature, atol=1e-6)


@pytest.mark.parametrize("l2", [0, 0.3])
def test_many_points_measure_as_each_does_alone(sample, l2):
    J = Problem(*sample(0), "abc", l2=l2).objective
    for count in (J.shape[0], 7):
        points = [J.at(theta) for theta in np.random.default_rng(0).normal(size=(count, *J.shape))]
        expected = [(point.loss, np.linalg.norm(point.gradient)) for point in points]
        fresh = [J.at(point.theta) for point in points]
        speedup.evaluate(fresh)
        assert_allclose([(vars(p)["loss"], vars(p)["gradient_norm"]) for p in fresh], expected)


def test_densities_match_scipy():
    eta, y = np.array([-2.0, 0.3, 1.5]), np.array([0.0, 1, 1])
    assert_allclose(Gaussian().log_density(eta, y), stats.norm.logpdf(y, eta))
    assert_allclose(Poisson().log_density(eta, 3 * y), stats.poisson.logpmf(3 * y, np.exp(eta)))
    phi = 1 / (1 + np.exp(-eta))
    assert_allclose(Bernoulli().log_density(eta, y), stats.bernoulli.logpmf(y, phi))
    assert_allclose(Bernoulli().loss(eta, y), -stats.bernoulli.logpmf(y, phi))
    second = Multinomial().log_density(eta, np.array([0.0, 1, 0]))
    assert second == pytest.approx(np.log(np.exp(0.3) / np.exp(eta).sum()))


@pytest.mark.parametrize("family", [Gaussian(), Bernoulli(), Poisson(), Multinomial()])
def test_mean_and_variance_are_derivatives_of_the_log_partition(family):
    eta = np.array([0.4, -1.0, 2.0]) if isinstance(family, Multinomial) else np.array([0.7])
    slope = approx_fprime(eta, family.log_partition, centered=True)
    assert_allclose(np.ravel(family.mean(eta)), np.ravel(slope), atol=1e-8)
    curvature = approx_fprime(eta, family.mean, centered=True)
    assert_allclose(np.ravel(family.variance(eta)), np.ravel(curvature), atol=1e-8)


def test_logistic_loss_keeps_its_digits_in_both_tails():
    loss = Bernoulli().loss(np.array([800.0, 50.0]), np.array([0.0, 1.0]))
    assert_allclose(loss, [800, np.exp(-50)], rtol=1e-14)


def test_the_penalty_spares_the_intercept():
    X, y, theta = np.c_[np.ones(3), [1.0, 2, 4]], np.array([1.0, 0, 2]), np.array([5.0, 3])
    plain, penalized = (Objective(Gaussian(), X, y, l2).at(theta) for l2 in (0, 2))
    assert penalized.loss - plain.loss == pytest.approx(9)
    assert_allclose(penalized.gradient - plain.gradient, [0, 6])
