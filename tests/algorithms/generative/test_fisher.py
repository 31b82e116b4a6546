import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms import GDA, FisherLDA

X, Y = load_wine(return_X_y=True)


def test_the_directions_and_the_probabilities_are_those_of_scikit_learn():
    ours, peer = FisherLDA().fit(X, Y), LinearDiscriminantAnalysis(solver="eigen").fit(X, Y)
    theirs = (X - X.mean(axis=0)) @ peer.scalings_[:, :2]
    assert_allclose(np.abs(ours.transform(X)), np.abs(theirs), atol=1e-8)
    assert_allclose(ours.ratios_ / ours.ratios_.sum(), peer.explained_variance_ratio_)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-10)


def test_the_ratio_is_that_of_an_analysis_of_variance_and_no_direction_beats_the_first():
    model, tries = FisherLDA().fit(X, Y), np.random.default_rng(0).normal(size=(200, 13))
    z = X @ tries[0]
    means = np.array([z[k == Y].mean() for k in range(3)])[Y]
    assert model.ratio(tries[0]) == pytest.approx(means.var() / (z - means).var())
    assert model.ratio(model.directions_[:, 0] * (1 + tries / 100)).max() < model.ratios_[0]


def test_for_two_classes_it_is_normal_to_the_boundary_of_gda():
    factors = GDA().fit(X, Y == 1).coef_[0] / FisherLDA().fit(X, Y == 1).directions_[:, 0]
    assert factors[0] > 0
    assert_allclose(factors, factors[0], rtol=1e-7)


def test_a_singular_scatter_is_a_finding_and_changes_no_answer():
    doubled = np.c_[X, 2 * X[:, 0]]
    model = FisherLDA().fit(doubled, Y)
    assert [finding.kind for finding in model.findings_] == ["singular_covariance"]
    assert list(model.predict(doubled)) == list(LinearDiscriminantAnalysis().fit(X, Y).predict(X))
