"""Adam against Algorithm 1 of Kingma and Ba, "Adam: A Method for Stochastic Optimization"."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from algorithms import LinearRegression, LogisticRegression

RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 2)) * [1, 20]
Y = X @ [2, 0.1] + 1 + RNG.normal(size=30)
DESIGN = np.c_[np.ones(30), X]
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def path(rate, **options):
    model = LinearRegression(
        "adam", standardize=False, learning_rate=rate, max_steps=60, solver_options=options
    )
    return model.fit(X, Y).trace_.theta[1:]


def gradient(theta):
    return DESIGN.T @ (DESIGN @ theta - Y) / 30


@pytest.mark.parametrize("options", [{}, {"beta1": 0.5, "beta2": 0.9, "epsilon": 0.1}])
def test_it_follows_the_published_rule(options):
    beta1, beta2, epsilon = ({"beta1": 0.9, "beta2": 0.999, "epsilon": 1e-8} | options).values()
    theta, gradients, expected = np.zeros(3), [], []
    for t in range(1, 61):  # the averages as sums over all gradients, as in the paper's equation 1
        gradients.append(gradient(theta))
        ages = np.arange(t)[::-1]
        m = (1 - beta1) * beta1**ages @ gradients / (1 - beta1**t)
        v = (1 - beta2) * beta2**ages @ np.square(gradients) / (1 - beta2**t)
        expected.append(theta := theta - 0.05 * m / (np.sqrt(v) + epsilon))
    assert_allclose(path(0.05, **options), expected, rtol=1e-9)


def test_it_agrees_with_scikit_learn():
    theta, expected = np.zeros(3), []
    optimizer = AdamOptimizer([theta], 0.05, epsilon=1e-30)  # its epsilon is added elsewhere
    for _ in range(60):
        optimizer.update_params([theta], [gradient(theta)])
        expected.append(theta.copy())
    assert_allclose(path(0.05, epsilon=1e-30), expected, rtol=1e-9)


@pytest.mark.parametrize(("options", "named"), [({"beta1": 1}, "beta1"), ({"beta": 0.5}, "beta2")])
def test_a_bad_or_unknown_option_is_named(options, named):
    with pytest.raises(ValueError, match=named):
        LogisticRegression("adam", solver_options=options).fit(X, Y > 1)
