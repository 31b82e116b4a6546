"""From an Excel or OpenDocument workbook to rows of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from chalkfit import limits
from chalkfit.data.table import DataError

from .grid import check_size

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CELL_WITH_VALUE = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')


def is_workbook(content: bytes) -> bool:
    """Go by the content: files named .xls are often text, and the reverse happens too."""
    return content.startswith((ZIP, OLD_EXCEL))


def read_sheet(
    content: bytes, sheet: str | int | None
) -> tuple[Iterator[list[str]], str, list[str]]:
    """The rows of a sheet (by default the first with a table), its name, and all names."""
    try:
        if content.startswith(ZIP):
            check_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            sheet = names[sheet]
        if sheet is not None and sheet not in names:
            raise DataError(
                "sheet",
                "The workbook has no sheet {sheet}, only {names}.",
                sheet=[sheet],
                names=names,
            )
        sheets = (book.get_sheet_by_name(name) for name in names if sheet in (None, name))
        chosen = next((s for s in sheets if sheet or (s.height > 1 and s.width > 1)), None)
        chosen = chosen or book.get_sheet_by_index(0)
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        NotImplementedError,
        RuntimeError,
        EOFError,
        OSError,
    ) as error:
        raise DataError(
            "workbook",
            "This file is not a readable workbook: it is damaged, has a password, or is "
            "another kind of archive.",
        ) from error
    check_size(chosen.height - 1, chosen.width)
    rows = chosen.to_python(skip_empty_area=False)
    return ([as_text(cell) for cell in row] for row in rows), chosen.name, names


def check_archive(content: bytes) -> None:
    """Refuse a small file that unpacks to a huge one, or has one cell in a far corner."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(item.file_size for item in archive.infolist()) > limits.UNPACKED_MB * 2**20:
            raise DataError(
                "limit",
                "The workbook unpacks to more than {limit} MB. Save the one sheet that you need.",
                limit=limits.UNPACKED_MB,
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as file:
                    check_extent(iter(lambda file=file: file.read(2**22), b""))  # type: ignore[misc]


def check_extent(chunks: Iterator[bytes]) -> None:
    """The reader reserves memory for the whole rectangle around a sheet's cells."""
    height = width = 0
    for chunk in chunks:
        if cells := CELL_WITH_VALUE.findall(chunk):
            height = max(height, int(cells[-1][1]))
            for letters in {letters for letters, _ in cells}:
                width = max(width, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
            if height * width > 2 * limits.CELLS:
                check_size(height, width)


def as_text(cell: Any) -> str:
    """A cell as it would be typed. The number 1.234 becomes 1.2340, which cannot mean 1,234."""
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
