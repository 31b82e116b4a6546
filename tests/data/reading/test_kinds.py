"""Kinds of file that people bring. Each has samples besides the one in tests/files/field."""

import datetime
import io
import json
import unicodedata
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from chalkfit.data import DataError, read_table
from chalkfit.data.uploads.upload import Upload
from tests.data.reading.test_reading import SAVINGS, notes, read, workbook

FILES = Path(__file__).parents[2] / "files"
BODY = "".join(f"{i % 7}.5,{(i * 5) % 11},{'ab'[i % 2]}\n" for i in range(30))
TABLE = read("p,q,kind\n" + BODY).frame


def column(*cells, name="c", **options):
    rows = "".join(f"{i % 3}.5\t{cell}\n" for i, cell in enumerate(cells))
    return read(f"v\t{name}\n{rows}", **options)


@pytest.mark.parametrize(
    "top",
    [
        "p,q,kind\nkg,cm,\n",
        "p,q,kind\n(kg),,\n",
        "p,q,kind\n-,-,\n",
        "p,q,kind\n,[cm],\n",
        "p,q,kind\ncontinuous,continuous,discrete\n,,class\n",
        'p,q,kind\nHow heavy?,How tall?,Which?\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"\n',
        "p,q,kind\n重量,高度,类别\n",
        "Results,Spring term\np,q,kind\n",
        "Results,Spring term,\np,q,kind\n",
        "Teacher:,Li,\nDate:,2024-03-01,\n\np,q,kind\n",
        "Class,3,\np,q,kind\nkg,cm,\n",
    ],
)
def test_titles_and_descriptions_are_not_cases(top):
    table = read(top + BODY)
    pd.testing.assert_frame_equal(table.frame, TABLE)
    assert {"title", "described"} & set(notes(table))


@pytest.mark.parametrize("title", ["Heights,Spring 2024\n", "Heights,of plants\n\n", "By:,Li\n"])
def test_a_title_of_two_cells_over_two_columns(title):
    assert list(read(title + "p,q\n1,2\n3,5\n4,4\n6,9\n").frame) == ["p", "q"]


@pytest.mark.parametrize(
    "first", ["NA,NA,a", "absent,absent,a", ",,b", "1.5,n/a,rare", "<5,<1,rare"]
)
def test_a_first_case_with_gaps_is_a_case(first):
    assert len(read(f"p,q,kind\n{first}\n{BODY}").frame) == 31


def test_a_row_of_one_word_describes_a_survey_without_numbers():
    answers = "".join(f"{'yn'[i % 2]},{'abc'[i % 3]}\n" for i in range(20))
    assert len(read("Cycle?,Where?\nResponse,Response\n" + answers).frame) == 20
    assert len(read("Cycle?,Where?\nResponse,Response\n" + answers, skip=0).frame) == 21


@pytest.mark.parametrize(
    ("name", "label", "is_id"),
    [
        ("", lambda i: 3 * i + i % 2, True),
        ("", lambda i: f"plot {i}", True),
        ("Sl. No", lambda i: 2 * i + 1, True),
        ("Patient", lambda i: i + 1, True),
        ("card", lambda i: 110101200503071200 + i, True),
        ("ticket", lambda i: f"{37 * i:04}", True),
        ("Customer No.", lambda i: 1001 + 7 * i, True),
        ("day", lambda i: i + 1, False),
        ("第几周", lambda i: i + 1, False),
        ("height", lambda i: 150 + i, False),
    ],
)
def test_row_labels_are_ids_and_a_clock_is_not(name, label, is_id):
    rows = "".join(f"{label(i)},{row}\n" for i, row in enumerate(BODY.splitlines()))
    table = read(f"{name},p,q,kind\n{rows}")
    assert table.ids == [table.frame.columns[0]] * is_id
    assert table.frame.iloc[:, 0].is_unique


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_r_gives_row_names_no_heading(separator):
    text = '"girth" "height"\n"3" 8.3 70\n"7" 8.6 65\n"12" 8.8 63\n'.replace(" ", separator)
    table = read(text)
    assert (list(table.frame.girth), len(table.ids)) == ([8.3, 8.6, 8.8], 1)


