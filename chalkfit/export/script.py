"""A short Python script that repeats a page's fit, beside scikit-learn's version of it.

The script reads its columns by position, so no name or label of the user's ever becomes code.
"""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

DATA_FILE = "chalkfit-data.csv"

TEMPLATE = '''"""Repeats a Chalkfit fit. It needs Chalkfit installed, and {file} beside it."""

{standard}import numpy as np
import pandas as pd
{imports}
import algorithms

# The training rows. The last column is the target, with classes numbered from 0.
table = pd.read_csv("{file}"{reading})
X, y = table.iloc[:, :-1], table.iloc[:, -1]
{body}
'''
COMPARISON = """
peer = {peer}
peer.fit(X, y)
difference = np.abs(model.{ask}(X) - peer.{ask}(X)).max()
print("Largest difference from scikit-learn in {ask}:", difference)"""


@dataclass(frozen=True, eq=False)
class Recipe:
    """The parts of a script that depend on the model."""

    features: pd.DataFrame
    y: Any
    #: Statements that define `model`, fit it and print what it learned.
    fitting: str
    #: An expression for scikit-learn's equivalent, and the modules that it needs.
    peer: str = ""
    modules: list[str] = field(default_factory=list)
    ask: str = "predict_proba"
    remark: str = ""

    @property
    def table(self) -> pd.DataFrame:
        """What the script reads."""
        return pd.concat(
            [self.features.reset_index(drop=True), pd.Series(self.y, name="target")], axis=1
        )

    @property
    def script(self) -> str:
        """The script itself."""
        texts = {j: "str" for j, (_name, c) in enumerate(self.features.items()) if c.dtype != float}
        reading = f', keep_default_na=False, na_values=[""], dtype={texts}' if texts else ""
        body = self.fitting + (f"\n\n# {self.remark}" if self.remark else "\n")
        if self.peer:
            body += COMPARISON.format(peer=self.peer, ask=self.ask)
        imports = f"from sklearn import {', '.join(sorted(set(self.modules)))}\n" * bool(
            self.modules
        )
        standard = "import re\nimport unicodedata\n\n" * ("words_in" in body)
        return TEMPLATE.format(
            standard=standard, file=DATA_FILE, imports=imports, reading=reading, body=body.rstrip()
        )


def fitted(estimator: str, printed: str, before: str = "") -> str:
    """Statements that fit one of the library's estimators."""
    lines = (
        f"model = algorithms.{estimator}",
        "model.fit(X, y)",
        f"print({printed}, model.findings_)",
    )
    return "\n".join([before, *lines])


def call(name: str, **options: Any) -> str:
    """A call with keyword arguments, one to a line if there are many."""
    parts = [f"{key}={value!r}" for key, value in options.items()]
    return (
        f"{name}({', '.join(parts)})"
        if len(parts) < 4
        else f"{name}(\n    " + ",\n    ".join(parts) + ",\n)"
    )
