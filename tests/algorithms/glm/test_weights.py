"""Rows that count more or less than others."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import linear_model

from algorithms import LinearRegression, LogisticRegression, PoissonRegression
from algorithms.glm.imbalance import oversampled, undersampled

RNG = np.random.default_rng(0)
X, W = RNG.normal(3, [1, 20], (150, 2)), RNG.uniform(0.2, 3, 150) * (RNG.random(150) > 0.1)
ETA = X @ [0.7, 0.02] - 3
MODELS = {
    "gaussian": (LinearRegression, sm.families.Gaussian(), RNG.normal(ETA)),
    "bernoulli": (LogisticRegression, sm.families.Binomial(), 1 * (RNG.random(150) < expit(ETA))),
    "poisson": (PoissonRegression, sm.families.Poisson(), RNG.poisson(np.exp(ETA))),
}
SOLVERS = [(name, s) for name in MODELS for s in ("gd", "sgd", "momentum", "newton")]


def weights_of(model):
    return np.r_[model.intercept_, np.ravel(model.coef_)]


@pytest.mark.parametrize(("name", "solver"), [*SOLVERS, ("gaussian", "exact")])
def test_every_solver_gives_the_weighted_fit_of_statsmodels(name, solver):
    estimator, family, y = MODELS[name]
    expected = sm.GLM(y, sm.add_constant(X), family, var_weights=W).fit().params
    model = estimator(solver, random_state=0).fit(X, y, sample_weight=W)
    assert_allclose(weights_of(model), expected, rtol=2e-2 if solver == "sgd" else 1e-6)
    assert not np.allclose(weights_of(estimator().fit(X, y)), expected, rtol=2e-2)


@pytest.mark.parametrize("name", MODELS)
def test_a_whole_weight_is_so_many_copies_also_under_a_penalty(name):
    (estimator, _, y), counts = MODELS[name], np.arange(150) % 4
    copied = estimator(l2=0.3).fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weights_of(estimator(l2=0.3).fit(X, y, counts)), weights_of(copied))


@pytest.mark.parametrize("chosen", ["balanced", {"a": 5, "c": 0.5}])
def test_class_weights_are_those_of_scikit_learn(chosen):
    y = np.array([*"abc"])[np.digitize(MODELS["gaussian"][2], [-2, 0])]
    peer = linear_model.LogisticRegression(
        C=np.inf, class_weight=chosen, solver="newton-cg", tol=1e-10
    )
    ours = LogisticRegression(class_weight=chosen).fit(X, y)
    assert_allclose(ours.predict_proba(X), peer.fit(X, y).predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("bad", [-W, 0 * W, W[:5], W * np.nan])
def test_bad_weights_are_refused(bad):
    with pytest.raises(ValueError, match="weight"):
        LinearRegression().fit(X, ETA, sample_weight=bad)


def test_resampling_evens_the_classes_and_keeps_every_rare_row():
    y = np.repeat([1, 0], [7, 40])
    for counts, size in ((undersampled(y, 0), 7), (oversampled(y, 0), 40)):
        assert list(np.bincount(y, counts)) == [size, size]
        assert counts[:7].min() >= 1
        assert counts[7:].max() == 1