def test_single_quotes_are_quotes_and_apostrophes_are_not():
    quoted = read("town,n\n'Ely, Cambs',1\n'St John''s',2\n'Hull',3\n")
    assert list(quoted.frame.town) == ["Ely, Cambs", "St John's", "Hull"]
    assert list(read("town,n\nSt John's,1\n'tis,2\nboys',3\n").frame.town)[1:] == ["'tis", "boys'"]


ARFF = """% made up
@RELATION trees
@ATTRIBUTE 'leaf length' NUMERIC
@attribute kind {oak,'red maple'}
@DATA
1.5,oak
% a remark
?, 'red maple'
2.5,?
"""


def test_arff_is_read_and_its_sparse_form_named():
    table = read(ARFF)
    assert (list(table.frame), list(table.rows)) == (["leaf length", "kind"], [6, 8, 9])
    assert table.frame.astype(object).fillna("-").to_numpy().tolist() == [
        [1.5, "oak"],
        ["-", "red maple"],
        [2.5, "-"],
    ]
    with pytest.raises(DataError, match="ARFF"):
        read(ARFF + "{0 1.5}\n")


def test_years_are_a_header_unless_years_follow():
    assert list(read("land,2019,2020\nA,3.1,3.3\nB,5,7\n").frame) == ["land", "2019", "2020"]
    assert len(read("A,2019,2020\nB,2001,2007\nC,1999,2003\n").frame) == 3


@pytest.mark.parametrize(
    "pattern", ["{} kg", "{}公斤", "{} кг", "{}m²", "{} km/h", "{}°C", "{} Jahre", "{}万元"]
)
def test_numbers_with_one_unit_are_numbers(pattern):
    table = column(*(pattern.format(n) for n in ("24.8", "7", "1,200.5")), "", "0")
    np.testing.assert_equal(table.frame.c.to_numpy(), [24.8, 7, 1200.5, np.nan, 0])
    assert "“c”" in notes(table)["unit"]


def test_plurals_are_one_unit_and_two_units_are_named():
    assert list(column("1 year", "2 years", "10 years").frame.c) == [1, 2, 10]
    table = column(*(f"{n} kg" for n in range(12)), "500 g")
    assert (table.frame.c.dtype, "“500 g”" in notes(table)["mixed_units"]) == ("str", True)


@pytest.mark.parametrize("format", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y年%m月%d日",
                                    "%b %d, %Y", "%d.%m.%y", "%d-%b-%y",
                                    "%Y/%m/%d %H:%M"])  # fmt: skip
def test_a_date_is_days_from_the_first(format):
    days = [0, 3, 17, 40, 400]
    cells = [(datetime.datetime(2023, 1, 5) + datetime.timedelta(d)).strftime(format) for d in days]
    content = "when\ty\n" + "".join(f"{cell}\t{i % 3}\n" for i, cell in enumerate(cells))
    source = Upload.read("f.txt", content.encode(), {}).source
    assert (list(source.columns[0]), source.unit(0)) == (days, "days from 2023-01-05")
    assert list(source.table.frame.when) == cells


def test_a_date_that_reads_two_ways_is_named():
    table = column("01/01/2024", "01/02/2024", "01/03/2024")
    assert "row 3: in “01/02/2024”" in notes(table)["ambiguous_date"]
    assert table.types["c"].type == "category"


