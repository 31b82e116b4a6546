"""Fits on untidy data say what they leave out, and why they cannot go on."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import chalkfit
from algorithms import PoissonRegression
from chalkfit.data.uploads.column_fixes import choices_for
from chalkfit.data.uploads.rereading import settings_after_rereading
from chalkfit.data.uploads.upload import Upload
from chalkfit.settings.data import DataSettings
from devtools.scenes import scene_of

FIELD = Path(__file__).parents[1] / "files" / "field"
RNG = np.random.default_rng(0)


def uploaded(frame, **options):
    return Upload.read("f.csv", frame.to_csv(index=False).encode(), options)


def remedies(link, frame):
    notices = scene_of(link, uploaded(frame)).notices
    return {
        str(notice.finding): [remedy.changes for remedy in notice.remedies] for notice in notices
    }


@pytest.mark.parametrize("page", ["logistic?", "erm?", "glm?view=fit&family=bernoulli&"])
def test_other_classes_are_counted_and_can_be_the_rest(page):
    d = pd.read_csv(FIELD / "three-outcomes.csv")
    two = (d.result != "pass").sum()
    [(said, changes)] = [pair for pair in remedies(page, d).items() if "rows" in pair[0]]
    assert (f"{two} of 90 rows" in said, changes) == (True, [{"rest": True}])
    assert chalkfit.view(f"{page}rest=1", file=d).rows == 90


def test_one_class_against_the_rest_is_that_logit():
    d = pd.read_csv(FIELD / "three-outcomes.csv")
    shown = chalkfit.view("logistic?solver=newton&rest=1&pair=0_2", file=d)
    assert_allclose(
        shown.weights.weight,
        sm.Logit(d.result == "pass", sm.add_constant(d.hours)).fit(disp=0).params,
    )
    assert set(shown.predict(d).prediction) == {"pass", "not pass"}


def test_gaps_that_drop_many_rows_are_said_with_the_offer_to_fill():
    d = pd.DataFrame(RNG.normal(size=(50, 3)), columns=[*"aby"])
    d.loc[:19, "a"] = d.loc[20:39, "b"] = np.nan
    assert remedies("linear?solver=exact", d) == {
        "Dropped 40 of 50 rows for a missing value in “a”, “b”.": [{"missing": "fill"}]
    }


@pytest.mark.parametrize("page", ["linear", "logistic"])
def test_only_what_is_not_estimable_lacks_a_standard_error(page):
    d = pd.read_csv(FIELD / "nested-levels.csv")
    d["left"] = 1 * (d.left == "yes")
    X = pd.get_dummies(d.iloc[:, :-1], drop_first=True, dtype=float, prefix_sep=" = ")
    model = (sm.OLS if page == "linear" else sm.Logit)(
        d.left, sm.add_constant(X.T.drop_duplicates().T)
    )
    fit, shown = (
        model.fit() if page == "linear" else model.fit(disp=0),
        chalkfit.view(f"{page}?solver=newton", file=d),
    )
    errors = shown.weights["standard error"].drop("intercept")
    assert set(errors.index[errors.isna()]) == {
        "line = none",
        "backup = no line",
        "films = no line",
    }
    assert_allclose(errors.dropna(), fit.bse[errors.dropna().index], rtol=1e-6)
    assert any(f"{fit.bse['line = none']:.4g}" in note for note in shown.notes)


def test_an_unfinished_descent_is_offered_newtons_method():
    offered = remedies(
        "linear?steps=5&rate=0.000001&standardize=0", pd.read_csv(FIELD / "units.csv")
    )
    assert "newton" in [changes.get("solver") for found in offered.values() for changes in found]


@pytest.mark.parametrize("solver", ["newton", "gd"])
@pytest.mark.parametrize(("zeros", "separated"), [("a", True), ("c", True), ("", False)])
def test_a_group_of_zero_counts_is_separation(solver, zeros, separated):
    group, x = np.repeat([*"abc"], 8), RNG.normal(size=24)
    y = np.where(group == zeros, 0, np.tile([0, 1, 4, 2], 6))
    model = PoissonRegression(solver, max_steps=200).fit(np.c_[group == "b", group == "c", x], y)
    assert ("separation" in [finding.kind for finding in model.findings_]) == separated


def test_marking_one_class_of_several_is_no_giveaway():
    d = pd.read_csv(FIELD / "one-class-mark.csv")
    assert not [note for note in chalkfit.view("data", file=d).notes if "away" in note]
    two = d.assign(vehicle=np.where(d.floats, "boat", "other"))
    assert [note for note in chalkfit.view("data", file=two).notes if "away" in note]


def view(tmp_path, link, text):
    (path := tmp_path / "f.csv").write_text(text)
    return chalkfit.view(link, file=path)


def numbers(spoil, column):
    cells = RNG.normal(size=(40, 3)).round(4).astype(str).astype(object)
    cells[5, column] = spoil
    return pd.DataFrame(cells, columns=["a", "b", "cost"]).to_csv(index=False)


@pytest.mark.parametrize("column", [0, 2])
@pytest.mark.parametrize("spoil", ["inf", "-Infinity", "1e999"])
def test_an_infinity_is_a_named_gap(tmp_path, column, spoil):
    shown = view(tmp_path, "linear", numbers(spoil, column))
    assert (shown.target, shown.features, shown.rows) == ("cost", ["a", "b"], 39)
    assert any(f"row 7: “{spoil}” is not a finite number" in note for note in shown.notes)
    assert any("“cost” is a guess" in note for note in shown.notes)


def test_a_word_in_the_target_is_named_and_does_not_change_the_target(tmp_path):
    with pytest.raises(ValueError, match="“cost”, row 7: “absent” is not a number"):
        view(tmp_path, "linear", numbers("absent", 2))


def test_a_class_for_every_row_is_named_as_the_cause(tmp_path):
    rows = "".join(f"{i * 7 % 30}.5,{i}.25,c{i}\n" for i in range(30))
    with pytest.raises(ValueError, match=r"“b” is a measurement.*“kind” has too many different"):
        view(tmp_path, "multiclass", f"a,b,kind\n{rows}")


def test_one_click_makes_a_frequent_word_missing_and_keeps_the_choices():
    old = Upload.read("s.xlsx", (FIELD / "skipped-answers.xlsx").read_bytes(), {})
    [doubt] = [note for note in old.source.table.notes if note.kind == "stray_word"]
    label, options = choices_for(old, doubt)[0]
    new = Upload.read(old.name, old.content, options).source
    truth = pd.to_numeric(pd.read_excel(FIELD / "skipped-answers.xlsx").iloc[:, 2], errors="coerce")
    assert label == "Treat “(跳过)” as missing"
    assert_allclose(new.columns[2], truth)
    chosen = DataSettings(target=1, features=(3, 2), pair=(1, 0))
    assert settings_after_rereading(chosen, old.source, new) == chosen


def test_reordered_levels_keep_the_positive_class():
    d = pd.read_csv(FIELD / "three-outcomes.csv")
    old, new = uploaded(d), uploaded(d, columns={"result": {"levels": ["pass", "fail", "absent"]}})
    assert settings_after_rereading(DataSettings(pair=(1, 2)), old.source, new.source).pair == (
        1,
        0,
    )


@pytest.mark.parametrize("page", ["data", "logistic", "linear"])
def test_marks_with_one_word_among_them_are_never_classes(page, tmp_path):
    rows = "".join(f"{i % 7},{'absent' if i == 3 else 50 + i}\n" for i in range(25))
    (file := tmp_path / "marks.csv").write_text("homework,final\n" + rows)
    with pytest.raises(ValueError, match=r"cannot be used yet.*“absent”"):
        chalkfit.view(page, file=file)
