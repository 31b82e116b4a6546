"""A second file is read as the first was."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import chalkfit
from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.tables import own_predictions, score_on
from devtools.scenes import result_of
from tests.data.reading.test_reading import workbook

RNG = np.random.default_rng(0)
D = pd.DataFrame({
    "pay": RNG.integers(20, 90, 60) * 1_000 + 0.5, "dept": RNG.choice(["01", "02", "X9"], 60),
    "hours": RNG.uniform(1, 9, 60).round(1), "mark": RNG.normal(60, 9, 60).round(1),
})  # fmt: skip
OLS = smf.ols("mark ~ pay + dept + hours", D).fit()


def expected(pay=40_000, dept="01", hours=2.5):
    return OLS.predict(pd.DataFrame({"pay": [pay], "dept": dept, "hours": hours})).item()


@pytest.fixture
def predict(tmp_path):
    def predict(second, first=None, link="linear?solver=exact", **options):
        one, two = tmp_path / "first.csv", tmp_path / "second.csv"
        one.write_text(first or D.to_csv(index=False), "utf-8")
        two.write_bytes(second.encode() if isinstance(second, str) else second)
        return chalkfit.view(link, file=one).predict(two, **options)

    return predict


def test_marks_are_those_of_the_first_file(predict):
    european = D.to_csv(index=False, sep=";", decimal=",")
    found = predict("pay;dept;hours\n40.000;01;3\n", european)
    assert_allclose(found.prediction, expected(hours=3))
    assert_allclose(predict('pay,dept,hours\n"40,000",01,3\n').prediction, expected(hours=3))


def test_every_row_returns_unchanged_and_a_word_spoils_only_its_own(predict):
    rows = [["00901", "40000", "01", " 2.50"], [""] * 4,
            ["110101200503071234", "4e4", "02", "absent"],
            ["7", "40000", "Y1", "2.5"], ["8", "40000", "x9", "2.5"], [""] * 4]  # fmt: skip
    found = predict("who,Pay,dept,Hours\n" + "".join(",".join(row) + "\n" for row in rows))
    assert found.iloc[:, :4].to_numpy().tolist() == rows
    assert_allclose(
        found.prediction, [expected(), np.nan, np.nan, np.nan, expected(dept="X9"), np.nan]
    )
    assert ["“hours”" in found.note[2], "“dept”" in found.note[3]] == [True, True]


def test_a_word_in_the_first_row_is_no_description_of_the_columns(predict):
    found = predict("pay,dept,hours\nsecret,02,absent\n" + "40000,01,2.5\n" * 5)
    assert_allclose(found.prediction, [np.nan] + 5 * [expected()])


def test_a_workbook_has_its_sheet_found_and_its_codes_matched(predict):
    head = ["pay", "dept", "hours"]
    book = workbook(("big", [["a", "b"]] + 50 * [[1, 2]]), ("new", [head, [40_000, 1, 1.234]]),
                    ("newer", [head, [40_000, 2, 2.5]]))  # fmt: skip
    found = predict(book)
    assert (found.hours[0], found.prediction[0]) == (1.234, pytest.approx(expected(hours=1.234)))
    assert_allclose(predict(book, sheet="newer").prediction, expected(dept="02"))


def test_gaps_are_filled_with_the_first_files_mean(predict):
    found = predict(
        "pay,dept,hours\n40000,01,\n,,\n40000,01,oops\n", link="linear?solver=exact&missing=fill"
    )
    assert_allclose(found.prediction, [expected(hours=D.hours.mean()), np.nan, np.nan])


def test_one_column_with_spaces_units_and_no_header(predict):
    line = "floor area,rent\n1 m2,3\n2 m2,5\n3 m2,7\n"
    assert_allclose(predict("floor area\n4 m2\n\n5 m2\n", line).prediction, [9, np.nan, 11])
    assert_allclose(predict("4\n5\n", "1,3\n2,5\n3,7\n").prediction, [9, 11])


def test_an_absent_column_is_named_beside_the_nearest(predict):
    with pytest.raises(DataError, match=r"lacks the columns “hours”\. It has “hour”"):
        predict("who,pay,dept,hour\na,1,01,2\n")


def test_a_file_with_the_target_gets_its_score():
    fit, new = chalkfit.view("linear?solver=exact", file=D)._fit, D[:20].copy()
    error = np.sqrt((OLS.resid[1:20] ** 2).mean())
    new.loc[0, "mark"] = np.nan
    sheet = score_on(fit, new)
    assert (sheet.rows[0][1], "19 of 20" in sheet.note) == (pytest.approx(error), True)
    assert score_on(fit, new.drop(columns="mark")) is None


GERMAN, PLAIN = "x;y\n1.000;1.000\n2,5;2,5\n70;70\n", "x,y\n1000,1000\n2.5,2.5\n70,70\n"
SHARES = "x,y\n20%,20\n35%,35\n70%,70\n"


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        (GERMAN, "x\n40.000\n35.5\n", [np.nan, 35.5]),
        (GERMAN, "x\n1.234\n35.5\n2.25\n", [1.234, 35.5, 2.25]),
        (GERMAN, workbook(("s", [["x"], [21.234], [40]])), [21.234, 40]),
        (PLAIN, 'x\n"40,000"\n"35,00"\n', [np.nan, 35]),
        (PLAIN, "x\n80%\n80\n", [np.nan, 80]),
        (SHARES, "x\n30%\n30\n0.3\n", [30, np.nan, 30]),
        ("x,y\n1万,1\n2万,2\n5万,5\n", "x\n3万\n30000\n", [3, np.nan]),
        ("x,y\n2024-01-01,0\n2024-01-03,2\n", "x\n0224-04-01\n2024-01-05\n", [np.nan, 4]),
    ],
    ids=range(8),
)
def test_a_cell_on_another_scale_is_read_rightly_or_not_at_all(predict, first, second, wanted):
    assert_allclose(predict(second, first).prediction, wanted)


DAYS = pd.date_range("2023-01-03", periods=40, freq="11D")
SALES = pd.DataFrame({"sold": DAYS, "price": 100 + 3.0 * np.arange(40)})


def test_a_second_file_may_prove_another_order_of_day_and_month(predict):
    first = SALES.to_csv(index=False, date_format="%d/%m/%Y")
    found = predict("sold\n11/04/2023\n03/29/2024\n", first).prediction
    assert_allclose(found, 100 + 3 * np.array([305, 451]) / 11)
    assert_allclose(predict("sold\n11/04/2023\n", first).prediction, 100 + 3 * 98 / 11)


def test_percentages_and_plain_dates_after_a_workbook(tmp_path):
    off = np.arange(40) * 7 % 30 / 100
    rows = zip(DAYS.to_pydatetime(), off, SALES.price - 50 * off, strict=True)
    (first := tmp_path / "a.xlsx").write_bytes(workbook(("S", [["sold", "off", "price"], *rows])))
    (second := tmp_path / "b.csv").write_text("sold,off\n2023-01-14,15%\n")
    found = chalkfit.view("linear?solver=exact", first).predict(second)
    assert_allclose(found.prediction, 103 - 7.5)


def test_a_log_of_a_negative_number_is_not_filled_like_a_gap():
    link = "linear?solver=exact&missing=fill&derived=log_2_0&target=3&features=0_4"
    found = chalkfit.view(link, D).predict(pd.DataFrame({"pay": 4e4, "hours": [-1, np.nan, 2]}))
    assert found.prediction.isna().tolist() == [True, False, False]


def test_a_models_own_predictions_have_their_ids_and_dates():
    ids = [f"A-{i:03}" for i in range(40)]
    upload = Upload.read("f.csv", SALES.assign(id=ids).to_csv(index=False).encode(), {})
    own = own_predictions(result_of("linear?solver=exact", upload).fitted.at(-1))
    assert (list(own["id"]), own.sold.iloc[1]) == (ids, "2023-01-14")