@pytest.mark.parametrize(
    "order",
    [
        ["5-9", "10-14", "100-200"],
        ["<18", "18-24", "25-64", "65+", "Prefer not to say"],
        ["Under $5,000", "$5,000-$9,999", "$10k or more"],
        ["3000以下", "3000-8000", "8000-1万", "1万以上"],
        ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree", "Don't know"],
        ["非常不满意", "不满意", "一般", "满意", "非常满意"],
        ["low", "medium", "high"],
        ["Under $25k", "$25-50k", "$50-100k", "$100k+"],
        ["5千以下", "5千-1万", "1-2万", "2万以上"],
        ["500-999", "1.000-1.999", "2 000-2 999"],
        ["Less than 30 minutes", "30-60 minutes", "1-2 hours", "More than 2 hours"],
        ["0.125-0.25", "0.25-0.5", "0.5-1"],
        ["高一", "高二", "高三"],
        ["Mon", "Wed", "Fri"],
        ["B2", "B10", "C1"],
        ["no", "yes"],
        ["-5", "-2", "3", "3+"],
    ],
)
def test_bands_and_answers_come_in_their_natural_order(order):
    content = "c\ty\n" + "".join(f"{cell}\t{i}.5\n" for i, cell in enumerate(sorted(order) * 3))
    assert Upload.read("f.txt", content.encode(), {}).source.categories(0)[1] == order


def test_labels_in_two_unicode_forms_are_one():
    assert set(column("café", "café", unicodedata.normalize("NFD", "café"), "tea").frame.c) == {
        "café",
        "tea",
    }
    assert list(column("A", "A", "Ａ", "B").frame.c) == [*"AAAB"]


@pytest.mark.parametrize("sign", "£¥€°é")
def test_valid_utf_8_is_never_taken_for_another_encoding(sign):
    assert list(read(f"x,price {sign}\n1,5\n2,7\n").frame) == ["x", f"price {sign}"]


def test_the_sheet_with_the_data_is_read_and_never_a_hidden_one():
    data = [["p", "q"], *([i, i * i] for i in range(9))]
    cover = [["Survey", "of plants"], ["By", "class 3"], ["About", "their heights"]]
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(("old", data * 9), ("cover", cover), ("data", data)))
    )
    book["old"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    table = read(file.getvalue())
    assert (table.options["sheet"], table.sheets) == ("data", ["cover", "data"])


def test_a_merged_label_belongs_to_its_rows_and_a_merged_title_is_a_title():
    rows = [["Marks"], ["group", "p", "q"], ["A", 1, 2], [None, 3, 4], ["B", 5, 6], [None, 7, 8]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(("s", rows))))
    for cells in ("A1:C1", "A3:A4", "A5:A6"):
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    assert list(read(file.getvalue()).frame.group) == [*"AABB"]


@pytest.mark.parametrize(
    "text",
    [
        "The cat sat down.\nA dog ran off.\nOne bird flew by.\n",
        "Hello, this is a note.\nIt has, as you see, three lines.\nGoodbye, then.\n",
        "name,email\nAnn Lee,ann@example.org\nBo Wu,bo@example.org\nCy Fox,cy@example.org\n",
        "id,name,email\n" + "".join(f"{i},N{i} Lee,n{i}@example.org\n" for i in range(20)),
    ],
)
def test_a_file_with_nothing_to_fit_is_refused(text):
    with pytest.raises(DataError) as refusal:
        Upload.read("f.txt", text.encode(), {})
    assert refusal.value.kind in ("too_few_columns", "uneven_rows")


def test_a_column_takes_the_type_the_gaps_and_the_order_that_are_chosen():
    def chosen(**choices):
        return column("01", "02", "-99", "01", columns={"c": choices})

    assert list(chosen(type="category").frame.c) == ["01", "02", "-99", "01"]
    np.testing.assert_equal(chosen(missing=["-99"]).frame.c.to_numpy(), [1, 2, np.nan, 1])
    assert chosen(type="id").ids == ["c"]
    assert chosen(type="category", levels=["02", "01"]).types["c"].levels == ["02", "01"]
    for wrong in ({"type": "float"}, {"missing": "x"}, {"dates": "%Q"}, {"colour": 1}):
        with pytest.raises(DataError, match="“c” are not valid"):
            chosen(**wrong)


SAMPLES = SAVINGS | {"arff": ARFF} | {
    path.name: path.read_bytes() for path in [*FILES.glob("*.csv"), *FILES.glob("field/*")]
}  # fmt: skip


