"""Turn an Excel or OpenDocument workbook into rows of cells."""

import io
import pickle
import re
import subprocess
import sys
import threading
import time
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

import psutil

from chalkfit import limits
from chalkfit.data.reading.grid import check_size
from chalkfit.data.table import DataError

from . import ods

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CELL_WITH_VALUE = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
SHEET_FILE = re.compile(r"xl/worksheets/[^/]+\.xml")
#: A cell that is merged only within this many top rows belongs to a header.
HEADER_ROWS = 3
CHUNK, CHUNK_ENDS = 2**22, 2**14
DAMAGE = (
    zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, OSError,
    ExpatError, UnicodeError,
)  # fmt: skip
SCRIPT = Path(__file__).with_name("workbook_process.py")
#: Reading may take a fixed amount of memory and more for each unpacked byte, up to a maximum.
LEAST_MEMORY, PER_BYTE, MOST_MEMORY = 120 << 20, 6, 800 << 20
MOST_SECONDS = 300


class Sheet(NamedTuple):
    """A sheet's rows and name, the names of all visible sheets, and an example of a merged cell."""

    rows: Iterator[list[str]]
    name: str
    visible: list[str]
    merged: str


def is_workbook(content: bytes) -> bool:
    """Return whether the content is a workbook. The extension of a file is often wrong."""
    return content.startswith((ZIP, OLD_EXCEL))


def memory_to_read(content: bytes) -> int:
    """Return a limit on memory, in bytes, that is enough for an ordinary workbook of this size."""
    unpacked = 5 * len(content)  # A binary format holds a cell in far fewer bytes than XML does.
    with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = max(unpacked, sum(item.file_size for item in archive.infolist()))
    return min(LEAST_MEMORY + PER_BYTE * unpacked, MOST_MEMORY)


def unreadable_error() -> DataError:
    """Return the error for a file that only looks like a workbook."""
    return DataError(
        "workbook",
        "This file is not a readable workbook: it is damaged, has a password, or is another kind "
        "of archive.",
    )


def memory_error() -> DataError:
    """Return the error for a workbook that takes far more memory than its size suggests."""
    return DataError(
        "limit",
        "Reading this workbook takes too much memory, as it does if a stray cell lies far from the "
        "table. Copy the table to a new workbook, or save it as CSV.",
    )


def exceeds_cell_limit(content: bytes, error: ValueError) -> bool:
    """Return whether calamine failed at its limit on cells. For OpenDocument it does not say."""
    with suppress(*DAMAGE, ValueError):
        if (sheets := ods.sheets_of(content)).height * sheets.width > limits.CELLS:
            return True
    return "Cell limit" in str(error)


