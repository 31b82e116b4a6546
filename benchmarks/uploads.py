"""From a file to a picture, at two sizes; and reading alone, beside plain pandas."""

import io
import time

import pandas as pd
from playwright.sync_api import Browser

from chalkfit.data import read_table
from devtools.browser import chromium
from devtools.server import serving

from .report import row
from .samples import memory_of, seconds, table
from .watching import go, projector, upload


def to_picture(browser: Browser, content: bytes) -> tuple[float, float]:
    """Seconds from choosing the file to GDA's picture, and the server's peak growth in MB."""
    with serving() as server, projector(browser) as page:
        page.goto(f"{server.url}/data")
        page.wait_for_selector(".js-plotly-plot")
        with memory_of(server) as sizes:
            start = time.perf_counter()
            upload(page, content)
            go(page, "GDA")
            return time.perf_counter() - start, max(sizes) - sizes[0]


def run() -> None:
    """Ten times the rows should cost at most ten times as much."""
    small, large = (table(rows, 19).to_csv(index=False).encode() for rows in (20_000, 200_000))
    ours, plain = (
        seconds(lambda: read_table(large, "big.csv")),
        seconds(lambda: pd.read_csv(io.BytesIO(large))),
    )
    row(
        "Reading 200,000 x 20",
        f"{ours:.2f} s ({ours / plain:.1f} times)",
        f"{plain:.2f} s, `read_csv`",
        "4 times",
        ours <= 4 * plain,
    )
    with chromium() as browser:
        (t0, m0), (t1, m1) = to_picture(browser, small), to_picture(browser, large)
    row(
        "Upload to picture, 200,000 x 20",
        f"{t1:.1f} s, {m1:.0f} MB",
        f"{t0:.1f} s, {m0:.0f} MB at 20,000 rows",
        "10 times",
        t1 <= 10 * t0 and m1 <= 10 * m0,
    )
