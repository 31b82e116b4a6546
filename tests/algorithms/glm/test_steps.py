"""Each rule's steps, against the same steps written out in bare NumPy or worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from algorithms import LinearRegression, LogisticRegression, PoissonRegression
from algorithms.glm.tangents import follow_tangents

BARE = {"fit_intercept": False, "standardize": False}


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    return rng.normal(size=(30, 2)), rng.normal(size=30)


def test_momentum_is_the_heavy_ball_from_the_given_start(rows):
    X, y = rows
    theta = before = np.array([2.0, -1])
    for _ in range(9):
        theta, before = theta - 0.1 * X.T @ (X @ theta - y) / 30 + 0.7 * (theta - before), theta
    options = {"learning_rate": 0.1, "momentum": 0.7, "max_steps": 9, "start": [2, -1]}
    assert_allclose(LinearRegression("momentum", **BARE, **options).fit(X, y).coef_, theta)


def test_a_stochastic_rate_falls_as_one_over_the_step(rows):
    X, y = rows
    theta = np.zeros(2)
    for rate in (0.6, 0.4, 0.3, 0.24):
        theta -= rate * X.T @ (X @ theta - y) / 30
    options = {"learning_rate": 0.6, "decay": 0.5, "batch_size": 30, "max_steps": 4}
    assert_allclose(LinearRegression("sgd", **BARE, **options).fit(X, y).coef_, theta)


@pytest.mark.parametrize(("model", "rate"), [(LinearRegression, 0.4), (LogisticRegression, 1.6)])
def test_the_automatic_rate_is_one_over_the_largest_curvature(model, rate):
    # The mean of x^2 is 2.5, and the logistic curve's slope is at most a quarter.
    fit = model("gd", **BARE).fit([[1.0], [-1], [2], [-2]], [0, 1, 1, 0])
    assert fit.trace_.rate[-1] == pytest.approx(rate)


def test_damping_halves_the_step_until_the_loss_falls():
    # J = e^t - 21 t has J(0) = 1 and a full step of 20. J(10) and J(5) are higher; J(2.5) is not.
    fit = PoissonRegression("newton", max_steps=1, start=[0], **BARE).fit([[1.0], [1]], [20, 22])
    assert_allclose(fit.coef_, [2.5])


def test_tangents_give_herons_fractions_for_the_root_of_two():
    walk = follow_tangents(lambda x: x**2 - 2, lambda x: 2 * x, start=1)
    assert_allclose(walk.x[:4], [1, 3 / 2, 17 / 12, 577 / 408])
    assert (walk.stop, walk.x[-1]) == ("converged", pytest.approx(2**0.5))
