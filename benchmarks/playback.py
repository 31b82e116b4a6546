"""Frames a second while playing and scrubbing, beside the same scene as native Plotly frames."""

from pathlib import Path
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Page

from devtools.browser import chromium
from devtools.server import STREAMLIT, serving

from .report import row
from .watching import PICTURE, projector

NATIVE = (*STREAMLIT, str(Path(__file__).parent / "native.py"))
#: Every page that opens on a moving fit, the other views of one, and the most points drawn.
SCENES = dict.fromkeys(
    ["", "linear", "logistic", "optimizers", "glm", "glm?view=fit", "erm", "gda?view=bayes",
     "logistic?view=threshold", "linear?view=local", "gda?view=fisher", "validation",
     "validation?view=variance"],
    55,
) | dict.fromkeys(["linear?size=1000", "logistic?data=blobs&size=1000"], 50)  # fmt: skip

#: These have a few stages, each of which stands still in play to be read. So they are scrubbed.
STAGED = (
    "gda", "gda?data=penguins", "naive-bayes", "naive-bayes?view=copies", "naive-bayes?view=text",
    *(f"multiclass?view={view}" for view in ("encode", "decode", "break", "design", "compare")),
    "logistic?view=imbalance",
    *(f"validation?view={view}" for view in ("folds", "winner", "compare")),
)  # fmt: skip

# Both count only those animation frames in which the figures' SVG really changed.
MEASURE = """async (scrub) => {
  const root = document.querySelector("[data-player]"), slider = root.querySelector(".cf-scrubber");
  const next = () => new Promise(requestAnimationFrame);
  let changed = false, frames = 0;
  slider.value = 0;
  slider.dispatchEvent(new Event("input"));
  await new Promise((rested) => setTimeout(rested, 700));
  const watcher = new MutationObserver(() => (changed = true));
  watcher.observe(root.querySelector(".cf-stage"), {
    attributes: true, childList: true, subtree: true,
  });
  if (!scrub) root.querySelector(".cf-play").click();
  await next();
  const start = performance.now();
  for (let i = 0; performance.now() - start < 3000; i++) {
    if (scrub) {
      slider.value = 1 + (i % Number(slider.max));
      slider.dispatchEvent(new Event("input"));
    } else if (!root.querySelector(".cf-playing")) break;
    await next();
    frames += changed;
    changed = false;
  }
  const rate = (1000 * frames) / (performance.now() - start);
  watcher.disconnect();
  return rate;
}"""
MEASURE_NATIVE = """async () => {
  const plot = document.querySelector(".js-plotly-plot"), times = [];
  plot.on("plotly_animatingframe", () => times.push(performance.now()));
  plot.querySelector(".updatemenu-button").dispatchEvent(new MouseEvent("click"));
  await new Promise((done) => setTimeout(done, 4000));
  return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}"""


def player_rate(page: Page, scrub: bool) -> float:
    """The median of three measurements."""
    return median(page.evaluate(MEASURE, scrub) for _ in range(3))


def native_rate(page: Page, url: str, address: str) -> float:
    """Plotly's own animation, as fast as it will go."""
    page.goto(f"{url}/?scene={quote(address, safe='')}")
    page.wait_for_selector(".updatemenu-button")
    page.wait_for_timeout(1500)
    return page.evaluate(MEASURE_NATIVE)


def run() -> None:
    """Measure every scene."""
    with serving() as app, serving(NATIVE) as native, chromium() as browser:
        page, rates = projector(browser), {}
        for address, bar in SCENES.items():
            page.goto(f"{app.url}/{address}")
            page.wait_for_selector(PICTURE)
            play, scrub = player_rate(page, False), player_rate(page, True)
            rates[address] = scrub
            baseline = native_rate(page, native.url, address)
            row(
                f"Play / scrub `/{address}`",
                f"{play:.0f} / {scrub:.0f} frames/s",
                f"{baseline:.0f}",
                f"at least {bar}",
                min(play, scrub) >= bar,
            )
        for address in STAGED:
            page.goto(f"{app.url}/{address}")
            page.wait_for_selector(PICTURE)
            scrub, what = player_rate(page, True), f"Scrub `/{address}`"
            row(
                what,
                f"{scrub:.0f} frames/s",
                f"{rates['linear']:.0f} on `/linear`",
                "at least 30",
                scrub >= 30,
            )
