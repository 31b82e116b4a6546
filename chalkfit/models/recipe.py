"""The parts of a script that depend on the model. No name or label of the user's becomes code."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd


class Recipe(NamedTuple):
    """The training rows, and what is done with them as X and y."""

    features: pd.DataFrame
    y: Any
    #: Statements that fit the model, print what it learned, and set `predicted`.
    fitting: str
    #: An expression for scikit-learn's equivalent, the modules that it needs, and what to compare.
    peer: str = ""
    modules: Sequence[str] = ()
    ask: str = "predict_proba"
    remark: str = ""


def fitting(estimator: str, printed: str, before: str = "", after: str = "") -> str:
    """Statements that fit one of the library's estimators."""
    lines = f"model = algorithms.{estimator}", f"model.fit(X, y){after}"
    return "\n".join([before, *lines, reporting(printed)])


def reporting(printed: str, predicted: str = "model.predict(X)") -> str:
    """Statements that print what `model` learned, and ask it about its own rows."""
    return f"print({printed}, model.findings_)\npredicted = {predicted}"


def call(name: str, **options: Any) -> str:
    """A call with keyword arguments, one to a line if there are many."""
    parts = [f"{key}={value!r}" for key, value in options.items()]
    return (
        f"{name}({', '.join(parts)})"
        if len(parts) < 4
        else f"{name}(\n    " + ",\n    ".join(parts) + ",\n)"
    )


BIASED = "scikit-learn divides its variances by m, so it differs a little."
