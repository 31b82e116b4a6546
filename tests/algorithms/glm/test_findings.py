import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris

from algorithms import LinearRegression, LogisticRegression
from algorithms.glm.families import Bernoulli
from algorithms.glm.problem import Problem
from algorithms.glm.rules.newton import Newton
from algorithms.glm.solvers import Solver

FILES = Path(__file__).parents[2] / "files"


def only(model):
    [finding] = model.findings_
    return finding


@pytest.fixture
def noisy():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(200, 2)), columns=["a", "b"])
    return X, 1 * (X.a + rng.normal(size=200) > 0)


@pytest.mark.parametrize("rate", [0.01, 1e300])
def test_divergence_leaves_finite_numbers(rate):
    t = pd.read_csv(FILES / "gd-unscaled.csv")
    model = LinearRegression("gd", standardize=False, learning_rate=rate)
    assert only(model.fit(t[["area", "rooms"]], t.price)).kind == "diverged"
    assert np.isfinite(np.r_[model.trace_.loss, model.coef_]).all()


def test_a_slowly_rising_loss_is_divergence_too(noisy):
    X, y = noisy
    model = LinearRegression("gd", learning_rate=2.01, max_steps=200).fit(X[["a"]], y)
    assert model.trace_.stop == "diverged"


@pytest.mark.parametrize(("rate", "cause"), [(1e-3, "slow"), (40, "bouncing")])
def test_the_step_limit_says_why(noisy, rate, cause):
    finding = only(LogisticRegression("gd", learning_rate=rate, max_steps=300).fit(*noisy))
    assert (finding.kind, finding.fields["cause"]) == ("step_limit", cause)


def test_plain_newton_explodes_where_damped_newton_does_not(noisy):
    X, y = noisy
    problem, start = Problem(Bernoulli(), X.to_numpy(), y.to_numpy(), "ab"), np.array([0.0, 5, 5])
    assert problem.fit(Solver(Newton(damped=False)), start).trace.stop == "diverged"
    assert problem.fit(Solver(Newton()), start).trace.stop == "converged"


@pytest.mark.parametrize("solver", ["newton", "gd", "sgd"])
@pytest.mark.parametrize("standardize", [True, False])
def test_both_kinds_of_separation_name_their_column(noisy, solver, standardize):
    X, y = noisy
    model = LogisticRegression(solver, standardize=standardize, max_steps=200, random_state=0)
    finding = only(model.fit(X.assign(leak=y * 1000 + X.b), y))
    assert finding.fields == {"columns": ["leak"], "complete": True}
    finding = only(model.fit(X.assign(rare=1.0 * (y * (X.b > 1))), y))
    assert finding.fields == {"columns": ["rare"], "complete": False}
    assert model.trace_.stop == "separation"


def test_separation_does_not_cut_descent_short_and_a_penalty_ends_it(noisy):
    X, _ = noisy
    assert LogisticRegression("gd", max_steps=500).fit(X, X.a > X.b).trace_.n_steps == 500
    assert LogisticRegression(l2=0.01).fit(X, X.a > X.b).findings_ == []


def test_one_separable_class_of_three_is_quasi_complete():
    finding = only(LogisticRegression().fit(*load_iris(return_X_y=True, as_frame=True)))
    assert (finding.kind, finding.fields["complete"]) == ("separation", False)


def test_one_overlapping_pair_is_not_separation():
    x = np.r_[np.linspace(-5, -1, 50), 0.01, -0.01, np.linspace(1, 5, 50)]
    assert LogisticRegression().fit(x[:, None], np.arange(102) > 50).findings_ == []


@pytest.mark.parametrize("solver", ["exact", "gd", "newton"])
def test_collinear_columns_are_named_and_all_solvers_agree(solver):
    t = pd.read_csv(FILES / "dummy-trap.csv")
    X = t.drop(columns="sales")
    model = LinearRegression(solver).fit(X, t.sales)
    assert only(model).fields == {"columns": ["north", "south", "west"], "rank": 4, "size": 5}
    assert_allclose(model.coef_, LinearRegression().fit(X, t.sales).coef_, rtol=1e-5)
    assert "“north”" in str(pickle.loads(pickle.dumps(model)).findings_[0])


def test_a_change_of_units_and_a_constant_are_collinear(noisy):
    X, y = noisy
    assert only(LinearRegression().fit(X.assign(k=X.a + 273.15), y)).fields["columns"] == ["a", "k"]
    assert "No variation in “c”" in str(only(LogisticRegression().fit(X.assign(c=0.1), y)))


@pytest.mark.parametrize(
    "model", [LinearRegression(), LinearRegression("gd"), LogisticRegression()]
)
def test_badly_scaled_columns_raise_no_alarm(noisy, model):
    X, y = noisy
    assert model.fit(X * [1e-9, 1e9] + [0, 1e15], y).findings_ == []


def test_a_flat_valley_does_not_pass_for_the_optimum(noisy):
    X, _ = noisy
    model = LinearRegression("gd", standardize=False).fit(X * [1e10, 1], X.a + X.b)
    assert only(model).kind == "stopped_short"


@pytest.mark.parametrize("offset", [0, 20_240_000, 1_700_000_000])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("cut", [3, 5, 9, 14])
def test_separation_is_found_whatever_the_units(offset, standardize, cut):
    i = np.arange(20)
    model = LogisticRegression(standardize=standardize).fit(offset + i[:, None], i > cut)
    assert model.trace_.stop == "separation"
