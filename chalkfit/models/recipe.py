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


FITTING = """
model = algorithms.{estimator}
model.fit(X, y){after}
{weights}
print(weights.to_string(), *model.findings_, sep="\\n")
predicted = model.predict(X)"""


def fitting(estimator: str, weights: str, after: str = "") -> str:
    """Return the code that fits an estimator. `weights` is code that makes a table of that name."""
    return FITTING.format(estimator=estimator, weights=weights, after=after)


def call(name: str, **options: Any) -> str:
    """Return the code of a call with keyword arguments, one on each line if there are many."""
    parts = [f"{key}={value!r}" for key, value in options.items()]
    if len(parts) < 4:
        return f"{name}({', '.join(parts)})"
    return f"{name}(\n    " + ",\n    ".join(parts) + ",\n)"


BIASED = "scikit-learn divides its variances by m, so it differs a little."