@pytest.mark.parametrize("name", SAMPLES)
def test_a_tables_options_give_it_again_without_a_guess(name, monkeypatch):
    table = read(SAMPLES[name])
    for guess in (
        "formats.text.chardet", "formats.text.guess_separator", "formats.text.guess_quote",
        "structure.layout.first_table_row", "structure.layout.has_header",
        "structure.layout.describing_rows", "values.cells.units_in",
        "values.column_types.is_id", "values.dates.formats_of", "values.labels.respellings",
    ):  # fmt: skip
        monkeypatch.setattr(f"chalkfit.data.reading.{guess}", None)
    again = read(SAMPLES[name], **json.loads(json.dumps(table.options)))
    pd.testing.assert_frame_equal(again.frame, table.frame)
    assert again.options == table.options


@pytest.mark.parametrize(
    ("name", "rows", "types"),
    [
        ("type-rows.txt", 40, "number number category"),
        ("question-rows.csv", 40, "number number number"),
        ("response-row.csv", 40, "id category category category"),
        ("r-row-names.txt", 20, "id number number"),
        ("filtered-index.csv", 62, "id number number number"),
        ("serial-no.csv", 40, "id number number"),
        ("weka-arff.txt", 20, "category " * 5),
        ("single-quotes.csv", 20, "category number category"),
        ("pounds.csv", 4, "number number"),
        ("codebook-first.xlsx", 40, "number number number"),
        ("units.csv", 60, "number " * 4),
        ("dates.csv", 36, "date number"),
    ],
)
def test_files_from_the_field(name, rows, types):
    table = read_table(SAMPLES[name], name)
    assert (len(table.frame), [kind.type for kind in table.types.values()]) == (rows, types.split())


@pytest.mark.parametrize(
    ("cells", "odd"),
    [
        (["51%", "52%", "53%", "55"], "55"),
        (["50k", "1.2k", "7k", "900"], "900"),
        (["1.2万", "3万", "7万", "8000"], "8000"),
        (["$7", "$9", "€14"], "€14"),
        ([*(f"{n} m" for n in range(12)), "3 ms"], "3 ms"),
        ([*(f"{n} mW" for n in range(12)), "3 MW"], "3 MW"),
    ],
)
def test_numbers_on_two_scales_are_named_and_not_mixed(cells, odd):
    table = column(*cells)
    assert table.frame.c.dtype == "str"
    assert any(f"“{odd}”" in note for note in notes(table).values())


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["15/03/67", "15/03/68", "15/03/69"], [0, 366, 731]),
        (["2021.8", "2021.9", "2021.10", "2021.11", "2022.1"], [0, 31, 61, 92, 153]),
        ([*(f"2024-01-0{d}" for d in range(1, 6)), "9999-12-31"], [0, 1, 2, 3, 4, np.nan]),
    ],
)
def test_short_years_dotted_months_and_placeholders_keep_a_trend_true(cells, wanted):
    content = "when\ty\n" + "".join(f"{cell}\t{i % 3}\n" for i, cell in enumerate(cells))
    np.testing.assert_equal(list(Upload.read("f", content.encode(), {}).source.columns[0]), wanted)


@pytest.mark.parametrize(
    "cells", [[f"20{y:02}-{y + 1:02}" for y in range(14)], ["(1)", "(2)", "(3)"] * 2]
)
def test_school_years_and_coded_answers_are_categories(cells):
    assert column(*cells).types["c"].type == "category"


def test_rows_of_full_marks_and_averages_are_left_out():
    marks = "".join(f"pupil {i},{i}\n" for i in range(20))
    table = read(f"name,mark\nPoints Possible,20\n{marks}平均分,9.5\n最高分,19\n")
    assert list(table.frame.mark) == [*range(20)]
    assert "2, 23, 24" in notes(table)["summary_rows"]


def test_arff_categories_of_digits_and_a_long_codebook():
    arff = "@relation r\n@attribute 'a b' {1,2}\n@attribute y real\n@data\n1,5 % why\n2,7\n"
    assert [kind.type for kind in read(arff).types.values()] == ["category", "number"]
    codes, data = [["var", "code", "label"], *[["q", 1, "x"]] * 60], [["p", "q"], [1, 2], [3, 4]]
    assert read_table(workbook(("Codebook", codes), ("S", data)), "f").options["sheet"] == "S"
