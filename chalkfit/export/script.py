"""A short Python script that repeats a page's fit, beside scikit-learn's version of it.

The script reads its columns by position, so no name or label of the user's ever becomes code.
"""

import numpy as np
import pandas as pd

from chalkfit.models.recipe import Recipe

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


def data_table(recipe: Recipe) -> pd.DataFrame:
    """What the script reads."""
    return pd.concat(
        [recipe.features.reset_index(drop=True), pd.Series(recipe.y, name="target")], axis=1
    )


def script(recipe: Recipe) -> str:
    """The script itself."""
    texts = {j: "str" for j, kind in enumerate(recipe.features.dtypes) if kind != np.float64}
    reading = f', keep_default_na=False, na_values=[""], dtype={texts}' if texts else ""
    body = recipe.fitting + (f"\n\n# {recipe.remark}" if recipe.remark else "\n")
    if recipe.peer:
        body += COMPARISON.format(peer=recipe.peer, ask=recipe.ask)
    imports = f"from sklearn import {', '.join(sorted(recipe.modules))}\n" * bool(recipe.modules)
    standard = "import re\nimport unicodedata\n\n" * ("words_in" in body)
    return TEMPLATE.format(
        standard=standard, file=DATA_FILE, imports=imports, reading=reading, body=body.rstrip()
    )