def replies(content: bytes, sheet: str | int | None, task: str) -> Generator[Any, None, None]:
    """Run workbook_process.py and yield its replies. Any failure becomes a `DataError`."""
    with suppress(*DAMAGE):  # The child process will report the damage.
        if content.startswith(ZIP):
            check_archive(content)
    most, pipe = memory_to_read(content), subprocess.PIPE
    command = [sys.executable, "-P", str(SCRIPT)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin
        assert child.stdout
        threading.Thread(target=enforce_limits, args=(child, most), daemon=True).start()
        try:
            with child.stdin:
                pickle.dump((most, content, sheet, task), child.stdin)
            while (reply := pickle.load(child.stdout)) is not None:
                if isinstance(reply, BaseException):
                    raise reply
                yield reply
        except ValueError as error:
            raise (
                memory_error() if exceeds_cell_limit(content, error) else unreadable_error()
            ) from error
        except (MemoryError, EOFError, pickle.UnpicklingError, OSError) as error:
            raise memory_error() from error
        finally:
            child.kill()


def enforce_limits(child: subprocess.Popen[bytes], most_bytes: int) -> None:
    """End the child process if it takes too much memory or time."""
    deadline = time.monotonic() + MOST_SECONDS
    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
        while child.returncode is None:
            if process.memory_info().rss > most_bytes or time.monotonic() > deadline:
                child.kill()
            time.sleep(0.01)


def sheet_names(content: bytes) -> list[str]:
    """Return the names of the visible sheets, or [] if the workbook cannot be opened."""
    with suppress(DataError), closing(replies(content, None, "names")) as answers:
        return next(answers)[0]
    return []


def first_table(content: bytes) -> str:
    """Return the name of the first sheet with two rows and two columns, or else of the first."""
    with closing(replies(content, None, "first_table")) as answers:
        return next(answers)


def read_sheet(content: bytes, sheet: str | int | None, fill_merged: bool) -> Sheet:
    """Read one sheet. By default it is the one with the most data."""
    with closing(replies(content, sheet, "rows")) as answers:
        visible, is_there = next(answers)
        if not is_there:
            raise DataError(
                "sheet", "The workbook has no sheet {sheet}, only {names}.", sheet=[sheet],
                names=visible,
            )  # fmt: skip
        name, height, width, areas = next(answers)
        check_size(height - 1, width)
        try:
            # Pickled rows take far less memory than strings.
            batches = [pickle.dumps(batch) for batch in answers]
        except DataError as error:
            raise cell_format_error(name) if error.kind == "workbook" else error from None
    if areas is None and fill_merged and content.startswith(ZIP):
        try:
            areas = ods.sheets_of(content).merged.get(name, [])
        except (*DAMAGE, ValueError) as error:
            raise unreadable_error() from error
    examples: list[str] = []

    def rows() -> Iterator[list[str]]:
        plain = (row for batch in batches for row in pickle.loads(batch))
        return fill_merged_cells(plain, areas, examples) if fill_merged and areas else plain

    if fill_merged and areas:
        next((row for row in rows() if examples), None)
    return Sheet(rows(), name, visible, examples[0] if examples else "")


def fill_merged_cells(
    rows: Iterator[list[str]], areas: list[ods.Area], examples: list[str]
) -> Iterator[list[str]]:
    """Yield the rows with each merged cell repeated downward.

    A cell is not repeated sideways, because a merged title would then look like a header. The first
    merged cell below the header is appended to `examples`.
    """
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, j), (bottom, _right) in areas:
        starts.setdefault(top, []).append((j, bottom))
    running: dict[int, tuple[int, str]] = {}
    for i, row in enumerate(rows):
        for j, (bottom, cell) in running.items():
            row[j] = cell
            if bottom > HEADER_ROWS and cell and not examples:
                examples.append(cell)
        running |= {j: (bottom, row[j]) for j, bottom in starts.get(i, ()) if j < len(row)}
        running = {j: merged for j, merged in running.items() if merged[0] > i}
        yield row


def cell_format_error(sheet: str) -> DataError:
    """Return the error for a date cell whose number is too large, at which calamine fails."""
    return DataError(
        "cell_format",
        "In the sheet {sheet}, a cell has the format of a date or a time, but holds a number that "
        "is too large for one. Give its column the format General, and save again.",
        sheet=[sheet],
    )


def check_archive(content: bytes) -> None:
    """Refuse a small file that unpacks to a huge one, or that has a cell far from the table."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(item.file_size for item in archive.infolist()) > limits.UNPACKED_MB * 2**20:
            raise DataError(
                "limit",
                "The workbook unpacks to more than {limit} MB. Save the one sheet that you need.",
                limit=limits.UNPACKED_MB,
            )
        sheets = [item for item in archive.infolist() if SHEET_FILE.fullmatch(item.filename)]
        # Among several sheets, the large one may not be the one that is wanted.
        if len(sheets) == 1:
            # The ends of each chunk are enough to refuse a sheet that is just large.
            for glance in (CHUNK_ENDS, CHUNK) if sheets[0].file_size > 8 * CHUNK else (CHUNK,):
                with archive.open(sheets[0]) as file:
                    chunks = iter(partial(file.read, CHUNK), b"")
                    check_extent(c[:glance] + c[glance:][-glance:] for c in chunks)


def check_extent(chunks: Iterator[bytes]) -> None:
    """Refuse a sheet whose cells span too large a rectangle, since calamine allocates it all."""
    rows, columns = set[int](), set[int]()
    for chunk in chunks:
        if cells := CELL_WITH_VALUE.findall(chunk):
            rows |= {int(cells[0][1]), int(cells[-1][1])}
            for letters in {letters for letters, _ in cells}:
                columns.add(sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
            if max(rows) * max(columns) > 2 * limits.CELLS:
                check_size(max(rows), max(columns))
            check_size(max(rows) - min(rows), 1 + max(columns) - min(columns))


def original_number(text: str) -> str | float:
    """Return the number if `workbook_process.as_text` added a zero to it, and else the text."""
    return float(text) if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{2}[1-9]0", text) else text
