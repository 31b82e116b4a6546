"""From launch to the first picture, and from a changed control to the new one."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from devtools.browser import chromium
from devtools.server import APP, STREAMLIT, serving

from .playback import NATIVE
from .report import row

BARE = (*STREAMLIT, str(Path(__file__).parent / "bare.py"))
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

# From the Enter key to the first animation frame after Plotly has new data in the main figure.
WATCH = """() => {
  const data = () => document.querySelector(".js-plotly-plot")?.data, before = data();
  window.elapsed = new Promise((done) => addEventListener("keydown", async () => {
    const start = performance.now();
    while (!data() || data() === before) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    done(performance.now() - start);
  }, { once: true, capture: true }));
}"""


def change_time(page: Page) -> float:
    """The median of five new seeds, in milliseconds."""
    times, box = [], page.get_by_role("spinbutton", name="Seed", exact=True)
    for seed in range(1, 6):
        page.wait_for_timeout(900)
        box.fill(str(seed))
        page.evaluate(WATCH)
        box.press("Enter")
        times.append(page.evaluate("window.elapsed"))
    return median(times)


def launch_time(browser: Browser, command: Sequence[str]) -> float:
    """Seconds from starting the process to a drawn figure, with an empty browser cache."""
    start = time.perf_counter()
    with serving(command) as server, browser.new_page() as page:
        page.goto(server.url)
        page.wait_for_selector(".js-plotly-plot .trace", state="attached", timeout=90_000)
        return time.perf_counter() - start


def run() -> None:
    """Measure both."""
    with chromium() as browser:
        ours, bare = (
            min(launch_time(browser, command) for _ in range(2)) for command in (APP, BARE)
        )
        row(
            "Launch to first picture",
            f"{ours:.1f} s ({ours / bare:.2f} times)",
            f"{bare:.1f} s",
            "1.5 times",
            ours <= 1.5 * bare,
        )
        with serving() as app, serving(NATIVE) as native:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{native.url}/?scene=logistic%3Fdata%3Dblobs")
            page.wait_for_selector(".updatemenu-button", timeout=90_000)
            baseline = change_time(page)
            for address in PAGES:
                page.goto(f"{app.url}/{address}")
                page.wait_for_selector("[data-player][data-step]", timeout=90_000)
                page.get_by_text("More about the data").click()
                ours = change_time(page)
                row(
                    f"Control to picture, `/{address}`",
                    f"{ours:.0f} ms ({ours / baseline:.2f} times)",
                    f"{baseline:.0f} ms",
                    "0.2 times",
                    ours <= baseline / 5,
                )
