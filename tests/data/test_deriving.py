"""Derived columns, from the list on /data to an experiment and a second file."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import chalkfit
from chalkfit.controls.deriving import choosing_target, removing
from chalkfit.data import DataError
from chalkfit.data.uploads.rereading import settings_after_rereading
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.drawing.frames import in_frame
from devtools.scenes import result_of, scene_of, settings_at

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(RNG.uniform(1, 9, (60, 3)).round(2), columns=[*"aby"])
LINK = (
    "linear?solver=exact&derived=log_0_0~square_1_0~product_0_1~ratio_0_1&target=2&features=3_4_5_6"
)


def terms(frame):
    a, b = frame.a, frame.b
    return np.column_stack([np.ones(len(a)), np.log(a), b**2, a * b, a / b])


def test_they_are_fitted_and_computed_again_for_a_second_file():
    shown, expected = chalkfit.view(LINK, FRAME), sm.OLS(FRAME.y, terms(FRAME)).fit().params
    assert shown.features == ["log(a)", "(b)²", "a × b", "a / b"]
    assert_allclose(shown.weights["weight"], expected)
    second = pd.DataFrame({"B ": [2, 3, 0, 1], "a": [4, 0.5, 1, -1]})
    answers = shown.predict(second)["prediction"]
    assert_allclose(answers[:2], terms(second[:2].rename(columns={"B ": "b"})) @ expected)
    assert answers[2:].isna().all()


def test_above_a_value_makes_two_classes_with_above_as_the_positive_one():
    shown = chalkfit.view("logistic?solver=newton&derived=above_2_5&target=3&features=0_1", FRAME)
    expected = sm.Logit(1 * (FRAME.y > 5), sm.add_constant(FRAME[["a", "b"]])).fit(disp=0).params
    assert_allclose(shown.weights["weight"], expected, rtol=1e-6)
    assert set(shown.predict(FRAME)["prediction"]) == {"≤ 5", "> 5"}


def test_a_value_that_has_no_log_is_named_and_its_row_left_out():
    shown = chalkfit.view(LINK, FRAME.assign(a=FRAME.a.mask(FRAME.index < 3, 0)))
    assert shown.rows == 57
    assert any("missing in 3 rows: a log needs a positive number" in note for note in shown.notes)


def test_words_cannot_be_derived_from():
    with pytest.raises(DataError, match="needs numbers"):
        chalkfit.view("data?data=penguins&derived=log_0_0")


def test_in_a_picture_a_derived_feature_goes_with_its_axis():
    frame = FRAME.assign(y=3 * FRAME.a**2 + 1)
    link = "linear?solver=exact&derived=square_0_0&target=2&features=0_3&picture=one"
    [curve] = [
        t
        for t in scene_of(link, Upload.of_frame(frame)).panels[0].traces
        if t.get("name") == "h(x)"
    ]
    x, h = (in_frame(curve, -1)[axis] for axis in "xy")
    assert len(x) > 50
    assert_allclose(h, 3 * x**2 + 1, rtol=1e-6)


def chosen_names(upload, settings):
    data = result_of(settings, upload).data
    return [data.target.name, *data.columns]


UPLOAD = Upload.read("f.csv", FRAME.round().to_csv(index=False).encode(), {})
SETTINGS = settings_at(LINK).with_values(data=UPLOAD.id)


def test_a_new_type_for_one_column_keeps_the_columns_derived_from_others():
    new = Upload.read("f.csv", UPLOAD.content, {"columns": {"b": {"type": "category"}}})
    kept = settings_after_rereading(SETTINGS.data, UPLOAD.source, new.source)
    assert chosen_names(new, replace(SETTINGS, data=kept)) == ["y", "log(a)"]


def test_any_derived_column_can_be_removed():
    changes = removing(source_of(SETTINGS.data, UPLOAD), SETTINGS, SETTINGS.data.derived[1])
    assert chosen_names(UPLOAD, SETTINGS.changed(**changes)) == ["y", "log(a)", "a × b", "a / b"]


def test_another_target_keeps_the_chosen_features_that_do_not_give_it_away():
    changes = choosing_target(source_of(SETTINGS.data, UPLOAD), SETTINGS, 1)
    assert chosen_names(UPLOAD, SETTINGS.changed(**changes)) == ["b", "log(a)"]
