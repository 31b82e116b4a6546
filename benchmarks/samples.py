"""Large made-up data for the benchmarks, a stopwatch, and a gauge of memory."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from devtools.server import Server


def table(rows: int, features: int) -> pd.DataFrame:
    """Gaussian features and a logistic class."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, features)).round(4)
    y = X @ rng.normal(size=features) / 3 + rng.logistic(size=rows) > 0
    return pd.DataFrame(X).add_prefix("x").assign(label=y.astype(int))


def seconds(action: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


@contextmanager
def memory_of(server: Server) -> Iterator[list[float]]:
    """A list that gains the server's megabytes fifty times a second, while the block runs."""
    sizes, done = [server.megabytes()], threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            sizes.append(server.megabytes())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()
