"""Validation agrees with scikit-learn on the same folds, and nothing leaks into a fold."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.compose import make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

import chalkfit
from chalkfit.data import DataError
from chalkfit.data.preparing.folds import folds_of
from chalkfit.data.uploads.upload import Upload
from chalkfit.topics.validation.controls import remedies_for
from devtools.scenes import facts_of, result_of, settings_at


def uploaded(frame):
    return Upload.read("t.csv", frame.to_csv(index=False).encode(), {})


def error_of(model, X, y, splits):
    return np.mean((cross_val_predict(model, X, y, cv=splits) - y) ** 2)


@pytest.mark.parametrize("way", ["5", "loo"])
def test_the_sweep_gives_the_errors_of_true_refits(way):
    curves = result_of(f"validation?folds={way}").fitted
    splits = LeaveOneOut() if way == "loo" else PredefinedSplit(curves.folds)
    for degree in (1, 3, 6):
        steps = StandardScaler(), PolynomialFeatures(degree), linear_model.LinearRegression()
        expected = error_of(make_pipeline(*steps), curves.data.X, curves.data.y, splits)
        assert curves.validation[degree - 1] == pytest.approx(expected)


def test_a_row_that_alone_decides_a_weight_is_left_out_by_a_refit():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=12), "z": np.eye(12)[3], "y": rng.normal(size=12)})
    found = result_of(
        "validation?view=folds&folds=loo&degree=1&features=0_1", uploaded(frame)
    ).fitted
    expected = error_of(linear_model.LinearRegression(), frame[["x", "z"]], frame.y, LeaveOneOut())
    assert found.errors.validation == pytest.approx(expected)


def test_scaling_filling_and_levels_are_learned_inside_each_fold():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"x": rng.exponential(9, 40), "kind": [*"abb" * 13, "c"]})
    frame["y"] = frame.x + 5 * (frame.kind == "b") + rng.normal(size=40)
    frame.loc[::5, "x"] = np.nan
    link = "validation?view=folds&folds=4&l2=0.5&missing=fill"
    found = result_of(link, uploaded(frame)).fitted
    levels = OneHotEncoder(drop="first", handle_unknown="ignore", sparse_output=False)
    prepared = make_column_transformer((SimpleImputer(), ["x"]), (levels, ["kind"]))
    model = make_pipeline(prepared, StandardScaler(), linear_model.Ridge(0.5 * 30))
    with pytest.warns(UserWarning, match="unknown categories"):
        expected = error_of(model, frame, frame.y, PredefinedSplit(found.folds))
    assert found.errors.validation == pytest.approx(expected)


@pytest.mark.parametrize("way", ["2", "7", "10"])
def test_each_class_is_dealt_evenly(way):
    data = result_of("gda?data=penguins").data
    counts = pd.crosstab(folds_of(data, way, 3), data.y)
    assert len(counts) == int(way)
    assert (counts.max() - counts.min()).max() == np.ptp(counts.sum(axis=1)).clip(1) == 1


def test_the_three_models_are_compared_on_the_same_folds():
    link = "validation?view=compare&degree=1&data=blobs&noise=2&size=300"
    found, facts = result_of(link).fitted, facts_of(link)
    peers = {
        "logistic": linear_model.LogisticRegression(C=np.inf, tol=1e-9),
        "gda": LinearDiscriminantAnalysis(solver="lsqr"),
        "bayes": GaussianNB(),
    }
    for name, peer in peers.items():
        expected = error_of(peer, found.data.X, found.data.y, PredefinedSplit(found.folds))
        assert facts[f"error_{name}"] == pytest.approx(expected)


def test_bias_falls_and_variance_rises_with_the_degree():
    stiff, suited, free = (facts_of(f"validation?view=variance&step={i}") for i in (0, 5, 11))
    assert stiff["bias_and_noise"] > 2 * suited["bias_and_noise"]
    assert free["variance"] > 2 * suited["variance"]


def test_the_winner_is_chosen_and_trained_without_its_test_rows():
    frame = pd.DataFrame({"x": np.linspace(0, 3, 40)})
    frame["y"] = np.sin(2 * frame.x) + np.random.default_rng(0).normal(0, 0.3, 40)
    first = result_of("validation?view=winner", uploaded(frame)).fitted
    frame.loc[first.quarters == 0, "y"] += 100
    second = result_of("validation?view=winner", uploaded(frame)).fitted
    assert_allclose(second.validation[0], first.validation[0])
    assert second.tested[0] > 1000 * first.tested[0]


def test_a_long_validation_is_refused_and_its_remedy_is_not():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 2)), columns=[*"ab"])
    frame["label"] = np.where(frame.a * np.arange(30_000) % 1 > 0.5, "u", "v")
    link = "validation?view=folds&folds=loo"
    with pytest.raises(DataError, match="longer than the limit of 30 seconds"):
        chalkfit.view(link, frame)
    folds = remedies_for(settings_at(link), "too_long")[0].changes["folds"]
    assert chalkfit.view(link.replace("loo", folds), frame).rows == 30_000


def test_no_remedy_for_a_rare_class_touches_the_test_rows():
    sweep = result_of("logistic?view=imbalance").fitted
    test, (X, y) = sweep.at(0).test, (sweep.data.X, sweep.data.y)
    for fit in sweep.fits:
        peer = linear_model.LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10)
        peer.fit(X[~test], y[~test], fit.spec.row_weights)
        assert_allclose(fit.predict(sweep.data).probabilities, peer.predict_proba(X), atol=1e-6)
        assert (fit.test == test).all()


def test_as_a_class_gets_rare_accuracy_stays_and_recall_falls():
    even, rare = (facts_of(f"logistic?view=imbalance&rare={share}") for share in (0.5, 0.05))
    assert rare["accuracy_plain"] > even["accuracy_plain"]
    assert rare["recall_plain"] < even["recall_plain"] / 2 < rare["recall_weighting"]
