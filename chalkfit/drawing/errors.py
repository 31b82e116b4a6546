"""Pictures of a model's errors on rows that it has not seen."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Array, Indices
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _

from . import marks, style
from .class_grid import class_grid
from .scene import Panel


def confusion_panel(
    title: str, data: Dataset, truth: Array, frames: Sequence[Array | Indices]
) -> Panel:
    """Draw the confusion matrix of each frame's predictions."""
    K = len(data.classes)
    counts = [np.bincount((truth * K + guess).astype(int), minlength=K * K) for guess in frames]
    matrices = [1.0 * count.reshape(K, K) for count in counts]
    return class_grid(title, data.classes, matrices, (_("predicted"), _("actual")))


def error_panel(data: Dataset, truth: Array, predicted: Array | Indices) -> Panel:
    """Draw a confusion matrix for classes, or residuals against predictions for numbers."""
    if data.classes:
        title = _("The confusion matrix, on the test rows")
        return confusion_panel(title, data, truth, [predicted])
    rows = np.random.default_rng(0).permutation(len(truth))[: limits.DRAWN]
    title = _("Residuals on the test rows")
    x_axis = style.axis(_("predicted: h(x)"), None)
    y_axis = style.axis("y − h(x)", None, zeroline=True, zerolinecolor=style.MUTED)
    dots = marks.dots(predicted[rows], (truth - predicted)[rows], style.BLUE, 8)
    return style.chart(title, [dots], x_axis, y_axis)
