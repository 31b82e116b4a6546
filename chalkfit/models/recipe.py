"""The parts of a script that depend on the model. No name or label of the user's becomes code."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd


class Recipe(NamedTuple):
    """The training rows of a model, and the code that fits them, in which they are X and y."""

    features: pd.DataFrame
    y: Any
    #: Statements that fit the model, print what it learned, and set `predicted`.
    fitting: str
    #: An expression for scikit-learn's equivalent, the modules that it needs, and what to compare.
    peer: str = ""
    modules: Sequence[str] = ()
    ask: str = "predict_proba"
    remark: str = ""


def fitting(estimator: str, weights: str, before: str = "", after: str = "") -> str:
    """Return the statements that fit one of the library's estimators, and print its weights."""
    lines = f"model = algorithms.{estimator}", f"model.fit(X, y){after}"
    return "\n".join([before, *lines, reporting(weights)])


def reporting(weights: str, predicted: str = "model.predict(X)") -> str:
    """Statements that print the table `weights`, which those given make, and ask about the rows."""
    printing = 'print(weights.to_string(), *model.findings_, sep="\\n")'
    return f"{weights}\n{printing}\npredicted = {predicted}"


def table(values: str, rows: str = "terms", columns: str = '["weight"]') -> str:
    """Return the statement that makes the DataFrame `weights`."""
    return f"weights = pd.DataFrame({values}, index={rows}, columns={columns})"


def call(name: str, **options: Any) -> str:
    """Return the code of a call with keyword arguments, one on each line if there are many."""
    parts = [f"{key}={value!r}" for key, value in options.items()]
    return (
        f"{name}({', '.join(parts)})"
        if len(parts) < 4
        else f"{name}(\n    " + ",\n    ".join(parts) + ",\n)"
    )


BIASED = "scikit-learn divides its variances by m, so it differs a little."
