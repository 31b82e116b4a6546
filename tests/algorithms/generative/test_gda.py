from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms import GDA

X, y = load_wine(return_X_y=True)


def test_shared_covariance_matches_scikit_learn():
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    model = GDA().fit(X, y)
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-9)
    assert_allclose(
        softmax(X @ model.coef_.T + model.intercept_, 1), peer.predict_proba(X), atol=1e-9
    )


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("form", ["shared", "per_class", "diagonal"])
def test_the_joint_density_matches_scipy(form, ddof):
    groups = [X[y == k, :4] for k in range(3)]
    own = [np.cov(group.T, ddof=ddof) for group in groups]
    pooled = sum(s * (len(g) - ddof) for s, g in zip(own, groups, strict=True)) / (178 - 3 * ddof)
    sigmas = {"shared": [pooled] * 3, "per_class": own, "diagonal": own * np.eye(4)}[form]
    expected = [
        multivariate_normal(group.mean(0), sigma).logpdf(X[:, :4]) + np.log(len(group) / 178)
        for group, sigma in zip(groups, sigmas, strict=True)
    ]
    assert_allclose(GDA(form, ddof).fit(X[:, :4], y).predict_joint_log_proba(X[:, :4]).T, expected)


def test_units_change_nothing():
    scaled = X * 10.0 ** np.arange(-12, 14, 2)
    model = GDA("per_class").fit(scaled, y)
    assert model.findings_ == []
    assert_allclose(
        model.predict_proba(scaled), GDA("per_class").fit(X, y).predict_proba(X), atol=1e-9
    )


def test_a_copied_column_is_named_and_changes_nothing():
    copied = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "twice": 2 * X[:, 0]})
    model = GDA().fit(copied, y)
    assert [(f.kind, f.fields["columns"]) for f in model.findings_] == [
        ("singular_covariance", ["a", "twice"])
    ]
    plain = GDA().fit(X[:, :2], y).predict_proba(X[:, :2])
    assert_allclose(model.predict_proba(copied), plain, atol=1e-9)


@pytest.mark.parametrize("ddof", [0, 1])
def test_a_class_of_one_row_is_named(ddof):
    t = pd.read_csv(Path(__file__).parents[2] / "files/one-member-class.csv")
    model = GDA("per_class", ddof).fit(t[["x1", "x2"]], t.label)
    assert "“fox” has one row" in str(model.findings_[0])
    assert_allclose(model.predict_proba(t[["x1", "x2"]]).sum(axis=1), 1)
