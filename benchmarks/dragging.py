"""Updates a second while a mark is dragged or a dial is turned, beside the rate of play."""

import re
from collections.abc import Iterator

from devtools.browser import chromium
from devtools.scenes import every_view, scene_of, settings_at
from devtools.server import serving

from .playback import player_rate
from .report import row
from .watching import PICTURE, projector

#: The share of the rate of play that each must reach.
SHARE = 2 / 3
PAGES_WITH_NOISE = ("logistic", "optimizers", "gda", "naive-bayes")

# The pointer goes round in a circle, or to and fro, once in every animation frame. A frame counts
# if a line or a label of the figures changed. The dragged mark itself is neither.
MEASURE = """async ({ tool, dial }) => {
  const root = document.querySelector("[data-player]");
  const next = () => new Promise(requestAnimationFrame);
  let move, end, changed = false, updates = 0;
  if (dial) {
    const slider = root.querySelector(`[type=range][aria-label="${dial}"]`), max = +slider.max;
    const middle = Math.min(Math.max(slider.valueAsNumber, 0.25 * max), 0.75 * max);
    move = (t) => {
      slider.value = middle + 0.2 * max * (Math.abs((t / 400) % 4 - 2) - 1);
      slider.dispatchEvent(new Event("input"));
    };
    end = () => slider.dispatchEvent(new Event("change"));
  } else {
    const has = (trace) => trace.meta?.drag === tool;
    const plot = [...root.querySelectorAll(".cf-plot")].find((plot) => plot.data.some(has));
    const { x, y } = plot.data.findLast(has), { xaxis, yaxis } = plot._fullLayout;
    const box = plot.getBoundingClientRect();
    const left = box.left + xaxis._offset, top = box.top + yaxis._offset;
    const fire = (type, clientX, clientY) =>
      plot.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true }));
    fire("pointerdown", left + xaxis.c2p(x[0]), top + yaxis.c2p(y[0]));
    move = (t) => fire("pointermove",
      left + xaxis._length * (0.5 + 0.3 * Math.cos(t / 300)),
      top + yaxis._length * (0.5 + 0.3 * Math.sin(t / 300)));
    end = () => fire("pointerup", 0, 0);
  }
  const differs = ({ target, attributeName: name, oldValue }) =>
    !name || target.getAttribute(name) !== oldValue;
  const watcher = new MutationObserver((changes) => (changed ||= changes.some(differs)));
  watcher.observe(root.querySelector(".cf-stage"), {
    subtree: true, childList: true, attributeOldValue: true,
    attributeFilter: dial ? ["d", "transform", "data-spare"] : ["d"],
  });
  const start = performance.now();
  while (performance.now() - start < 3000) {
    move(performance.now() - start);
    await next();
    updates += changed;
    changed = false;
  }
  const rate = (1000 * updates) / (performance.now() - start);
  watcher.disconnect();
  end();
  return rate;
}"""


def gestures(link: str) -> dict[str, dict[str, str]]:
    """Everything that can be dragged or turned there, by name."""
    scene = scene_of(link)
    marks = {t.get("meta", {}).get("drag") for panel in scene.panels for t in panel.traces}
    found = {tool: {"tool": tool} for tool in sorted(filter(None, marks))}
    return found | {dial["setting"]: {"dial": dial["label"]} for dial in scene.dials}


def links() -> Iterator[tuple[str, dict[str, dict[str, str]]]]:
    """Each view as it opens, and on other data where its own has no noise that moves points.

    On the exams, noise only flips a label now and then, so the model seldom has a reason to move.
    """
    for link in every_view():
        own, page = gestures(link), link.partition("?")[0]
        if settings_at(link).data.id == "exams":
            own.pop("noise", None)
        yield link, own
        if "noise" not in own and page in PAGES_WITH_NOISE and "text" not in link:
            other = f"{link}&data=blobs"
            yield other, {k: v for k, v in gestures(other).items() if k not in own}
    yield (link := "linear?view=descent&solver=momentum"), {"momentum": gestures(link)["momentum"]}


def run(only: str = "") -> None:
    """Every gesture of every view, each from a newly opened page."""
    with serving() as app, chromium() as browser:
        page = projector(browser)
        page.goto(f"{app.url}/linear")
        page.wait_for_selector(PICTURE)
        app.wait_for_workers()
        play = player_rate(page, False)
        for link, found in links():
            rates = {}
            for name, gesture in found.items() if re.search(only, link) else ():
                page.goto(f"{app.url}/{link}")
                page.wait_for_selector(PICTURE)
                page.wait_for_timeout(700)
                rates[name] = page.evaluate(MEASURE, gesture)
            if rates:
                row(
                    f"`/{link}`",
                    ", ".join(f"{name} {rate:.0f}" for name, rate in rates.items()),
                    f"{play:.0f} in play",
                    f"{SHARE * play:.0f}",
                    min(rates.values()) >= SHARE * play,
                )
