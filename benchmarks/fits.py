"""Fitting 100,000 rows of 20 features, beside scikit-learn at the same precision."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn import discriminant_analysis, linear_model
from sklearn.model_selection import cross_validate
from threadpoolctl import threadpool_limits

import algorithms
import chalkfit
from chalkfit.data.preparing.pipeline import prepared
from chalkfit.data.preparing.splits import Splits
from chalkfit.data.uploads.upload import Upload
from chalkfit.models.validation.candidates import Candidate, Trainer
from chalkfit.models.validation.cross_validation import cross_validated
from devtools.scenes import settings_at

from .report import row
from .samples import seconds, table

Job = Callable[[], object]


def ten_folds(frame: pd.DataFrame) -> Job:
    """What the Validation page computes, from prepared data on."""
    upload = Upload.of_frame(frame)
    data = prepared(upload.source, settings_at("validation").changed(data=upload.id))
    return lambda: cross_validated(Trainer(data, Candidate(1, 0)), Splits.of(data, "10", 0))


def races() -> dict[str, list[Job]]:
    """Ours first, and then its peers."""
    frame = table(100_000, 20)
    X, y = np.ascontiguousarray(frame.iloc[:, :-1]), frame["label"].to_numpy(float)
    noisy = y + np.random.default_rng(0).normal(size=len(y))
    logistic = [
        linear_model.LogisticRegression(C=np.inf, solver=s, tol=1e-9)
        for s in ("lbfgs", "newton-cholesky", "newton-cg")
    ]
    lda = [
        discriminant_analysis.LinearDiscriminantAnalysis(solver=s) for s in ("svd", "lsqr", "eigen")
    ]
    line = linear_model.LinearRegression()
    models = {
        "Logistic regression by Newton": [algorithms.LogisticRegression(), *logistic],
        "GDA": [algorithms.GDA(), *lda],
        "Fisher's discriminant": [algorithms.FisherLDA(), lda[0], lda[2]],  # those that project
        "Exact least squares": [algorithms.LinearRegression(), line],
    }
    fits: dict[str, list[Job]] = {
        name: [partial(one.fit, X, y) for one in own] for name, own in models.items()
    }
    return fits | {
        "Ten folds of least squares": [
            ten_folds(frame.assign(label=noisy)), partial(cross_validate, line, X, noisy, cv=10)
        ],
        "Ten folds of logistic regression": [
            ten_folds(frame), *(partial(cross_validate, one, X, y, cv=10) for one in logistic[:2])
        ],
    }  # fmt: skip


def report(what: str, jobs: list[Job], bar: float = 1) -> None:
    """Our best time, and the best of any peer's. They take turns, to meet the same noise."""
    ours, *others = np.min([[seconds(job) for job in jobs] for _ in range(4)], axis=0).tolist()
    best = min(others)
    figure = f"{1e3 * ours:.0f} ms ({ours / best:.2f} times)"
    row(what, figure, f"{1e3 * best:.0f} ms", f"{bar} times", ours <= bar * best)


def view_with_levels(link: str, levels: int) -> tuple[float, int]:
    """The seconds and the steps of a view on 20,000 rows with one category."""
    rng = np.random.default_rng(0)
    level, x = rng.integers(levels, size=20_000), rng.normal(size=20_000)
    y = rng.normal(size=levels)[level] + x + rng.logistic(size=len(x)) > 0
    frame = pd.DataFrame({"group": [f"g{k}" for k in level], "x": x, "y": y})
    view = partial(chalkfit.view, link, frame, "y", ["group", "x"])
    return seconds(view, 1), int(view().steps["step"].max())


def run() -> None:
    """Chalkfit's times include the trace and the findings. The app runs on one thread."""
    for name, jobs in races().items():
        report(f"{name}, 100,000 x 20", jobs)
        with threadpool_limits(1):
            report("The same on one thread", jobs, 1.2 if name.startswith("Logistic") else 1)
    for link in ("logistic", "logistic?solver=newton"):
        with threadpool_limits(1):
            few, many = (
                "{:.2f} s, {:,} steps".format(*view_with_levels(link, n)) for n in (30, 300)
            )
        row(f"300 levels, 20,000 rows, `/{link}`", many, f"{few} with 30", "", None)
