"""Using the app in a browser, with a stopwatch."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from devtools.clicks import go_to

PICTURE = "[data-player][data-step]"

# From the next key to the end of the first frame that is painted after a figure has changed. The
# player changes all of its figures in one go.
WATCH = """(selector) => {
  window.elapsed = new Promise((done) => addEventListener("keydown", () => {
    const start = performance.now();
    const watcher = new MutationObserver((changes) => {
      if (!changes.some(({ target }) => target.closest(selector))) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["d"] });
  }, { once: true, capture: true }));
}"""


def projector(browser: Browser) -> Page:
    """A patient tab of a projector's size."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    return page


def timed_key(control: Locator, key: str, changing: str = ".js-plotly-plot") -> float:
    """Milliseconds from a key on a control to the new picture."""
    page = control.page
    page.wait_for_timeout(900)
    page.evaluate(WATCH, changing)
    control.press(key)
    return page.evaluate("window.elapsed")


def seed_time(page: Page, changing: str = ".js-plotly-plot") -> float:
    """The median over five new seeds."""
    times, box = [], page.get_by_role("spinbutton", name="Seed", exact=True)
    for seed in range(1, 6):
        box.fill(str(seed))
        times.append(timed_key(box, "Enter", changing))
    return median(times)


def dial_time(page: Page, name: str, values: Sequence[str] = ("0.11", "0.13", "0.17")) -> float:
    """The median over some typed values. Typing makes no draft, so this times the whole scene."""
    times, box = [], page.get_by_role("textbox", name=f"Type a value: {name}")
    for value in values:
        box.fill(value)
        times.append(timed_key(box, "Enter"))
    return median(times)


def upload(page: Page, content: bytes) -> None:
    """Choose a file on the page Your data, and wait until it is read."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "big.csv").write_bytes(content)
        page.locator("input[type=file]").first.set_input_files(file)
        page.wait_for_url(re.compile("data=upload"), wait_until="commit")
    page.get_by_text("Pages that suit this data").wait_for()


def go(page: Page, path: str) -> None:
    """Follow a link in the navigation, and wait until that page has ended its run."""
    title = page.locator(".cf-title").inner_text()
    go_to(page, path)
    page.locator(".cf-title", has_not_text=title).wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for(state="attached")
    page.locator(f"{PICTURE}, .cf-message").first.wait_for()
