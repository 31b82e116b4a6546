"""Reading a classifier's labels."""

import numpy as np
from sklearn.utils.multiclass import check_classification_targets

from .arrays import Indices, Labels
from .findings import Refusal


def encode_classes(y: Labels) -> tuple[Labels, Indices]:
    """The sorted classes, and each row's place among them."""
    classes, index = np.unique(y, return_inverse=True)
    if len(classes) > 2:  # any two values can be labels; many fractions are a regression target
        check_classification_targets(y)
    if len(classes) < 2:
        raise Refusal(
            "one_class",
            "The target has only one class, {classes}. A classifier needs at least two.",
            classes=classes.tolist(),
        )
    return classes, index
