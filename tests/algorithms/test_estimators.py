import warnings

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

import algorithms as ml


@parametrize_with_checks(
    [
        ml.LinearRegression(),
        ml.LinearRegression("gd", max_steps=500),
        ml.LinearRegression("sgd", max_steps=500),
        ml.LogisticRegression(),
        ml.LogisticRegression("momentum", max_steps=200),
        ml.PoissonRegression(),
        ml.LogisticRegression(l2=0.1, class_weight="balanced"),
        ml.LocallyWeightedRegression(tau=3),
        ml.FisherLDA(),
        ml.NaiveBayes(smooth_prior=True),
        ml.GDA(),
        ml.GDA("per_class"),
        ml.GDA("diagonal", ddof=1),
        ml.NaiveBayes(),
        ml.BernoulliNB(),
        ml.MultinomialNB(),
        ml.OneVsOne(ml.GDA()),
        ml.OneVsRest(ml.GDA()),
        ml.ECOC(ml.LogisticRegression()),
    ]
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("options", [{"learning_rate": 50}, {"max_steps": 3}])
def test_a_run_that_diverged_or_ran_out_of_steps_warns(options):
    X = np.random.default_rng(0).normal(size=(30, 2)) * [1, 5]
    with pytest.warns(ConvergenceWarning):
        ml.LinearRegression("gd", **options).fit(X, X @ [1, 2])
    with warnings.catch_warnings(action="error"):
        ml.LinearRegression("newton").fit(X, X @ [1, 2])
