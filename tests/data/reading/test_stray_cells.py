"""A tiny workbook with one cell in a far corner must not take the server's memory, or end it."""

import io
import zipfile

import pytest

from chalkfit.data import DataError, read_table
from chalkfit.data.reading.formats import workbook as reader
from tests.data.reading.test_reading import workbook

ODF = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def opendocument(empty_rows, empty_columns):
    def row(*values, gap=""):
        cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
        return f"<table:table-row>{gap}{''.join(map(cell.format, values))}</table:table-row>"

    far = f'<table:table-row table:number-rows-repeated="{empty_rows}"><table:table-cell/>'
    far += "</table:table-row>"
    far += row(7, gap=f'<table:table-cell table:number-columns-repeated="{empty_columns}"/>')
    return zipped({
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
        "content.xml": f'<office:document-content xmlns:office="{ODF}:office:1.0" '
        f'xmlns:table="{ODF}:table:1.0"><office:body><office:spreadsheet>'
        f'<table:table table:name="S">{row(1, 2)}{row(3, 5)}{row(4, 9)}{far}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    })  # fmt: skip


def prefixed_excel(corner):
    with zipfile.ZipFile(io.BytesIO(workbook(("S", [[1, 2]])))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    rows = "".join(
        f'<x:row><x:c r="{cell}"><x:v>1</x:v></x:c></x:row>' for cell in ("A1", "B2", corner)
    )
    parts["xl/worksheets/sheet1.xml"] = (
        '<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f"<x:sheetData>{rows}</x:sheetData></x:worksheet>"
    )
    return zipped(parts)


STRAY = {
    "ods": opendocument(1_048_000, 29),
    "ods, farthest": opendocument(1_048_000, 16_000),
    "xlsx": prefixed_excel("AD1048042"),
    "xlsx, farthest": prefixed_excel("XFD1048576"),
}


@pytest.mark.parametrize("name", STRAY)
def test_it_is_refused_with_the_cause(name):
    with pytest.raises(DataError, match="stray cell"):
        read_table(STRAY[name], "f")
    assert reader.sheet_names(STRAY[name]) in ([], ["S"])


def test_the_same_files_without_the_distance_are_read():
    assert len(read_table(opendocument(1, 1), "f", header=False).frame) == 4
    assert len(read_table(prefixed_excel("B3"), "f", header=False, left_out=[]).frame) == 3


def test_where_the_system_sets_no_limit_the_process_is_watched(monkeypatch, tmp_path):
    script = reader.SCRIPT.read_text("utf-8").replace("import resource", "raise ImportError")
    (tmp_path / "script.py").write_text(script, "utf-8")
    monkeypatch.setattr(reader, "SCRIPT", tmp_path / "script.py")
    with pytest.raises(DataError, match="stray cell"):
        read_table(STRAY["ods"], "f")
