"""Held-out rows do not affect a fit, and small data is cross-validated."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import make_pipeline

import chalkfit
from chalkfit.data.uploads.upload import Upload
from devtools.scenes import address_at, result_of


def houses(m):
    rng = np.random.default_rng(5)
    frame = pd.DataFrame({"area": rng.uniform(30, 90, m), "age": rng.exponential(20, m)})
    frame["rent"] = 5 * frame.area - frame.age + rng.normal(0, 40, m)
    frame.loc[1::4, "age"] = np.nan
    return frame


def fit_of(link, frame):
    upload = Upload.read("t.csv", frame.to_csv(index=False).encode(), {})
    return result_of(link, upload).fit_at(address_at(link))


def peer(training):
    model = make_pipeline(SimpleImputer(), LinearRegression())
    return model.fit(training[["area", "age"]], training.rent)


def test_gaps_are_filled_with_the_training_rows_mean():
    fit = fit_of("linear?solver=exact&missing=fill&test=0.3", frame := houses(40))
    line = peer(frame[~fit.test])[-1]
    assert_allclose([row[1] for row in fit.weights().rows], [line.intercept_, *line.coef_])


@pytest.mark.parametrize("more", ["", "&test=0.3"])
def test_the_test_error_is_that_of_a_model_that_never_saw_those_rows(more):
    score = fit_of(f"linear?solver=exact&missing=fill{more}", frame := houses(120)).score
    is_test = np.isclose(frame.rent.to_numpy()[:, None], score.truth, rtol=1e-12).any(axis=1)
    expected = peer(frame[~is_test]).predict(frame[is_test][["area", "age"]])
    assert 20 < is_test.sum() < 40
    assert_allclose(score.predicted, expected)
    assert_allclose(score.table.rows[0][3], root_mean_squared_error(score.truth, expected))


@pytest.mark.parametrize(
    "link", ["linear?solver=exact", "logistic?solver=newton", "gda", "naive-bayes", "multiclass"]
)
@pytest.mark.parametrize("m", [40, 120])
def test_no_model_predicts_pure_noise_that_it_can_memorize(link, m):
    rng = np.random.default_rng(m)
    frame = pd.DataFrame(rng.normal(size=(m, m // 3))).add_prefix("x")
    labels = rng.permutation(list("abc" if link == "multiclass" else "ab") * m)[:m]
    frame["y"] = rng.normal(size=m) if link.startswith("linear") else labels
    _, training, _, test, constant = fit_of(link, frame).score.table.rows[0]
    if link.startswith("linear"):
        assert test > constant > training
    else:
        assert test < training - 0.15


def test_seventeen_melons_are_all_tested():
    fit = result_of("gda?data=watermelons&features=6_7").fit_at(address_at("gda"))
    assert len(fit.score.truth) == 17
    assert "cross-validation in 5 folds" in fit.score.table.note
    own = LinearDiscriminantAnalysis().fit(fit.data.X, fit.data.y).score(fit.data.X, fit.data.y)
    assert fit.score.table.rows[0][1] == pytest.approx(own)
    assert fit.score.table.rows[-1][3] < 0.9


@pytest.mark.parametrize("first", [0, 1, 30, 1995, 1e6, -2e4])
def test_powers_keep_their_digits_wherever_the_feature_lies(first):
    x = first + np.arange(25.0)
    y = 200 + (np.arange(25) - 10) ** 2 + np.random.default_rng(2).normal(0, 25, 25)
    for degree in (3, 6, 12):
        misses = [
            np.polynomial.Polynomial.fit(np.delete(x, i), np.delete(y, i), degree)(x[i]) - y[i]
            for i in range(25)
        ]
        link = f"validation?view=folds&folds=loo&degree={degree}"
        shown = chalkfit.view(link, pd.DataFrame({"when": x, "y": y}), "y", ["when"])
        assert_allclose(shown.facts["validation_error"], np.mean(np.square(misses)), rtol=1e-5)


def test_a_held_out_row_does_not_move_the_center_of_a_penalized_fit():
    link = "validation?view=folds&folds=holdout&degree=3&l2=0.1&step=0"
    frame = pd.DataFrame({"when": 2000 + np.arange(40) / 2, "y": np.sin(np.arange(40) / 5)})
    before = fit_of(link, frame)
    frame.loc[before.test.argmax(), "when"] = 2035
    assert fit_of(link, frame).weights().rows == before.weights().rows
