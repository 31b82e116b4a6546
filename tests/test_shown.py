"""`chalkfit.view`."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import chalkfit

FIRST = Path(__file__).parent / "files" / "version-1"


@pytest.fixture
def marks():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"group": rng.choice(["01", "02", "x"], 40), "hours": rng.uniform(0, 9, 40).round(1)}
    )
    return table.assign(
        sleep=rng.normal(7, 1, 40).round(1), mark=(5 * table.hours + rng.normal(size=40)).round(2)
    )


def test_importing_is_quick_and_a_view_needs_no_streamlit():
    code = """import sys, chalkfit
assert not {"numpy", "pandas"} & set(sys.modules)
assert "iframe" in chalkfit.view("gda")._repr_html_()
assert not {"streamlit", "starlette", "uvicorn"} & set(sys.modules)"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("as_file", [False, True])
def test_weights_on_named_columns_are_those_of_statsmodels(marks, as_file, tmp_path):
    marks.to_csv(tmp_path / "marks.csv", index=False)
    file = tmp_path / "marks.csv" if as_file else marks
    shown = chalkfit.view("linear?solver=exact", file, "hours", ["mark", "sleep"])
    truth = sm.OLS.from_formula("hours ~ mark + sleep", marks).fit()
    assert (shown.target, shown.features, shown.rows) == ("hours", ["mark", "sleep"], 40)
    assert list(shown.weights.index) == ["intercept", "mark", "sleep"]
    assert_allclose(shown.weights[["weight", "standard error"]], np.c_[truth.params, truth.bse])
    assert shown.facts["loss"] == pytest.approx(truth.ssr / 80)


def test_each_row_of_a_second_file_returns_with_its_cells_unchanged(marks, tmp_path):
    rows = "id;group;hours;sleep\n00901;01;2,5;7\n\n110101200503071234;02;4;8,0\n3;new;1;7\n"
    (tmp_path / "new.csv").write_text(rows)
    found = chalkfit.view("linear?solver=exact", marks).predict(tmp_path / "new.csv")
    truth = sm.OLS.from_formula("mark ~ group + hours + sleep", marks).fit()
    expected = truth.predict(
        pd.DataFrame({"group": ["01", "02"], "hours": [2.5, 4], "sleep": [7, 8]})
    )
    assert list(found["id"]) == ["00901", "", "110101200503071234", "3"]
    assert list(found["hours"]) == ["2,5", "", "4", "1"]
    assert_allclose(found["prediction"], [expected[0], np.nan, expected[1], np.nan])
    assert "“group”" in found["note"][3]


def test_a_file_alone_opens_on_a_page_that_suits_it_and_converges(marks):
    shown = chalkfit.view(file=marks)
    assert (shown.target, shown.facts["stop"]) == ("mark", "converged")


def test_a_link_changes_a_saved_experiment_or_takes_its_data_elsewhere():
    saved = FIRST / "released" / "pupils.json"
    assert chalkfit.view("logistic?l2=0.1", saved).steps["run"][0] == "Newton's method"
    assert "a penalty biases" in " ".join(chalkfit.view("logistic?l2=0.1", saved).notes)
    assert chalkfit.view("gda", saved).weights.index[0] == "prior φ"


def test_a_chinese_link_speaks_chinese_but_keeps_the_columns_that_programs_use():
    shown = chalkfit.view("http://127.0.0.1:8501/course/linear/?v=1&lang=zh&solver=newton")
    assert list(shown.steps)[:3] == ["run", "step", "loss"]
    assert list(shown.weights)[:2] == ["weight", "standard error"]
    assert "权重" in shown.tables


def test_the_notes_hold_what_the_page_says():
    notes = " ".join(chalkfit.view("linear?rate=0.8&size=2000&ask=Why?&speed=9").notes)
    assert all(
        said in notes for said in ("Why?", "“speed=9”", "Descent diverged", "1,000 of 2,000")
    )
    notes = " ".join(chalkfit.view("data", FIRST.parent / "id-leak.csv").notes)
    assert all(said in notes for said in ("Cells are separated", "Left out as", "The task"))


def test_a_view_without_data_has_no_features_and_no_model():
    shown = chalkfit.view("glm")
    assert (shown.target, shown.features, shown.rows, len(shown.weights)) == (None, [], 0, 0)
    with pytest.raises(ValueError, match="fits no model"):
        shown.predict(pd.DataFrame({"x": [1]}))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["linar"], "There is no page “linar”"),
        (["lessons"], "has no picture"),
        (["linear", None, "prize"], "There is no column “prize”"),
        (["linear?data=melons"], "predicts a number"),
        (["linear?data=upload-123"], "uploaded file"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_the_cause(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        chalkfit.view(*arguments)


def test_a_dataframe_is_taken_by_what_it_holds_and_gets_its_own_labels_back(marks):
    odd = pd.DataFrame({"a\nb": [pd.NA, *marks.hours[1:]], "": marks.sleep, "y": marks.sleep > 7})
    odd.loc[:3, "y"] = ~odd.y[:4]
    shown = chalkfit.view("logistic?solver=newton", odd, features=pd.Index(["a b", "x2"]))
    truth = sm.Logit(odd.y[1:], sm.add_constant(odd.iloc[1:, :2].astype(float))).fit(disp=0)
    assert_allclose(shown.weights["weight"], truth.params, rtol=1e-6)
    assert list(shown.predict(odd)["prediction"][1:]) == list(truth.predict() > 0.5)


def test_other_columns_drop_what_suited_the_old_ones_unless_the_link_says_it():
    assert chalkfit.view("linear", features=["area (m²)"]).facts["stop"] == "step_limit"
    assert chalkfit.view("linear?rate=0.2", features=["area (m²)"]).facts["stop"] == "diverged"


def test_a_link_for_another_file_is_named(marks):
    assert "another file" in chalkfit.view("linear?data=upload-0123456789", marks).notes[0]
