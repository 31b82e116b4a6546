"""Fitting 100,000 rows of 20 features, beside scikit-learn at the same precision."""

from functools import partial
from typing import Any

import numpy as np
from sklearn import discriminant_analysis, linear_model
from threadpoolctl import threadpool_limits

import algorithms

from .report import row
from .samples import seconds, table


def run() -> None:
    """Chalkfit's times include the trace and the findings."""
    data = table(100_000, 20).to_numpy()
    X, y = np.ascontiguousarray(data[:, :-1]), data[:, -1]
    logistic = [
        linear_model.LogisticRegression(C=np.inf, solver=s, tol=1e-9)
        for s in ("lbfgs", "newton-cholesky", "newton-cg")
    ]
    lda = [
        discriminant_analysis.LinearDiscriminantAnalysis(solver=s) for s in ("svd", "lsqr", "eigen")
    ]
    races: list[tuple[str, Any, list[Any], int]] = [
        ("Logistic regression by Newton", algorithms.LogisticRegression(), logistic, 1),
        ("GDA", algorithms.GDA(), lda, 1),
        (
            "Exact least squares",
            algorithms.LinearRegression(),
            [linear_model.LinearRegression()],
            2,
        ),
    ]
    for name, model, peers, bar in races:
        ours, best = race(model, peers, X, y)
        row(f"{name}, 100,000 x 20", *figures(ours, best), f"{bar} times", ours <= bar * best)
        with threadpool_limits(1):
            row("The same on one thread", *figures(*race(model, peers, X, y)), "", None)


def race(model: Any, peers: list[Any], X: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Our best time, and the best of any peer's. They take turns, to meet the same noise."""
    rounds = [[seconds(partial(e.fit, X, y)) for e in (model, *peers)] for _ in range(4)]
    ours, *others = np.min(rounds, axis=0).tolist()
    return ours, min(others)


def figures(ours: float, best: float) -> tuple[str, str]:
    """Both times, and their ratio."""
    return f"{1e3 * ours:.0f} ms ({ours / best:.2f} times)", f"{1e3 * best:.0f} ms"
