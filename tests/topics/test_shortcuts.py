"""Each shortcut gives what the plain run gives."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from algorithms.glm import stacked
from algorithms.glm.families import Bernoulli, Gaussian
from algorithms.glm.problem import Problem
from chalkfit.data.cache import SHARED_CACHE
from chalkfit.drafts import DraftRequest, draft
from chalkfit.models.glm.jumps import fit_by_jumps
from chalkfit.models.glm.stacked_runs import fit_together
from devtools.scenes import address_at, result_of, settings_at


def both_runs(link):
    fitted = result_of(link).fitted
    run = fitted.run
    return fit_by_jumps(fitted.spec.problem, run.solver, run.start), run.fit


@pytest.mark.parametrize(
    "query",
    ["", "rate=0.001", "rate=0.6", "l2=0.5&start=300_-80", "noise=0", "degree=3", "intercept=0",
     "features=0_1&standardize=1&rate=0.01", "steps=20", "test=0.2"],
)  # fmt: skip
def test_jumps_are_exact_for_least_squares(query):
    quick, plain = (fit.trace for fit in both_runs(f"linear?{query}"))
    assert (quick.stop, quick.n_steps) == (plain.stop, plain.n_steps)
    for name in ("theta", "previous", "rate"):
        assert_allclose(getattr(quick, name), getattr(plain, name), rtol=1e-9, atol=1e-10)
    for name in ("loss", "gradient_norm"):  # their last values are near the rounding error
        assert_allclose(getattr(quick, name), getattr(plain, name), rtol=1e-5)
    assert_allclose(quick.gradient, plain.gradient, rtol=1e-5, atol=1e-10)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "link",
    ["logistic?", "logistic?rate=0.01", "logistic?data=blobs", "logistic?data=blobs&noise=0.2",
     "logistic?data=circles&degree=2", "logistic?data=blobs&start=-6_9&l2=0.01", "glm?view=fit",
     "glm?view=fit&rate=0.0001"],
)  # fmt: skip
def test_jumps_follow_any_other_path_to_within_a_pixel(link, seed):
    quick, plain = (fit.trace for fit in both_runs(f"{link}&seed={seed}&split={seed}"))
    steps = np.arange(max(quick.n_steps, plain.n_steps) + 1)
    ours, theirs = (trace.theta[np.minimum(steps, trace.n_steps)] for trace in (quick, plain))
    pixel = np.ptp(theirs, axis=0).max() / 400  # if the path alone filled the landscape
    assert np.abs(ours - theirs).max() < pixel


@pytest.mark.parametrize(
    "link",
    ["linear?rate=0.9", "logistic?data=blobs&rate=100&noise=3", "linear?solver=momentum",
     "glm?view=fit&data=iris"],
)  # fmt: skip
def test_an_unstable_or_other_run_is_left_to_the_plain_loop(link):
    assert both_runs(link)[0] is None


def test_a_draft_that_is_only_near_shows_no_number():
    scene = draft(settings_at("logistic"), None, DraftRequest("steps", None, "rate"))
    assert scene.panels[1].traces
    assert not any([*scene.timeline.labels, *scene.formulas, *scene.narration, *scene.captions])


def both_races(query):
    fitted = result_of(f"optimizers?view=race&{query}").fitted
    spec, runs = fitted.spec, fitted.drawn
    fits = fit_together(spec.problem, [run.solver for run in runs], spec.start)
    return {run.name: (fit, run.fit) for run, fit in zip(runs, fits, strict=True)}


@pytest.mark.parametrize(
    "query",
    ["", "rate=0.01", "l2=0.5&start=300_-80", "momentum=0.99", "batch=7&shuffle=3&decay=0",
     "steps=1", "test=0.2", "clock=passes", "standardize=1&batch=256&decay=0",
     "data=blobs&noise=2", "data=blobs&l2=0.1&start=-6_9"],
)  # fmt: skip
def test_runners_take_the_same_steps_together_as_alone(query):
    race = both_races(query)
    for name in ("batch", "momentum", "mini-batch", "stochastic"):
        quick, plain = (fit.trace for fit in race[name])
        assert (quick.stop, quick.n_steps) == (plain.stop, plain.n_steps)
        for part in ("loss", "gradient_norm", "steps", "theta", "previous", "gradient", "rate"):
            assert_allclose(getattr(quick, part), getattr(plain, part), rtol=1e-9, atol=1e-9)
        assert_allclose(*(fit.weights for fit in race[name]), rtol=1e-9)


@pytest.mark.parametrize("query", ["rate=3", "data=blobs&noise=2&rate=100", "data=blobs&noise=0.1"])
def test_a_runner_that_diverges_or_is_unstable_or_separates_is_left_to_the_plain_loop(query):
    assert both_races(query)["batch"][0] is None


def test_runners_that_converge_early_end_at_the_same_step_together_as_alone():
    race = both_races("data=houses&standardize=1&runners=gd_momentum&steps=5000")
    for quick, plain in race.values():
        assert (quick.trace.stop, quick.trace.n_steps) == ("converged", plain.trace.n_steps)


@pytest.mark.parametrize(
    "link",
    [*(f"optimizers?{query}" for query in
       ["", "rate=0.5", "rate=3", "data=blobs", "runners=newton_adam", "standardize=1&rate=2",
        "batch=256&decay=0&runners=gd_mini", "data=blobs&momentum=0&runners=gd_momentum"]),
     "linear?data=portland&features=0&standardize=0&rate=auto&start=0_1e4",
     "linear?degree=3&standardize=1&steps=20&rate=0.7", "linear?rate=0.0001"],
)  # fmt: skip
def test_a_draft_says_what_the_whole_scene_says(link):
    whole = result_of(link).scene
    positions = whole.timeline.positions
    for frame in {*range(1, len(positions), 12), len(positions) - 1}:
        request = DraftRequest(whole.timeline.name, positions[frame])
        assert draft(settings_at(link), None, request).narration == [whole.narration[frame]]


def test_two_runners_with_the_same_steps_share_the_lead():
    said = result_of("optimizers?batch=256&decay=0&runners=gd_mini").scene.narration[1]
    assert said == "At step 1 these share the lowest loss: “mini-batch”, “batch”."


def folds(seed, family):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, 3)) * [1, 100, 0.01] + [0, 2000, 0]
    eta = X[:, 0] + rng.logistic(size=80)
    return X, 1.0 * (eta > 0) if family.has_classes else eta, rng.random((5, 80)) < 0.8


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("family", "peer"), [(Gaussian(), sm.OLS), (Bernoulli(), sm.Logit)])
def test_stacked_optima_are_those_of_statsmodels_and_of_the_plain_run(seed, family, peer):
    X, y, used = folds(seed, family)
    theirs = [peer(y[rows], sm.add_constant(X[rows])).fit(disp=0).params for rows in used]
    assert_allclose(stacked.optima(family, X, y, used, 0), theirs, rtol=1e-7)
    plain = [Problem(family, X[rows], y[rows], "abc", l2=0.3) for rows in used]
    expected = [one.scaling.to_user @ one.optimum.theta for one in plain]
    assert_allclose(stacked.optima(family, X, y, used, 0.3), expected, rtol=1e-6)


@pytest.mark.parametrize("family", [Gaussian(), Bernoulli()])
@pytest.mark.parametrize("column", [lambda X: 2 * X[:, 0], lambda X: np.full(len(X), 0.1)])
def test_a_collinear_or_constant_column_gives_no_stacked_optimum(family, column):
    X, y, used = folds(0, family)
    assert np.isnan(stacked.optima(family, np.c_[X, column(X)], y, used, 0)).any(axis=1).all()


def test_separated_classes_give_no_stacked_optimum():
    X, _y, used = folds(0, Bernoulli())
    assert np.isnan(stacked.optima(Bernoulli(), X, X[:, 0] > 0, used, 0)).all()


@pytest.mark.parametrize(
    "link",
    ["validation", "validation?l2=0.01", "validation?sweep=l2", "validation?folds=loo&l2=0.1",
     "validation?view=folds&folds=holdout", "validation?data=moons&l2=0.001",
     "validation?view=compare", "validation?data=melons", "multiclass?view=decode",
     "multiclass?code=ovo&l2=0", "multiclass?view=compare", "multiclass?data=iris&degree=2"],
)  # fmt: skip
def test_a_page_has_the_same_facts_without_stacking(link, monkeypatch):
    def facts():
        stacked_calls.clear()
        SHARED_CACHE.shrink(0)
        result = result_of(link)
        notices = [notice.finding.kind for notice in result.scene.notices]
        found = result.facts_at(address_at(link))
        names = {name: found.pop(name) for name in [*found] if isinstance(found[name], str)}
        return found, names, result.scene.narration, notices

    stacked_calls, real = [], stacked.optima
    monkeypatch.setattr(stacked, "optima", lambda *given: stacked_calls.append(1) or real(*given))
    quick = facts()
    assert stacked_calls
    monkeypatch.setattr(stacked, "MOST_CELLS", 0)
    plain = facts()
    assert not stacked_calls
    assert quick[0] == pytest.approx(plain[0], rel=1e-6, abs=1e-7)
    assert quick[1:] == plain[1:]
