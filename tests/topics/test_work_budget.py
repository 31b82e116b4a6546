"""Work that would hold up a class is cut short or refused, and the page says so."""

import numpy as np
import pandas as pd
import pytest

import chalkfit
from chalkfit import limits
from chalkfit.data.uploads.upload import Upload
from devtools.scenes import result_of


def table(rows, features, classes):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, features))).add_prefix("x")
    return frame.assign(y=[f"class {k % classes}" for k in range(rows)])


def slow_descent(steps):
    upload = Upload.of_frame(table(100, 2, 2))
    return result_of(f"logistic?rate=0.001&steps={steps}", upload)


def notice_texts(result):
    return {notice.finding.kind: str(notice.finding) for notice in result.scene.notices}


def test_a_run_that_the_budget_ends_is_called_partial(monkeypatch):
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.002)
    result = slow_descent(1000)
    steps = result.fitted.run.trace.n_steps
    assert 10 < steps < 1000
    assert f"after {steps} steps, so it is partial" in notice_texts(result)["work_budget"]


def test_a_run_that_had_its_steps_is_not(monkeypatch):
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.002)
    assert list(notice_texts(slow_descent(10))) == ["step_limit"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("glm?view=fit&solver=newton", "at most 2,000 weights, and this model has 2,020"),
        ("optimizers", "too costly for 2,020 weights and 400 rows"),
    ],
)
def test_too_many_weights_are_refused_with_their_number(link, cause):
    frame = table(400, 100, 20)
    with pytest.raises(ValueError, match=cause):
        chalkfit.view(link, frame, "y", list(frame.columns[:-1]))
