"""A model without an intercept works in every view that offers one."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import chalkfit
from algorithms.findings import Refusal
from chalkfit.drawing.frames import in_frame
from devtools.scenes import every_view, result_of, scene_of
from tests.scenes import check_scene, run_script

VIEWS = [v for v in every_view() if v.startswith(("linear", "logistic", "optimizers", "glm"))]


@pytest.mark.parametrize(
    ("link", "family"),
    [
        ("linear?solver=exact", sm.families.Gaussian()),
        ("linear?solver=exact&data=diabetes", sm.families.Gaussian()),
        ("logistic?solver=newton", sm.families.Binomial()),
        ("glm?view=fit&solver=newton&standardize=1", sm.families.Poisson()),
        ("linear?solver=adam&rate=auto", sm.families.Gaussian()),
    ],
)
def test_the_weights_their_errors_and_the_script_match_statsmodels(
    link, family, tmp_path, monkeypatch
):
    result = result_of(link := f"{link}&intercept=0")
    truth = sm.GLM(result.data.y, result.data.X, family).fit(tol=1e-12)
    weights = chalkfit.view(link).weights
    assert list(weights.index) == result.data.names
    assert_allclose(weights["weight"], truth.params, rtol=1e-5)
    if family.__class__ is not sm.families.Poisson:  # those errors are quasi-Poisson
        assert_allclose(weights["standard error"], truth.bse, rtol=1e-4)
    ran = run_script(result.fitted, tmp_path, monkeypatch)
    assert_allclose(np.ravel(ran["model"].coef_), truth.params, rtol=1e-5)


@pytest.mark.parametrize("more", ["", "&features=0", "&features=0&degree=2&l2=0.1&test=0.2"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_draws_it(view, more):
    check_scene(scene_of(f"{view}&intercept=0&surface=1{more}"), plotly=True)


def test_one_weight_has_its_loss_as_the_landscape():
    result = result_of("linear?intercept=0")
    curve = in_frame(result.scene.panels[1].traces[0], -1)
    residuals = np.outer(curve["x"], result.data.X[:, 0]) - result.data.y
    assert_allclose(curve["y"], (residuals**2).mean(axis=1) / 2)


def test_softmax_on_one_term_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="without an intercept"):
        scene_of("glm?view=fit&data=grades&features=0&intercept=0")
