"""Untidy files under default settings: the right fit, a word beside it, and one click back."""

import datetime
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.datasets import load_svmlight_file

import chalkfit
from chalkfit.data import DataError, read_table
from chalkfit.data.uploads.upload import Upload
from devtools.scenes import result_of
from tests.data.reading.test_kinds import column
from tests.data.reading.test_reading import notes, read, workbook

UNTIDY = Path(__file__).parents[1] / "files" / "untidy"
LINEAR, LOGISTIC = "linear?solver=exact", "logistic?solver=newton"
POISSON = "glm?view=fit&family=poisson&solver=newton"


def plain(name, **options):
    if name.endswith("xlsx"):
        return pd.read_excel(UNTIDY / name, engine="openpyxl", **options)
    return pd.read_csv(UNTIDY / name, **options)


def uploaded(name, options=()):
    return Upload.read(name, (UNTIDY / name).read_bytes(), dict(options))


def beside_the_picture(link, upload):
    return {notice.finding.kind: notice for notice in result_of(link, upload).scene.notices}


def fitted(frame, family=None):
    """The last column on the others."""
    values = frame.to_numpy(float)
    return sm.GLM(values[:, -1], sm.add_constant(values[:, :-1]), family).fit().params


CLEANED = {
    "class-total.csv": ("summary_rows", {"index_col": 0, "nrows": 26}),
    "points-row.csv": ("summary_rows", {"index_col": 0, "skiprows": [1, 2]}),
    "missing-code.csv": ("missing_code", {"na_values": [-999]}),
    "wavelength-header.csv": ("number_header", {}),
    "two-row-header.xlsx": ("two_row_header", {"header": None, "skiprows": 2, "index_col": 0}),
}


@pytest.mark.parametrize("name", CLEANED)
def test_a_correction_gives_the_right_fit_is_named_and_can_be_taken_back(name):
    kind, options = CLEANED[name]
    shown = chalkfit.view(LINEAR, UNTIDY / name)
    assert_allclose(shown.weights["weight"], fitted(plain(name, **options).dropna()))
    [back] = (notice := beside_the_picture(LINEAR, uploaded(name))[kind]).remedies
    as_written = uploaded(name, back.reading).source.table
    assert str(notice.finding) not in notes(as_written).values()
    assert not as_written.frame.equals(uploaded(name).source.table.frame)


def test_classes_after_a_repeated_header_and_in_several_spellings():
    fruit = plain("header-again.csv").dropna().query("Fruit != 'Fruit'")
    passed = plain("target-spellings.csv")
    for name, frame in {
        "header-again.csv": fruit.assign(Fruit=fruit.Fruit == "unripe"),
        "target-spellings.csv": passed.assign(passed=passed.passed == "Yes"),
    }.items():
        found = chalkfit.view(LOGISTIC, UNTIDY / name).weights["weight"]
        assert_allclose(found, fitted(frame, sm.families.Binomial()), rtol=1e-5)


def test_other_formats():
    X, y = load_svmlight_file(UNTIDY / "index-value.txt")
    assert_allclose(uploaded("index-value.txt").source.table.frame, np.c_[X.toarray(), y])
    spaced = uploaded("spaces-and-tab.data").source.table.frame
    expected = plain("spaces-and-tab.data", sep=r"\s+", header=None)
    assert spaced.to_numpy().tolist() == expected.to_numpy().tolist()
    assert uploaded("merged.ods").source.table.frame.iloc[:, 0].count() == 40


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["7/10", "10/10", "6.5/10", "0/10"], [7, 10, 6.5, 0]),
        (["7/10", "15/20", "30/50", "4/5"], [0.7, 0.75, 0.6, 0.8]),
        (["1:30:00", "0:45:30", "26:00:00", "0:00:06"], [90, 45.5, 1560, 0.1]),
        (["1h 30min", "45min", "2h", "1小时5分钟"], [90, 45, 120, 65]),
    ],
)
def test_marks_and_durations_are_numbers(cells, meant):
    assert_allclose(column(*cells).frame.c, meant)


def test_a_workbooks_durations_are_minutes():
    rows = [[datetime.timedelta(minutes=20 + 70 * i), i % 3] for i in range(30)]
    run = read_table(workbook(("S", [["run", "pulse"], *rows])), "f.xlsx").frame.run
    assert_allclose(run, 20 + 70 * np.arange(30))


def test_blood_pressure_is_no_mark():
    assert column("120/80", "135/80", "110/80", "141/80").types["c"].type != "number"


