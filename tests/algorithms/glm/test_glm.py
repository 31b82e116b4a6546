import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from algorithms import LinearRegression, LogisticRegression, PoissonRegression
from algorithms.glm.families import Bernoulli, Gaussian, Poisson

PEERS = {
    Gaussian: (LinearRegression, sm.families.Gaussian),
    Bernoulli: (LogisticRegression, sm.families.Binomial),
    Poisson: (PoissonRegression, sm.families.Poisson),
}


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
def test_weights_match_statsmodels(sample, intercept, standardize):
    family, X, y = sample(1)
    design = sm.add_constant(X) if intercept else X
    options = {"fit_intercept": intercept, "standardize": standardize}
    if y.ndim == 2:
        model = LogisticRegression(**options).fit(X, y.argmax(axis=1))
        expected = sm.MNLogit(y, design).fit(disp=0).params.T
        assert_allclose((model.coef_ - model.coef_[0])[1:], expected[:, intercept:], rtol=1e-5)
        assert_allclose(model.coef_.sum(axis=0), 0, atol=1e-10)
    else:
        ours, theirs = PEERS[type(family)]
        model = ours(**options).fit(X, y)
        found = np.r_[np.ravel(model.intercept_)[:intercept], np.ravel(model.coef_)]
        assert_allclose(found, sm.GLM(y, design, theirs()).fit().params, rtol=1e-5)
    assert model.findings_ == []


@pytest.mark.parametrize("solver", ["exact", "gd", "newton"])
def test_the_penalty_is_ridge_on_standardized_columns(solver):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 3)) * [1, 100, 0.01] + 7, rng.normal(size=60) + 4
    ridge = linear_model.Ridge(alpha=60 * 0.5).fit((X - X.mean(0)) / X.std(0), y)
    model = LinearRegression(solver, l2=0.5).fit(X, y)
    assert_allclose(model.coef_ * X.std(0), ridge.coef_, rtol=1e-5)


def test_the_later_label_is_positive():
    model = LogisticRegression().fit([[0.0], [1], [2], [3]], ["yes", "no", "yes", "no"])
    assert list(model.classes_) == ["no", "yes"]
    assert model.coef_[0, 0] < 0


def test_a_pipeline_fits_a_parabola():
    x = np.linspace(-1, 2, 9)[:, None]
    model = make_pipeline(PolynomialFeatures(2, include_bias=False), LinearRegression())
    assert model.fit(x, 1 + x[:, 0] ** 2).predict([[10]]) == pytest.approx([101])


def test_a_negative_count_is_refused_with_its_rows():
    with pytest.raises(ValueError, match="rows 2, 4"):
        PoissonRegression().fit([[0.0], [1], [2], [3]], [1, -1, 2, -3])
