"""From an Excel or OpenDocument workbook to rows of cells."""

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
#: A cell that is merged within so many rows belongs to a header.
HEADER_ROWS = 3
CHUNK, GLANCE = 2**22, 2**14
DAMAGE = (
    zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, OSError,
    ExpatError, UnicodeError,
)  # fmt: skip
SCRIPT = Path(__file__).with_name("workbook_process.py")
#: The memory that reading may take: in any case, for each unpacked byte, and at most.
LEAST_MEMORY, PER_BYTE, MOST_MEMORY = 120 << 20, 6, 800 << 20
MOST_SECONDS = 300


class Sheet(NamedTuple):
    """Its rows and its name; the names of the visible sheets; and a merged cell of its body."""

    rows: Iterator[list[str]]
    name: str
    visible: list[str]
    merged: str


def is_workbook(content: bytes) -> bool:
    """Go by the content: files named .xls are often text, and the reverse happens too."""
    return content.startswith((ZIP, OLD_EXCEL))


def memory_to_read(content: bytes) -> int:
    """Any honest workbook of this size needs less."""
    unpacked = 5 * len(content)  # a binary format holds a cell in far fewer bytes than XML does
    with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = max(unpacked, sum(item.file_size for item in archive.infolist()))
    return min(LEAST_MEMORY + PER_BYTE * unpacked, MOST_MEMORY)


def unreadable() -> DataError:
    """The error about a file that only looks like a workbook."""
    return DataError(
        "workbook",
        "This file is not a readable workbook: it is damaged, has a password, or is another kind "
        "of archive.",
    )


def too_wide() -> DataError:
    """The error about a workbook that takes far more memory than its size."""
    return DataError(
        "limit",
        "Reading this workbook takes too much memory, as it does if a stray cell lies far from the "
        "table. Copy the table to a new workbook, or save it as CSV.",
    )


def is_too_wide(content: bytes, error: ValueError) -> bool:
    """calamine has a limit of its own, but for an OpenDocument file it does not say so."""
    with suppress(*DAMAGE, ValueError):
        if (sheets := ods.sheets_of(content)).height * sheets.width > limits.CELLS:
            return True
    return "Cell limit" in str(error)


def replies(content: bytes, sheet: str | int | None, task: str) -> Generator[Any, None, None]:
    """What workbook_process.py says. Whatever goes wrong there is a `DataError`."""
    with suppress(*DAMAGE):  # opening it will name that
        if content.startswith(ZIP):
            check_archive(content)
    most, pipe = memory_to_read(content), subprocess.PIPE
    command = [sys.executable, "-P", str(SCRIPT)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin
        assert child.stdout
        threading.Thread(target=watch, args=(child, most), daemon=True).start()
        try:
            with child.stdin:
                pickle.dump((most, content, sheet, task), child.stdin)
            while (reply := pickle.load(child.stdout)) is not None:
                if isinstance(reply, BaseException):
                    raise reply
                yield reply
        except ValueError as error:
            raise (too_wide() if is_too_wide(content, error) else unreadable()) from error
        except (MemoryError, EOFError, pickle.UnpicklingError, OSError) as error:
            raise too_wide() from error
        finally:
            child.kill()


def watch(child: subprocess.Popen[bytes], most_bytes: int) -> None:
    """End the process if it takes too much memory or time."""
    deadline = time.monotonic() + MOST_SECONDS
    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
        while child.returncode is None:
            if process.memory_info().rss > most_bytes or time.monotonic() > deadline:
                child.kill()
            time.sleep(0.01)


def sheet_names(content: bytes) -> list[str]:
    """The sheets to choose from, even if the first choice was refused."""
    with suppress(DataError), closing(replies(content, None, "names")) as answers:
        return next(answers)[0]
    return []


def first_table(content: bytes) -> str:
    """The first sheet that has two rows and two columns, or else the very first."""
    with closing(replies(content, None, "first_table")) as answers:
        return next(answers)


def read_sheet(content: bytes, sheet: str | int | None, fill_merged: bool) -> Sheet:
    """One sheet, by default the fullest."""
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
            batches = [pickle.dumps(batch) for batch in answers]  # far smaller than as strings
        except DataError as error:
            raise bad_format(name) if error.kind == "workbook" else error from None
    if areas is None and fill_merged and content.startswith(ZIP):
        try:
            areas = ods.sheets_of(content).merged.get(name, [])
        except (*DAMAGE, ValueError) as error:
            raise unreadable() from error
    examples: list[str] = []

    def rows() -> Iterator[list[str]]:
        plain = (row for batch in batches for row in pickle.loads(batch))
        return filled_down(plain, areas, examples) if fill_merged and areas else plain

    if fill_merged and areas:
        next((row for row in rows() if examples), None)
    return Sheet(rows(), name, visible, examples[0] if examples else "")


def filled_down(
    rows: Iterator[list[str]], areas: list[ods.Area], examples: list[str]
) -> Iterator[list[str]]:
    """Only downward: a title that is merged across the columns must not pass for their names.

    `examples` gets the first merged cell below the header.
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


def bad_format(sheet: str) -> DataError:
    """The one thing that calamine fails at once it has read a sheet."""
    return DataError(
        "cell_format",
        "In the sheet {sheet}, a cell has the format of a date or a time, but holds a number that "
        "is too large for one. Give its column the format General, and save again.",
        sheet=[sheet],
    )


def check_archive(content: bytes) -> None:
    """Refuse a small file that unpacks to a huge one, or has one cell in a far corner."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(item.file_size for item in archive.infolist()) > limits.UNPACKED_MB * 2**20:
            raise DataError(
                "limit",
                "The workbook unpacks to more than {limit} MB. Save the one sheet that you need.",
                limit=limits.UNPACKED_MB,
            )
        sheets = [item for item in archive.infolist() if SHEET_FILE.fullmatch(item.filename)]
        if len(sheets) == 1:  # or else the large one may not be the one that is wanted
            # The ends of each chunk are enough to refuse a sheet that is just large.
            for glance in (GLANCE, CHUNK) if sheets[0].file_size > 8 * CHUNK else (CHUNK,):
                with archive.open(sheets[0]) as file:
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


def as_typed(text: str) -> str | float:
    """The number again, where reading has had to add a digit."""
    return float(text) if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{2}[1-9]0", text) else text
