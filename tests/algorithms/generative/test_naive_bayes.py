from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import naive_bayes as peer
from sklearn.datasets import load_wine

from algorithms import GDA, BernoulliNB, MultinomialNB, NaiveBayes

FILES = Path(__file__).parents[2] / "files"


@pytest.mark.parametrize("alpha", [0.3, 1])
def test_a_mixed_table_is_the_product_of_scikit_learns_two_models(alpha):
    rng = np.random.default_rng(0)
    y, numbers, codes = (
        rng.integers(0, 3, 90),
        rng.normal(size=(90, 2)),
        rng.integers(0, 4, (90, 2)),
    )
    table = pd.DataFrame(
        {
            "a": numbers[:, 0],
            "b": codes[:, 0].astype(str),
            "c": numbers[:, 1],
            "d": pd.Categorical(codes[:, 1]),
        }
    )
    expected = (
        peer.GaussianNB(var_smoothing=0).fit(numbers, y).predict_joint_log_proba(numbers)
        + peer.CategoricalNB(alpha=alpha).fit(codes, y).predict_joint_log_proba(codes)
        - np.log(np.bincount(y) / 90)
    )
    assert_allclose(NaiveBayes(alpha).fit(table, y).predict_joint_log_proba(table), expected)


@pytest.mark.parametrize("ddof", [0, 1])
def test_on_numbers_it_is_diagonal_gda(ddof):
    X, y = load_wine(return_X_y=True)
    ours, gda = NaiveBayes(ddof=ddof).fit(X, y), GDA("diagonal", ddof).fit(X, y)
    assert_allclose(ours.predict_joint_log_proba(X), gda.predict_joint_log_proba(X))


@pytest.mark.parametrize(
    ("ours", "theirs"), [(BernoulliNB, peer.BernoulliNB), (MultinomialNB, peer.MultinomialNB)]
)
def test_word_models_match_scikit_learn_on_long_sparse_messages(ours, theirs):
    rng = np.random.default_rng(0)
    X, y = sparse.csr_array(rng.poisson(0.3, (60, 5000))), rng.integers(0, 3, 60)
    found, expected = (m(alpha=0.5).fit(X, y).predict_joint_log_proba(X) for m in (ours, theirs))
    assert found.max() < -800  # a plain product would be 0
    assert_allclose(found, expected)


@pytest.mark.parametrize("model", [BernoulliNB(0), MultinomialNB(0)])
def test_zero_over_zero_falls_back_on_the_prior(model):
    model.fit([[1, 0, 0], [1, 0, 0], [0, 1, 0]], ["a", "a", "b"])
    assert [finding.kind for finding in model.findings_] == ["zero_count"]
    assert_allclose(model.predict_proba([[0, 0, 1], [0, 1, 0]]), [[2 / 3, 1 / 3], [0, 1]])


def test_a_missing_or_unseen_value_drops_only_its_own_factor():
    t = pd.read_csv(FILES / "unseen-category.csv").assign(n=lambda t: np.arange(len(t)) % 3)
    days = pd.DataFrame({"sky": ["snow", None], "wind": ["low", "low"], "n": [np.nan, np.nan]})
    alone = NaiveBayes().fit(t[["wind"]], t.walk).predict_proba(days[["wind"]])
    assert_allclose(NaiveBayes().fit(t[["sky", "wind", "n"]], t.walk).predict_proba(days), alone)
    t.loc[0, "sky"] = None
    model = NaiveBayes().fit(t[["sky", "wind"]], t.walk)
    assert [(f.kind, f.fields["columns"]) for f in model.findings_] == [("missing_values", ["sky"])]


def test_a_feature_constant_within_a_class_is_named():
    t = pd.read_csv(FILES / "nb-zero-variance.csv")
    model = NaiveBayes().fit(t[["legs", "mass"]], t.kind)
    assert "“legs” does not vary within the class “bird”" in str(model.findings_[0])
    assert model.score(t[["legs", "mass"]], t.kind) >= 15 / 16


@pytest.mark.parametrize(
    ("smooth", "priors"), [(False, [9 / 17, 8 / 17]), (True, [10 / 19, 9 / 19])]
)
def test_the_prior_of_zhous_melons(smooth, priors):
    model = NaiveBayes(smooth_prior=smooth).fit(np.arange(17.0)[:, None], [0] * 9 + [1] * 8)
    assert_allclose(model.priors_, priors)
