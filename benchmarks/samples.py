"""Large made-up data for the benchmarks, and a stopwatch."""

import time
from collections.abc import Callable

import numpy as np
import pandas as pd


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