def test_two_digit_years_of_birth_are_in_the_past():
    table = column("25/03/58", "14/07/64", "30/01/71", "19/11/99")
    days = Upload.read("f", table.frame.to_csv(index=False).encode(), {}).source.columns[1]
    assert_allclose(np.diff(days) / 365.25, [6.3, 6.5, 28.8], atol=0.1)
    assert "1958 to 1999" in notes(table)["century"]


SCALE = [1, 2, 3, 4, 5, 3, 2, 4, 3, 3] * 3
WARMTH = np.random.default_rng(0).normal(8, 9, 30).round(1).tolist()


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (SCALE, [99]),
        (SCALE, [98, 99, 99]),
        (SCALE, [-99, -99]),
        (WARMTH, [-999]),
        (WARMTH, [-200, -200, -200]),
        (WARMTH, [9999.9, -9999]),
    ],
)
def test_codes_for_a_missing_value_become_gaps(values, codes):
    assert_allclose(column(*values, *codes).frame.c, [*values, *[np.nan] * len(codes)])


@pytest.mark.parametrize("values", [[*range(60, 100)], [199, 299, 399, 499, 599, 999], WARMTH])
def test_a_99_among_its_like_is_a_measurement(values):
    table = column(*values)
    assert list(table.frame.c) == values
    assert "possible_code" not in notes(table)


def test_a_doubtful_code_is_asked_about_before_any_fit(tmp_path):
    frame = pd.DataFrame({"answer": [*SCALE[3:], 9, 9, 9], "warmth": WARMTH})
    frame.to_csv(path := tmp_path / "survey.csv", index=False)
    with pytest.raises(DataError, match="is “9” a code for a missing value") as asked:
        chalkfit.view(LINEAR, path)
    for missing, cases in ((["9"], frame[:-3]), ([], frame)):
        reading = {"columns": {"answer": {"missing": missing}}}
        assert repr(reading) in str(asked.value)
        shown = chalkfit.view(LINEAR, path, reading=reading)
        assert_allclose(shown.weights["weight"], fitted(cases))


def test_a_data_frame_gets_the_same_corrections():
    name = "missing-code.csv"
    expected = fitted(plain(name, na_values=[-999]).dropna())
    assert_allclose(chalkfit.view(LINEAR, plain(name)).weights["weight"], expected)
    pupils = plain("class-total.csv")
    assert_allclose(chalkfit.view(LINEAR, pupils).weights["weight"], fitted(pupils.iloc[:-1, 1:]))


def test_labels_that_differ_in_case_spacing_or_width_are_one():
    cells = ["New York", "New York", "new york", "NEW  YORK", "Ｎｅｗ Ｙｏｒｋ", "Paris"]
    assert list(column(*cells).frame.c) == ["New York"] * 5 + ["Paris"]
    assert column(*["AA", "Aa", "aa"] * 3).frame.c.nunique() == 3


def test_a_header_that_comes_again_in_another_order_is_refused():
    rows = "".join(f"{i % 4}.5,{i * i}\n" for i in range(9))
    with pytest.raises(DataError, match="row 11, with its columns in another order"):
        read(f"p,q\n{rows}q,p\n{rows}")


@pytest.mark.parametrize(
    ("name", "link", "said"),
    [
        ("total-column.csv", f"{LINEAR}&target=3&features=0_1_2", "“total” is the sum of"),
        ("rounded-copy.csv", f"{LINEAR}&target=2&features=0_1", "“percent” is nearly a copy"),
        ("frequency-table.csv", f"{LOGISTIC}&target=2&features=0_1", "“Freq” looks like a freq"),
        ("successes-of-trials.csv", POISSON, "“sprouted” never exceeds “sown”"),
        ("exposure.csv", POISSON, "“exposure” may be an exposure"),
        ("rows-per-subject.csv", LINEAR, "“subject” has several rows for each"),
        ("weekly-series.csv", "validation?view=folds", "time order of “date”"),
        ("spread-counts.csv", POISSON, "15.3 times as much as Poisson"),
    ],
)
def test_what_would_mislead_is_named_beside_the_picture(name, link, said):
    notices = beside_the_picture(link, uploaded(name)).values()
    assert any(said in str(notice.finding) for notice in notices)


def test_a_clean_file_gets_no_notice():
    frame = pd.DataFrame({"answer": SCALE, "warmth": WARMTH})
    upload = Upload.read("f.csv", frame.to_csv(index=False).encode(), {})
    assert beside_the_picture(LINEAR, upload) == {}


