"""Memory at rest and over a long session, and a class beside one user's largest job."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from chalkfit import limits
from devtools.browser import chromium
from devtools.server import Server, serving

from .latency import PAGES
from .load import alone, lecture, study
from .report import row
from .samples import memory_of
from .watching import PICTURE, go, projector, upload

RERUNS, PARTS = 2_000, 4
BYSTANDERS = 20


def long_session() -> None:
    """No two reruns are alike, so the cache fills in the first part and then turns over."""
    with serving() as server:
        sizes, times = [], []
        for part in range(PARTS):
            times += asyncio.run(study(server, part, RERUNS // PARTS))
            sizes.append(server.megabytes())
    errors = int(np.isinf(times).sum())
    row(
        f"Memory after {RERUNS:,} reruns",
        f"{sizes[-1]:.0f} MB, {errors} errors",
        f"{', '.join(f'{size:.0f}' for size in sizes[:-1])} MB after each {RERUNS // PARTS} before",
        "within 5% of the halfway figure",
        sizes[-1] <= 1.05 * sizes[PARTS // 2 - 1] and not errors,
    )


def at_rest() -> None:
    """When one user has opened the first page and the workers have started, and after more use."""
    with serving() as server:
        with chromium() as browser:
            page = projector(browser)
            page.goto(server.url)
            page.wait_for_selector(PICTURE)
            server.wait_for_workers()
            size = server.megabytes()
        asyncio.run(study(server, 0, 3 * len(PAGES)))
        later = f"{server.megabytes():.0f} MB after {len(PAGES)} more pages"
    row("Memory at rest", f"{size:.0f} MB; {later}", "", "500 MB", size <= 500)


def largest_file(classes: int) -> bytes:
    """The most rows and cells that an upload may have."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(limits.ROWS, limits.CELLS // limits.ROWS - 1)).round(1)
    scores = X @ rng.normal(size=(X.shape[1], classes)) / 4 + rng.gumbel(size=(len(X), classes))
    label = np.char.add("c", scores.argmax(axis=1).astype(str))
    return pd.DataFrame(X).add_prefix("x").assign(label=label).to_csv(index=False).encode()


def class_until(server: Server, done: Event) -> np.ndarray:
    """The reruns of a class that works for as long as the large job lasts."""
    rounds: list[np.ndarray] = []
    while not done.is_set():
        first = 2 + BYSTANDERS * (len(rounds) + 1)
        rounds.append(asyncio.run(lecture(server, range(first, first + BYSTANDERS), 3)))
    return np.concatenate(rounds)


def take_everywhere(page: Page, content: bytes, refusing: set[str]) -> None:
    """Upload a file of classes, and fit it on every page that takes classes."""
    upload(page, content)
    for path in ("logistic", "optimizers", "erm", "gda", "naive-bayes", "multiclass", "glm"):
        go(page, path)
        if path not in refusing:
            page.locator(PICTURE).wait_for()
    page.get_by_role("radio", name="Fit it").click()
    page.locator(".cf-label", has_text="step").wait_for()


def beside_the_largest_job(classes: int) -> None:
    """One user uploads that file and takes it through every page that suits it."""
    content, done = largest_file(classes), Event()
    with serving() as server:
        alone(server)
        quiet = asyncio.run(lecture(server, range(2, 2 + BYSTANDERS), 3))
        with chromium() as browser, ThreadPoolExecutor(1) as pool, memory_of(server) as sizes:
            page = projector(browser)
            page.goto(f"{server.url}/data")
            working = pool.submit(class_until, server, done)
            try:
                # So many classes on so many rows are beyond those two pages' limits.
                take_everywhere(
                    page, content, {"optimizers", "multiclass"} if classes > 3 else set()
                )
            finally:
                done.set()
            busy = working.result()

    def summary(times: np.ndarray) -> str:
        middle, slow, worst = 1e3 * np.quantile(times, [0.5, 0.95, 1], method="higher")
        return f"median {middle:.0f} ms, p95 {slow:.0f} ms, worst {worst:.0f} ms"

    row(
        f"{BYSTANDERS} students beside a file of {limits.ROWS:,} x 20 in {classes} classes",
        f"{summary(busy)}; {max(sizes):.0f} MB at the peak",
        f"{summary(quiet)} without it",
        "no wait over 5 s, 2 GB",
        bool(busy.max() < 5 and max(sizes) < 2048),
    )


def run() -> None:
    """Measure all three."""
    at_rest()
    for classes in (3, limits.CLASSES):
        beside_the_largest_job(classes)
    long_session()
