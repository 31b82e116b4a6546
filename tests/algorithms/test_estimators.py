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