def test_counts_that_vary_far_more_than_poissons_get_quasi_poisson_errors():
    frame = plain("spread-counts.csv")
    model = sm.GLM(frame.absences, sm.add_constant(frame.commute), sm.families.Poisson())
    quasi = model.fit(scale="X2", use_t=True)
    found = chalkfit.view(POISSON, UNTIDY / "spread-counts.csv").weights
    assert_allclose(found["standard error"], quasi.bse, rtol=1e-5)
    assert_allclose(found.filter(regex=re.compile("^p")).iloc[:, 0], quasi.pvalues, rtol=1e-4)


def test_one_word_does_not_turn_marks_into_a_category():
    content = (UNTIDY / "class-total.csv").read_bytes().replace(b"Aa,4,", b"Aa,about 4,")
    upload = Upload.read("f.csv", content, {})
    assert result_of(LINEAR, upload).data.names == ["Lab"]
    assert beside_the_picture(LINEAR, upload)["stray_word"].remedies


def test_what_only_resembles_a_fault_is_left_alone():
    months = column(*[f"{1 + i % 12:02}/{2020 + i // 12}" for i in range(40)])
    assert months.types["c"].type != "number"
    assert column(*["AA", "Aa", "aa"] * 3, "unknown").frame.c.nunique() == 4
    assert column(*range(0, 5_000, 170), -100, -100).frame.c.count() == 32
    assert len(read("a,b,c\n" + "1,5,2\n4,3,7\n8,1,1\n2,2,9\n1.5,,\n").frame) == 5
    children = pd.DataFrame({"child": [0, 1, 2, 3, 1] * 6, "warmth": WARMTH})
    assert chalkfit.view(LINEAR, children).features == ["child"]


def test_a_certain_code_does_not_hide_a_doubtful_one():
    assert {"missing_code", "possible_code"} <= notes(column(*SCALE, 9, 9, 9, -999, -999)).keys()


@pytest.mark.parametrize(
    ("years", "other"), [((10, 21), "1910 to 1921"), ((58, 99), "2058 to 2099")]
)
def test_another_century_is_one_click(years, other):
    rows = "".join(f"25/03/{years[i % 2]},{i * i % 7}\n" for i in range(9))
    upload = Upload.read("f.csv", f"born,y\n{rows}".encode(), {})
    [button] = beside_the_picture(LINEAR, upload)["century"].remedies
    assert other in notes(read_table(upload.content, "f.csv", **button.reading))["century"]


def test_options_that_cannot_apply_are_named():
    with pytest.raises(DataError, match="not “merge_labels”"):
        chalkfit.view(LINEAR, plain("missing-code.csv"), reading={"merge_labels": False})
    with pytest.raises(DataError, match="by their numbers"):
        read("a,b\n1,2\n3,5\n", left_out=5)
    with pytest.raises(DataError):
        chalkfit.view(LINEAR, plain("missing-code.csv")[:0])


@pytest.mark.parametrize("cells", [["1:05.32", "59.80", "1:01.00"], ["37/50", "19", "19/25"]])
def test_a_plain_number_among_times_or_marks_is_a_doubt(cells):
    table = column(*cells, *[cells[0]] * 3, cells[2].replace("1", "0"), cells[0].replace("5", "4"))
    assert table.types["c"].type != "number"
    assert f"“{cells[1]}” is not written like" in notes(table)["mixed_notations"]


def test_a_time_of_two_parts_takes_the_scale_of_its_column():
    assert_allclose(column("7:30", "8h", "7h 15min", "6:45").frame.c, [450, 480, 435, 405])
    assert_allclose(column("59:30", "1:02:00", "48:15", "1:10:30").frame.c, [59.5, 62, 48.25, 70.5])


def test_a_two_digit_year_may_come_first():
    rows = "".join(f"24/01/{day:02},{day * day % 7}\n" for day in range(1, 29))
    assert_allclose(Upload.read("f", f"day,y\n{rows}".encode(), {}).source.columns[0], range(28))


@pytest.mark.parametrize("codes", [(-8, -8, -9), (8, 9, 9), (7, 9, 9), (-8, -9, -7, -2)])
def test_several_small_codes_are_asked_about(codes):
    assert "possible_code" in notes(column(*SCALE, *codes))


def test_question_numbers_under_a_heading_are_part_of_the_header():
    rows = "".join(f"P{i}x,{i % 5},{i * i % 4},{i % 3},{i * 7 % 11}\n" for i in range(20))
    table = read(f"name,Part A,,,mark\nname,1,2,3,mark\n{rows}")
    assert [*table.frame] == ["name", "Part A 1", "Part A 2", "Part A 3", "mark"]
