"""Files just past a limit, each read in a process of its own under a cap on memory."""

import io
import resource
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import openpyxl  # type: ignore[import-untyped]
import psutil

from chalkfit import limits
from chalkfit.data import DataError, read_table

from .report import row

SECONDS, TIMES = 2, 5
WIDTH = 25
TALL = limits.CELLS // WIDTH + 10
SHEET = "xl/worksheets/sheet1.xml"


def digits(rows: int, columns: int) -> list[list[int]]:
    """Cells that compress no better than real ones."""
    return np.random.default_rng(0).integers(100, size=(rows, columns)).tolist()


def text(rows: int, columns: int, end: str = "\n") -> bytes:
    """A CSV file."""
    lines: list[list[Any]] = [[f"x{j}" for j in range(columns)], *digits(rows, columns)]
    return end.join(",".join(map(str, line)) for line in lines).encode()


def workbook(rows: int, columns: int) -> bytes:
    """A sheet that does not state its size, as streaming writers leave it."""
    openpyxl.Workbook().save(empty := io.BytesIO())
    packed = io.BytesIO()
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in set(old.namelist()) - {SHEET}:
            new.writestr(name, old.read(name))
        with new.open(SHEET, "w") as sheet:
            sheet.write(old.read(SHEET).partition(b">")[0] + b"><sheetData>")
            for i, line in enumerate(digits(rows, columns), 1):
                cells = (f'<c r="{chr(65 + j)}{i}"><v>{v}</v></c>' for j, v in enumerate(line))
                sheet.write(f'<row r="{i}">{"".join(cells)}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")
    return packed.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    "A CSV file on one line": lambda: text(700_000, 20, ","),
    "Ten rows too many": lambda: text(limits.ROWS + 10, 19),
    "One column too many": lambda: text(4_000, limits.COLUMNS + 1),
    "Just too many cells": lambda: text(TALL, WIDTH),
    "Just too many cells, in a workbook": lambda: workbook(TALL, WIDTH),
}


def refusal(path: Path) -> tuple[str, float, float]:
    """The kind of error, its seconds, and the growth of memory in sizes of the file."""
    for small in (text(9, 3), workbook(9, 3)):  # load the libraries
        read_table(small, "small")
    content, before = path.read_bytes(), psutil.Process().memory_info()
    cap = before.data + TIMES * len(content)
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    start, kind = time.perf_counter(), "none"
    try:
        read_table(content, path.name)
    except (DataError, MemoryError) as error:
        kind = getattr(error, "kind", "out of memory")
    seconds = time.perf_counter() - start
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return kind, seconds, (1024 * int(peak) - before.rss) / len(content)


def run() -> None:
    """It needs Linux."""
    for name, make in FILES.items():
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            size = (path := Path(folder) / "large").write_bytes(make())
            kind, seconds, times = pool.submit(refusal, path).result()
        row(
            f"Refused: {name[0].lower()}{name[1:]}",
            f"{seconds:.2f} s, {times:.1f} times its size" + f" ({kind})" * (kind != "limit"),
            f"{size / 2**20:.0f} MB",
            f"{SECONDS} s, {TIMES} times",
            kind == "limit" and seconds <= SECONDS and times <= TIMES,
        )
