"""From launch to the first picture, and from a changed control to the new one."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from devtools.browser import chromium
from devtools.server import APP, STREAMLIT, serving

from .playback import NATIVE
from .report import row
from .watching import PICTURE, dial_time, projector, seed_time

BARE = (*STREAMLIT, str(Path(__file__).parent / "bare.py"))
ECHO = (*STREAMLIT, str(Path(__file__).parent / "echo.py"))
#: A generated set on each page, so that a new seed changes the data and no cache can answer.
PAGES = (
    "linear",
    "logistic?data=blobs",
    "optimizers",
    "glm?view=fit",
    "erm",
    "gda?data=blobs",
    "naive-bayes?data=blobs",
    "multiclass",
)
#: A dial of the model, on the pages that have one.
DIALS = {
    "linear": "Learning rate",
    "logistic?data=blobs": "L2 penalty",
    "optimizers?rate=1": "Learning rate",
    "glm?view=fit": "L2 penalty",
    "gda": "Prior",
    "naive-bayes": "Smoothing",
    "multiclass?view=decode": "L2 penalty",
    "linear?view=local": "Bandwidth",
    "gda?view=fisher": "Your line's angle",
    "logistic?view=imbalance": "Share of the rare class",
    "validation": "L2 penalty",
}


def launch_time(browser: Browser, command: Sequence[str]) -> float:
    """Seconds from starting the process to a drawn figure, with an empty browser cache."""
    start = time.perf_counter()
    with serving(command) as server, browser.new_page() as page:
        page.goto(server.url, wait_until="commit")
        # This looks in every frame. `wait_for_selector` would look only twice a second.
        page.wait_for_function("document.querySelector('.js-plotly-plot .trace')", timeout=90_000)
        return time.perf_counter() - start


def launch(browser: Browser) -> None:
    """The best of three launches each, in turns."""
    ours, bare = np.min([[launch_time(browser, c) for c in (APP, BARE)] for _ in range(3)], axis=0)
    row(
        "Launch to first picture",
        f"{ours:.1f} s ({ours / bare:.2f} times)",
        f"{bare:.1f} s",
        "1.3 times",
        bool(ours <= 1.3 * bare),
    )


def controls(browser: Browser) -> None:
    """A new seed on every page, beside native frames and beside a page without a picture."""
    with serving() as app, serving(NATIVE) as native, serving(ECHO) as echo:
        page = projector(browser)
        page.goto(f"{native.url}/?scene=logistic%3Fdata%3Dblobs")
        page.wait_for_selector(".updatemenu-button")
        baseline = seed_time(page)

        def report(what: str, ours: float, judged: bool = True) -> None:
            figure = f"{ours:.0f} ms ({ours / baseline:.2f} times)"
            met = ours <= baseline / 5 if judged else None
            row(what, figure, f"{baseline:.0f} ms", "0.2 times" * judged, met)

        page.goto(app.url)
        page.wait_for_selector(PICTURE)
        app.wait_for_workers()
        page.goto(echo.url)
        report("Control to text, Streamlit alone", seed_time(page, ".stHtml"), judged=False)
        for address in PAGES:
            page.goto(f"{app.url}/{address}")
            page.wait_for_selector(PICTURE)
            page.get_by_text("More about the data").click()
            report(f"New seed to picture, `/{address}`", seed_time(page))
        for address, name in DIALS.items():
            page.goto(f"{app.url}/{address}")
            page.wait_for_selector(PICTURE)
            report(f"{name} to picture, `/{address}`", dial_time(page, name))


def run() -> None:
    """Measure both."""
    with chromium() as browser:
        launch(browser)
        controls(browser)
