"""A script that reads a workbook in a process of its own. It imports only calamine.

calamine allocates the whole rectangle around a sheet's cells before anything can be checked, and it
ends the process if that fails. So it must not run in the server's process.

The script reads a pickled request from its input, and writes pickled replies to its output.
"""

import io
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

#: Sheets with these names describe the data and do not hold it.
NOT_DATA = re.compile(
    r"(?i)code ?book|dictionary|read ?me|^(notes?|cover|about|info|legend|variables|metadata)$"
    r"|说明|字典|编码|封面"
)
BATCH_CELLS = 100_000


def as_text(cell: Any) -> str:
    """Return a cell as text. The number 1.234 becomes 1.2340, which cannot be read as 1234."""
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def is_table(sheet: CalamineSheet) -> bool:
    """Return whether the sheet has at least two rows and two columns."""
    return sheet.height > 1 and sheet.width > 1


def amount_of_data(sheet: CalamineSheet) -> float:
    """Estimate the number of filled cells. Numbers count twice, since a cover sheet has few."""
    top: list[list[Any]] = [[0.0] * sheet.width]
    with suppress(BaseException):  # The error is reported later if this sheet is chosen.
        top = sheet.to_python(nrows=200) if is_table(sheet) else []
    cells = sum((cell != "") + isinstance(cell, float | int) for row in top for cell in row)
    return cells * sheet.height / max(len(top), 1) / (1e6 if NOT_DATA.search(sheet.name) else 1)


def merged_areas(sheet: CalamineSheet) -> list[Any] | None:
    """Return the sheet's merged areas, or None for OpenDocument, where calamine cannot tell."""
    with suppress(CalamineError):
        return sheet.merged_cell_ranges
    return None


def replies(content: bytes, wanted: str | int | None, task: str) -> Iterator[Any]:
    """Yield the replies to a task, which is "names", "first_table" or "rows".

    For "rows", they are the visible sheets, the chosen sheet's name and size, and batches of rows.
    """
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if task == "first_table":
        yield next((name for name in names if is_table(book.get_sheet_by_name(name))), names[0])
        return
    wanted = names[wanted] if isinstance(wanted, int) and 0 <= wanted < len(names) else wanted
    yield visible, bool(visible) and (wanted is None or wanted in names)
    if task == "rows":
        sheets = map(book.get_sheet_by_name, visible if wanted is None else [str(wanted)])
        sheet = max(sheets, key=amount_of_data)
        yield sheet.name, sheet.height, sheet.width, merged_areas(sheet)
        rows = sheet.to_python(skip_empty_area=False)
        size = 1 + BATCH_CELLS // max(len(rows[0]) if rows else 1, 1)
        for start in range(0, len(rows), size):
            yield [[as_text(cell) for cell in row] for row in rows[start : start + size]]


def main() -> None:
    """Answer one request. The last reply is None, or else the error."""
    most_bytes, *request = pickle.load(sys.stdin.buffer)
    # Where this fails, the parent process still watches the memory.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    last: BaseException | None = None
    try:
        for reply in replies(*request):
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except MemoryError as error:
        last = error
    except BaseException as error:  # calamine's PanicException is not an Exception.
        last = ValueError(str(error))
    pickle.dump(last, sys.stdout.buffer)


if __name__ == "__main__":
    main()
