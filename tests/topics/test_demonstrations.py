"""Each classroom demonstration's claim holds for the numbers that its page computes."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from chalkfit.drawing.tex import SLOT
from devtools.scenes import facts_of as facts
from devtools.scenes import scene_of


def numbers(formula):
    return np.array([float(text.replace("−", "-")) for text in SLOT.findall(formula)])


def test_least_squares_has_a_closed_form_until_a_column_repeats():
    equations, _, by_hand = scene_of("linear?solver=exact").formulas[-1]
    gram, right, theta = np.split(numbers(equations), [4, 6])
    assert_allclose(np.linalg.solve(gram.reshape(2, 2), right), theta, rtol=1e-3)
    assert_allclose(numbers(by_hand)[[-1, 2]], theta)
    twice = facts("linear?solver=exact&features=0_1_3")
    assert (twice["rank"], twice["terms"]) == (3, 4)


@pytest.mark.parametrize("sigma", [1, 12, 50])
def test_the_gaussian_likelihood_peaks_at_least_squares(sigma):
    scene = scene_of(f"linear?view=likelihood&sigma={sigma}")
    assert scene.facts["likeliest_slope"] == pytest.approx(scene.facts["least_squares_slope"])
    constant, factor, loss, log_likelihood = numbers(scene.formulas[7][0])
    assert constant - factor * loss == pytest.approx(log_likelihood, rel=2e-4)


def test_descent_diverges_past_two_over_l():
    found = [facts(f"linear?view=sweep&step={step}") for step in (24, 25, 26)]
    assert_allclose([at["rate"] / at["limit"] for at in found], [0.99, 1, 1.01])
    assert_allclose([at["share_left"] for at in found], [0.98**400, 1, 1.02**400], rtol=0.01)


def test_scaling_matters():
    raw, hundreds, standard = (
        facts(f"linear?rate=auto&{choice}")["steps_to_one_percent"]
        for choice in ("features=2", "features=0", "features=2&standardize=1")
    )
    assert (raw, standard) == (np.inf, 1)
    assert 20 < hundreds < 200


def test_batch_settles_and_stochastic_jitters_with_the_rate():
    race = "optimizers?data=houses&standardize=1&runners=gd_sgd&steps=5000&"
    fast, slow, decayed = (
        facts(race + o) for o in ("rate=0.1&decay=0", "rate=0.01&decay=0", "rate=0.1")
    )
    assert fast["gd_steps"] < 200
    assert fast["sgd_late_excess"] > 10 * slow["sgd_late_excess"]
    assert fast["sgd_late_excess"] > 10 * decayed["sgd_late_excess"]


def test_a_stopping_rule_can_lie():
    tiny = scene_of("optimizers?view=stopping&rate=0.001")
    assert tiny.facts["weights"]["step"] == 1
    assert tiny.facts["weights"]["left"] > 0.99
    assert [notice.finding.kind for notice in tiny.notices] == ["early_stop"]
    assert facts("optimizers?view=stopping")["weights_left"] < 0.05


def test_thresholding_a_regression_is_fragile():
    found = facts("logistic?data=far&solver=newton&versus=1")
    assert found["least_squares_errors"] >= found["logistic_errors"] + 5


def test_the_threshold_trades_one_error_for_the_other():
    low, mid, high = (
        facts(f"logistic?data=blobs&view=threshold&threshold={t}") for t in (0.2, 0.5, 0.8)
    )
    assert low["false_positives"] > mid["false_positives"] > high["false_positives"]
    assert low["false_negatives"] < mid["false_negatives"] < high["false_negatives"]


def test_separable_data_has_no_maximum_until_a_penalty_gives_it_one():
    norms = [facts(f"logistic?data=separable&steps={n}")["weight_norm"] for n in (100, 1000, 10000)]
    assert (np.diff(norms) > 1).all()
    assert facts("logistic?data=separable&l2=0.01")["stop"] == "converged"


def test_newton_doubles_the_digits_and_needs_damping_from_afar():
    errors = 0.1 ** np.array(scene_of("optimizers?view=quadratic&data=blobs").facts["digits"])
    assert all(after < 2 * before**2 for before, after in pairwise(errors[1:]) if before > 1e-7)
    race = facts("optimizers?data=blobs&runners=gd_newton")
    assert race["gd_steps"] > 10 * race["newton_steps"]
    far = "optimizers?view=quadratic&data=blobs&start=3_3"
    assert (facts(far + "&damped=0")["stop"], facts(far)["stop"]) == ("diverged", "converged")


@pytest.mark.parametrize(
    ("address", "kinds"),
    [
        ("curve=root", []),
        ("curve=coin", []),
        ("curve=overshoot", ["diverged"]),
        ("curve=cycle", ["cycle"]),
        ("curve=root&guess=0", ["flat"]),
        ("curve=root&guess=-1", ["minimum"]),
        ("curve=cycle&guess=-2.3", []),
    ],
)
def test_tangents_converge_overshoot_or_cycle(address, kinds):
    assert [
        n.finding.kind for n in scene_of(f"optimizers?view=tangents&{address}").notices
    ] == kinds


@pytest.mark.parametrize(
    ("family", "mean"),
    [("gaussian", 1), ("bernoulli", 0.731), ("poisson", 2.718), ("multinomial", 0.4223)],
)
def test_the_slope_of_the_log_partition_is_the_mean(family, mean):
    found = facts(f"glm?family={family}")
    assert_allclose([found["mean"], found["slope"]], mean, rtol=1e-3)


def test_the_winners_training_error_flatters_it():
    assert len(scene_of("erm").timeline.labels) == 216 + 1
    few, many = (facts(f"erm?view=resamples&step={step}") for step in (5, 35))
    assert (few["rows"], many["rows"]) == (10, 1000)
    assert few["true_error"] > few["training_error"] + 0.12
    assert many["true_error"] == pytest.approx(many["training_error"], abs=0.01)
    assert many["true_error"] == pytest.approx(0.1727, abs=0.01)  # Phi(-0.943), the Bayes error


def test_poisson_classes_give_a_logistic_posterior():
    found = facts("glm?view=posterior")
    assert_allclose(
        [found["slope"], found["intercept"], found["gap"]], [np.log(3), -4, 0], atol=1e-14
    )
