"""Every estimator, used as people use scikit-learn's."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_diabetes, load_iris, make_blobs
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, MinMaxScaler, StandardScaler
from sklearn.svm import LinearSVC

import algorithms as ml

IRIS, DIABETES = load_iris(return_X_y=True), load_diabetes(return_X_y=True)
BASE = ml.LogisticRegression(l2=0.01)
GRIDS = [
    (ml.LinearRegression(), "l2", [100, 0]),
    (ml.PoissonRegression(), "l2", [10_000, 0]),
    (ml.LocallyWeightedRegression(), "tau", [0.3, 10]),
    (ml.LogisticRegression(), "l2", [100, 0.01]),
    (ml.GDA(), "covariance", ["diagonal", "shared"]),
    (ml.FisherLDA(), None, None),
    (ml.NaiveBayes(), "ddof", [1]),
    (ml.BernoulliNB(), "alpha", [1]),
    (ml.MultinomialNB(), "alpha", [1]),
    (ml.OneVsOne(BASE), "estimator__l2", [100, 0.01]),
    (ml.OneVsRest(BASE), "estimator__l2", [100, 0.01]),
    (ml.ECOC(BASE), "estimator__l2", [100, 0.01]),
]


def test_every_estimator_is_tried():
    assert {type(model).__name__ for model, *_ in GRIDS} == set(ml.__all__) - {"codes"}


@pytest.mark.parametrize(("model", "option", "values"), GRIDS, ids=lambda v: type(v).__name__)
def test_in_a_pipeline_a_grid_search_a_pickle_and_calibration(model, option, values):
    X, y = IRIS if is_classifier(model) else DIABETES
    first = {ml.BernoulliNB: [MinMaxScaler(), Binarizer(threshold=0.5)], ml.MultinomialNB: []}
    pipeline = make_pipeline(*first.get(type(model), [StandardScaler()]), model)
    grid = {f"{pipeline.steps[-1][0]}__{option}": values} if option else {}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, y)
    assert list(search.best_params_.values()) == (values or [])[-1:]
    assert search.best_score_ > (0.7 if is_classifier(model) else 0.4)
    assert_array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))
    if is_classifier(model):
        calibrated = CalibratedClassifierCV(clone(search.best_estimator_), cv=3).fit(X, y)
        assert_allclose(calibrated.predict_proba(X).sum(axis=1), 1)
        assert calibrated.score(X, y) > 0.7


@pytest.mark.parametrize("k", [2, 3, 5])
@pytest.mark.parametrize("base", [BASE, ml.GDA(), linear_model.RidgeClassifier()], ids=str)
def test_scores_equal_those_of_scikit_learns_wrappers(base, k):
    X, y = make_blobs(200, centers=k, cluster_std=4, random_state=k)
    for ours, theirs in ((ml.OneVsRest, OneVsRestClassifier), (ml.OneVsOne, OneVsOneClassifier)):
        mine, expected = ours(base).fit(X, y), theirs(base).fit(X, y)
        assert_allclose(mine.decision_function(X), expected.decision_function(X), atol=1e-9)
        assert hasattr(mine, "predict_proba") == hasattr(expected, "predict_proba")
        if hasattr(expected, "predict_proba"):
            assert_allclose(mine.predict_proba(X), expected.predict_proba(X), atol=1e-12)


def test_one_against_the_rest_has_an_area_under_its_curve():
    base = ml.LogisticRegression(l2=0.1)
    ours, theirs = (
        cross_val_score(wrapper(base), *IRIS, scoring="roc_auc_ovr")
        for wrapper in (ml.OneVsRest, OneVsRestClassifier)
    )
    assert_allclose(ours, theirs, equal_nan=False)


@pytest.mark.parametrize("decoding", ["hamming", "euclidean", "loss"])
@pytest.mark.parametrize("code", ["exhaustive", "sparse"])
def test_a_codes_highest_score_is_its_prediction_even_in_a_tie(code, decoding):
    X, y = make_blobs(300, centers=5, cluster_std=4, random_state=0)
    model = ml.ECOC(LinearSVC(), code, decoding, random_state=0).fit(X, y)
    assert_array_equal(np.argmax(model.decision_function(X), axis=1), model.predict(X))
