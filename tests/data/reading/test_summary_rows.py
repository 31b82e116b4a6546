"""Totals, means and full marks are no cases; and no case is mistaken for one."""

import numpy as np
import pandas as pd
import pytest

from tests.data.reading.test_reading import notes, read

MARKS = ["quiz", "essay", "exam"]


def pupils(m=24, seed=0, decimals=0):
    rng = np.random.default_rng(seed)
    marks = rng.uniform([2, 5, 30], [9.4, 19, 96], (m, 3)).round(decimals)
    return pd.DataFrame(marks, columns=MARKS).assign(name=[f"Pupil {i}x" for i in range(m)])[
        ["name", *MARKS]
    ]


def with_row(cases, place, label, values):
    row = pd.DataFrame([[label, *values]], columns=cases.columns)
    return pd.concat([cases[:place], row, cases[place:]])


def saved(frame, **options):
    return read(frame.to_csv(index=False, float_format="%.12g"), **options)


def assert_holds_only(table, cases):
    assert table.frame[MARKS].to_numpy().tolist() == cases[MARKS].to_numpy().tolist()
    assert "summary_rows" in notes(table)


@pytest.mark.parametrize("place", [0, 11, 24])
@pytest.mark.parametrize("label", ["Class total", "Avg", "小计", "", "Yhteensä", "Σ"])
@pytest.mark.parametrize("how", ["sum", "mean"])
def test_a_total_or_a_mean_is_left_out_under_any_label_and_anywhere(how, label, place):
    for seed in range(5):
        cases = pupils(seed=seed, decimals=seed % 2)
        summary = cases[MARKS].agg(how).round(2)
        assert_holds_only(saved(with_row(cases, place, label, summary)), cases)


@pytest.mark.parametrize("m", [6, 60, 20_000])
@pytest.mark.parametrize("how", ["sum", "mean"])
def test_it_needs_no_column_of_labels(how, m):
    cases = pupils(m)
    frame = with_row(cases, m, "", cases[MARKS].agg(how).round(3))
    assert_holds_only(saved(frame[MARKS]), cases)


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("label", ["小计", "", "Room {}"])
def test_subtotals_and_their_grand_total(label, above):
    cases = pupils(27)
    parts = [
        with_row(part, 0 if above else len(part), label.format(i), part[MARKS].sum())
        for i, part in enumerate([cases[:8], cases[8:15], cases[15:]])
    ]
    assert_holds_only(saved(with_row(pd.concat(parts), 30, "", cases[MARKS].sum())), cases)


def test_several_statistics_under_a_table():
    frame = cases = pupils()
    for how in ("sum", "mean", "max", "min", "median", "std"):
        frame = with_row(frame, len(frame), how, cases[MARKS].agg(how).round(2))
    assert_holds_only(saved(frame), cases)


def test_a_total_skips_the_gaps_and_may_leave_a_column_empty():
    cases = pupils()
    cases.loc[[3, 9], "essay"] = np.nan
    table = saved(with_row(cases, 24, "", [np.nan, *cases[MARKS[1:]].sum()]))
    assert list(table.frame.exam) == list(cases.exam)


@pytest.mark.parametrize("place", [0, 24])
@pytest.mark.parametrize("label", ["Points", "Out of", "满分", ""])
def test_full_marks(label, place):
    assert_holds_only(saved(with_row(pupils(), place, label, [10, 20, 100])), pupils())


def test_a_pupil_with_full_marks_is_asked_about():
    table = saved(with_row(pupils(), 0, "Ada", [10, 20, 100]))
    assert len(table.frame) == 25
    assert "Is row 2 (“Ada”) a case?" in notes(table)["possible_summary"]


@pytest.mark.parametrize("name", ["Max", "Total Recall", "Sum Ting", "平均君"])
def test_a_name_alone_makes_no_summary(name):
    table = saved(with_row(pupils(), 24, name, [4, 15, 72]))
    assert len(table.frame) == 25
    assert not {"summary_rows", "possible_summary"} & notes(table).keys()


@pytest.mark.parametrize("name", ["Max", "Total Recall"])
def test_such_a_name_near_the_means_is_a_question(name):
    table = saved(with_row(pupils(), 24, name, [5, 12, 61]))  # the means are 5.6, 12.3 and 60.8
    assert len(table.frame) == 25
    assert "possible_summary" in notes(table)


def test_the_row_comes_back_on_request():
    cases = pupils()
    assert len(saved(with_row(cases, 24, "Total", cases[MARKS].sum()), left_out=[]).frame) == 25


def test_ordinary_tables_lose_no_row_and_no_cell():
    rng = np.random.default_rng(0)
    kinds = [
        lambda m: rng.integers(0, 2, m),
        lambda m: rng.integers(1, 6, m),
        lambda m: rng.integers(0, 101, m),
        lambda m: rng.normal(5, 6, m).round(rng.integers(3)),
        lambda m: rng.lognormal(2, 1.5, m).round(rng.integers(3)),
        lambda m: rng.poisson(rng.choice([0.5, 3, 20]), m),
        lambda m: np.arange(m) + 1,
        lambda m: np.linspace(0, 10, m).round(2),
        lambda m: 0.8 ** np.arange(m),
        np.zeros,
    ]
    for _ in range(300):
        m = rng.choice([6, 10, 20, 40, 100])
        frame = pd.DataFrame({f"c{j}": rng.choice(kinds)(m) for j in range(rng.integers(2, 7))})
        np.testing.assert_allclose(saved(frame).frame.astype(float), frame)


def test_rows_that_no_arithmetic_confirms_are_asked_about():
    cases = pupils()
    with_mean = with_row(cases, 24, "mean", cases[MARKS].mean().round(2))
    for frame in (
        with_row(with_mean, 25, "CV%", [41.2, 30.5, 33.1]),
        with_row(cases, 0, "权重", [20, 30, 50]),
        with_row(cases, 9, "World", 1.7 * cases[MARKS].sum()),
    ):
        assert "possible_summary" in notes(saved(frame))
