"""A short Python script that repeats a page's fit, beside scikit-learn's version of it.

The script reads its columns by position, so no name or label of the user's ever becomes code.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from chalkfit.models.recipe import Recipe

DATA_FILE = "chalkfit-data.csv"

TEMPLATE = '''"""Repeats a Chalkfit fit. Keep {file} beside it.

It needs Chalkfit. In Chalkfit's folder, `pip install .` installs that with all that it needs.
After `make run` it is installed already: run this with .venv/bin/python from that folder.
"""

{standard}from pathlib import Path

import numpy as np
import pandas as pd
{imports}
import algorithms

# The training rows. The last column is the target, with any classes numbered from 0.
here = Path(globals().get("__file__", ".")).parent  # a notebook has no file
table = pd.read_csv(here / "{file}"{reading})
X, y = table.iloc[:, :{width}], table.iloc[:, -1]
terms = ["intercept", *X]{classes}
{body}
'''
CLASSES = "\nclasses = table.iloc[:, -2].groupby(y).first().tolist()"
COMPARISON = """
peer = {peer}
peer.fit(X, y)
difference = np.abs(model.{ask}(X) - peer.{ask}(X)).max()
print("Largest difference from scikit-learn in {ask}:", difference)"""


def data_table(recipe: Recipe, classes: Sequence[str]) -> pd.DataFrame:
    """What the script reads: the features, any class's name, and the target."""
    named = [pd.Series(np.array(classes, object)[recipe.y], name="class")] if classes else []
    target = pd.Series(recipe.y, name="target")
    return pd.concat([recipe.features.reset_index(drop=True), *named, target], axis=1)


def script(recipe: Recipe, classes: Sequence[str]) -> str:
    """The script itself."""
    texts = {j: "str" for j, kind in enumerate(recipe.features.dtypes) if kind != np.float64}
    width = recipe.features.shape[1]
    texts |= {width: "str"} if classes else {}
    reading = f', keep_default_na=False, na_values=[""], dtype={texts}' if texts else ""
    body = recipe.fitting + (f"\n\n# {recipe.remark}" if recipe.remark else "\n")
    if recipe.peer:
        body += COMPARISON.format(peer=recipe.peer, ask=recipe.ask)
    imports = f"from sklearn import {', '.join(sorted(recipe.modules))}\n" * bool(recipe.modules)
    standard = "import re\nimport unicodedata\n" * ("words_in" in body)
    return TEMPLATE.format(
        standard=standard,
        file=DATA_FILE,
        imports=imports,
        reading=reading,
        body=body.rstrip(),
        width=width,
        classes=CLASSES * bool(classes),
    )
