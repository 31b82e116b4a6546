import io
import subprocess
import sys
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkfit.data import DataError, read_table

CLEAN = (
    "城市,面积,价格\n北京,1250.5,3200000\n上海,980.25,2875000\n广州,77,450000\n北京,66.1,380000\n"
)
EXPECTED = pd.DataFrame(
    {
        "城市": ["北京", "上海", "广州", "北京"],
        "面积": [1250.5, 980.25, 77, 66.1],
        "价格": [3.2e6, 2.875e6, 4.5e5, 3.8e5],
    }
)


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, "f.csv", **options)


def notes(table):
    return {note.kind: str(note) for note in table.notes}


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVINGS = {
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "gbk": CLEAN.encode("gbk"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "european": CLEAN.replace(",", ";").replace(".", ",").replace("3200000", "3.200.000"),
    "spaces": CLEAN.replace(",", "   "),
    "padding": CLEAN.replace(",", " , "),
    "thousands": CLEAN.replace("1250.5", '"1,250.5"')
    .replace("450000", '"450,000"')
    .replace("3200000", "3 200 000"),
    "currency": CLEAN.replace("450000", "¥450000").replace("380000", "380000元"),
    "full width": CLEAN.replace("980.25", "９８０．２５"),
    "title": "房价,,\n\n" + CLEAN,
    "title with a comma": "Prices, 2024\n" + CLEAN,
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "empty rows and columns": "".join(f",{line},,\n,,,,,\n" for line in CLEAN.splitlines()),
    "workbook": workbook(
        ("notes", [["hello"]]), ("data", [[], list(EXPECTED), *EXPECTED.to_numpy().tolist()])
    ),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_a_file_as_saved_gives_the_clean_table(name):
    table = read(SAVINGS[name])
    pd.testing.assert_frame_equal(table.frame, EXPECTED)
    assert not {"ambiguous_number", "stray_word"} & set(notes(table))


def test_windows_1252_is_read_and_said():
    table = read("Größe;Café\n1,5;crème brûlée\n2,5;thé glacé\n3;café\n".encode("cp1252"))
    assert list(table.frame["Größe"]) == [1.5, 2.5, 3]
    assert "Windows-1252" in notes(table)["encoding"]


def test_percentages_gaps_and_odd_names():
    table = read("a,a,,b\n45%,?,1,x\n7.5%,#DIV/0!,2,y\nNA,3,4,z\n")
    assert list(table.frame) == ["a", "a (2)", "x3", "b"]
    np.testing.assert_array_equal(
        table.frame.iloc[:, :2], [[0.45, np.nan], [0.075, np.nan], [np.nan, 3]]
    )


def test_no_header_and_its_override():
    assert read("1,2,a\n3,4,b\n").frame.shape == (2, 3)
    assert list(read("2019,2020\n3,4\n", header=True).frame) == ["2019", "2020"]
    assert read("a,b\nc,d\n1,2\n", first_row=2).frame.shape == (1, 2)


def test_sheets_can_be_chosen_and_keep_their_numbers():
    content = workbook(("一", [["x", "y"], [1.234, 2]]), ("二", [["x", "y"], [5, 6]]))
    assert read(content).frame.x[0] == 1.234
    assert read(content, sheet="二").frame.x[0] == 5


@pytest.mark.parametrize(
    ("text", "kind", "said", "override", "value"),
    [
        ('x,y\n7,a\n"1,234",b\n', "ambiguous_number", "“x”, row 3", {"decimal": "."}, 1234),
        ("x;y\n7;a\n1.234;b\n", "ambiguous_number", "“x”, row 3", {"decimal": "."}, 1.234),
        ("x,y\n1,a\n2,b\nten,a\n4,b\n", "stray_word", "“x”, row 4", {"numbers": ["x"]}, 4),
        ("x,y\nEU,1\nNA,2\n", "missing_or_class", "“x”, row 3", {"na_is_missing": True}, np.nan),
        (
            "x,y\nyes,1\nyes,2\nYes,3\n",
            "similar_labels",
            "“x”, row 4",
            {"merge_labels": True},
            "yes",
        ),
    ],
)
def test_what_is_ambiguous_is_named_by_row_and_column_and_can_be_settled(
    text, kind, said, override, value
):
    doubtful, settled = read(text), read(text, **override)
    assert said in notes(doubtful)[kind]
    assert doubtful.frame.x.dtype == "str"
    assert kind not in notes(settled)
    np.testing.assert_equal(settled.frame.x.iloc[-1], value)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "Row 3 has 2 cells"),
        ('x,y\n1,"open\n2,b\n', "Row 2 has a quotation mark"),
        ("x,y\n", "no rows"),
        (b"", "empty"),
        (b"PK\x03\x04 broken", "not a readable workbook"),
        (b"\x00\x01\x02" * 50, "binary|not text"),
    ],
)
def test_an_unreadable_file_names_the_cause(content, reason):
    with pytest.raises(DataError, match=reason):
        read(content)


def test_stray_quotes_in_a_tab_separated_file_swallow_no_rows():
    assert len(read('kind\ttext\nham\t"so he said\nspam\twin\nham\tok" bye\n').frame) == 3


PIECES = [
    b",",
    b";",
    b"\t",
    b" ",
    b"\n",
    b"\r",
    b'"',
    b"1",
    b"2.5",
    b"1,234",
    b"a",
    b"NA",
    b"%",
    b"e999",
    "瓜".encode(),
    b"\xff",
    b"sep=",
]


@settings(max_examples=400)
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join))
def test_any_bytes_give_a_table_or_a_data_error(content):
    with suppress(DataError):
        table = read(content)
        assert len(table.frame) == len(table.rows) > 0
        assert table.frame.columns.is_unique
        assert all(map(str, table.notes))


def bomb():
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(501):
            part.write(bytes(2**20))
    return file.getvalue()


def far_corner():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file)
    return file.getvalue()


TOO_MUCH = {
    "50 MB": lambda: b"1,2\n" * 13_200_000,
    "500,000 rows": lambda: b"1,2\n" * 500_001,
    "2,000 columns": lambda: b"1," * 2_001 + b"\n",
    "10,000,000 cells": lambda: (b"1," * 999 + b"1\n") * 10_100,
    "500 MB": bomb,
    "500,000 rows.": far_corner,
}
CAPPED = """
import pathlib, resource, sys
from chalkfit.data import DataError, read_table
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
for path in sys.argv[1:]:
    try:
        read_table(pathlib.Path(path).read_bytes(), "big")
    except DataError as error:
        print(error)
"""


def test_every_limit_is_refused_under_a_cap_on_memory(tmp_path):
    paths = [tmp_path / str(i) for i in range(len(TOO_MUCH))]
    for path, make in zip(paths, TOO_MUCH.values(), strict=True):
        path.write_bytes(make())
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED, *paths],
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    for limit, line in zip(TOO_MUCH, ran.stdout.splitlines(), strict=True):
        assert limit in line
