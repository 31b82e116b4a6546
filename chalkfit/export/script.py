"""Write a short Python script that repeats a page's fit and compares it with scikit-learn.

The script reads its columns by position, so no name or label of the user's ever becomes code.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from chalkfit.models.recipe import Recipe

from .templates import TEMPLATES

DATA_FILE = "chalkfit-data.csv"


def data_table(recipe: Recipe, classes: Sequence[str]) -> pd.DataFrame:
    """Return the table that the script reads: the features, any class names, and the target."""
    named = [pd.Series(np.array(classes, object)[recipe.y], name="class")] if classes else []
    target = pd.Series(recipe.y, name="target")
    return pd.concat([recipe.features.reset_index(drop=True), *named, target], axis=1)


def script(recipe: Recipe, classes: Sequence[str]) -> str:
    """Return the text of the script."""
    feature_count = recipe.features.shape[1]
    text_columns = {j: "str" for j, kind in enumerate(recipe.features.dtypes) if kind != np.float64}
    if classes:
        text_columns[feature_count] = "str"
    return TEMPLATES.get_template("script.py.jinja").render(
        recipe=recipe,
        data_file=DATA_FILE,
        feature_count=feature_count,
        text_columns=text_columns,
        has_classes=bool(classes),
    )
