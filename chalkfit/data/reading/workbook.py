"""From an Excel or OpenDocument workbook to rows of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from chalkfit import limits
from chalkfit.data.table import DataError

from . import ods
from .grid import check_size

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CELL_WITH_VALUE = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
#: The names of sheets that are about the data.
NOT_DATA = re.compile(
    r"(?i)code ?book|dictionary|read ?me|^(notes?|cover|about|info|legend|variables|metadata)$"
    r"|说明|字典|编码|封面"
)
#: A cell that is merged within so many rows belongs to a header.
HEADER_ROWS = 3
CHUNK, GLANCE = 2**22, 2**14
DAMAGE = (
    CalamineError, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError,
    OSError, ExpatError,
)  # fmt: skip


class Sheet(NamedTuple):
    """Its rows and its name; the names of the visible sheets; and a merged cell of its body."""

    rows: Iterator[list[str]]
    name: str
    visible: list[str]
    merged: str


def is_workbook(content: bytes) -> bool:
    """Go by the content: files named .xls are often text, and the reverse happens too."""
    return content.startswith((ZIP, OLD_EXCEL))


@contextmanager
def opened(content: bytes) -> Iterator[CalamineWorkbook]:
    """The workbook. Whatever goes wrong with it in the block is a `DataError`."""
    try:
        yield CalamineWorkbook.from_filelike(io.BytesIO(content))
    except DAMAGE as error:
        raise DataError(
            "workbook",
            "This file is not a readable workbook: it is damaged, has a password, or is "
            "another kind of archive.",
        ) from error


@contextmanager
def checked(content: bytes) -> Iterator[CalamineWorkbook]:
    """The workbook, unless it is too large to open."""
    with suppress(*DAMAGE):  # opening it will name that
        if content.startswith(ZIP):
            check_archive(content)
    with opened(content) as book:
        yield book


def visible(book: CalamineWorkbook) -> list[str]:
    """The sheets that its owner sees."""
    return [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]


def sheet_names(content: bytes) -> list[str]:
    """The sheets to choose from, even if the first choice was refused."""
    with suppress(DataError), checked(content) as book:
        return visible(book)
    return []


def read_sheet(content: bytes, sheet: str | int | None, fill_merged: bool) -> Sheet:
    """One sheet, by default the fullest."""
    with checked(content) as book:
        names, shown = book.sheet_names, visible(book)
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            sheet = names[sheet]
        if (sheet is not None and sheet not in names) or not shown:
            raise DataError(
                "sheet",
                "The workbook has no sheet {sheet}, only {names}.",
                sheet=[sheet],
                names=shown,
            )
        sheets = map(book.get_sheet_by_name, shown if sheet is None else [str(sheet)])
        chosen = max(sheets, key=fullness)
        check_size(chosen.height - 1, chosen.width)
        areas = chosen.merged_cell_ranges if fill_merged else []
        if areas is None:
            areas = ods.merged_areas(content, chosen.name) if content.startswith(ZIP) else []
    rows, example = cells_of(chosen, skip_empty_area=False), ""
    # Only downward: a title that is merged across the columns must not pass for their names.
    for (top, j), (bottom, _) in areas:
        for row in rows[top + 1 : bottom + 1] if rows and j < len(rows[0]) else []:
            row[j] = rows[top][j]
            example = as_text(row[j]) if bottom > HEADER_ROWS and row[j] != "" else example
    return Sheet(([as_text(cell) for cell in row] for row in rows), chosen.name, shown, example)


def cells_of(sheet: CalamineSheet, **options: Any) -> list[list[Any]]:
    """Its rows, as `to_python` gives them."""
    try:
        return sheet.to_python(**options)
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # calamine's PanicException is no Exception, and has no module
        raise DataError(
            "cell_format",
            "In the sheet {sheet}, a cell has the format of a date or a time, but holds a number "
            "that is too large for one. Give its column the format General, and save again.",
            sheet=[sheet.name],
        ) from error


def fullness(sheet: CalamineSheet) -> float:
    """About how many cells it has. A number counts double: a codebook or a cover has few."""
    top = [[0.0] * sheet.width]
    with suppress(DataError):  # that is said if this sheet is chosen
        top = cells_of(sheet, nrows=200) if sheet.height > 1 and sheet.width > 1 else []
    cells = sum((cell != "") + isinstance(cell, float | int) for row in top for cell in row)
    return cells * sheet.height / max(len(top), 1) / (1e6 if NOT_DATA.search(sheet.name) else 1)


def check_archive(content: bytes) -> None:
    """Refuse a small file that unpacks to a huge one, or has one cell in a far corner."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(item.file_size for item in archive.infolist()) > limits.UNPACKED_MB * 2**20:
            raise DataError(
                "limit",
                "The workbook unpacks to more than {limit} MB. Save the one sheet that you need.",
                limit=limits.UNPACKED_MB,
            )
        for item in archive.infolist():
            if item.filename.startswith("xl/worksheets/") and item.filename.endswith(".xml"):
                # A glance at the ends of each chunk is enough to refuse a sheet that is just large.
                for glance in (GLANCE, CHUNK) if item.file_size > 8 * CHUNK else (CHUNK,):
                    with archive.open(item) as file:
                        chunks = iter(partial(file.read, CHUNK), b"")
                        check_extent(c[:glance] + c[glance:][-glance:] for c in chunks)


def check_extent(chunks: Iterator[bytes]) -> None:
    """The reader reserves memory for the whole rectangle around a sheet's cells."""
    rows, columns = set[int](), set[int]()
    for chunk in chunks:
        if cells := CELL_WITH_VALUE.findall(chunk):
            rows |= {int(cells[0][1]), int(cells[-1][1])}
            for letters in {letters for letters, _ in cells}:
                columns.add(sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
            if max(rows) * max(columns) > 2 * limits.CELLS:
                check_size(max(rows), max(columns))
            check_size(max(rows) - min(rows), 1 + max(columns) - min(columns))


def as_text(cell: Any) -> str:
    """A cell as it would be typed. The number 1.234 becomes 1.2340, which cannot mean 1,234."""
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def as_typed(text: str) -> str | float:
    """The number again, where `as_text` has had to add a digit."""
    return float(text) if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{2}[1-9]0", text) else text
