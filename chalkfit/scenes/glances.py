"""Small, still figures: a feature against the target, and a model's errors."""

import numpy as np

from algorithms.arrays import Array
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.data.relations import strengths
from chalkfit.i18n import _

from . import marks, style
from .class_grid import class_grid
from .scene import Panel
from .style import literal
from .window import Window, span_of


def features_against_target(data: Dataset, most: int = 4) -> list[Panel]:
    """The features that follow the target most closely. Categories are spread a little."""
    panels = []
    for j in np.argsort(-strengths(data), kind="stable")[:most]:
        window = Window(data, (int(j),))
        spread = np.random.default_rng(0).uniform(-0.22, 0.22, (2, len(window.drawn)))
        x, y = window.places[:, 0], data.y[window.drawn]
        x_axis, y_axis = (
            window.axis(),
            style.axis(literal(data.target.name, 20), span_of(data.target, data.y)),
        )
        if data.features[j].indicator:
            x, x_axis = x + spread[0], style.axis(window.name(), (-0.4, 1.4), tickvals=[0, 1])
        if data.classes:
            names = style.ticks(
                range(len(data.classes)), [literal(name, 10) for name in data.classes]
            )
            y, y_axis = y + spread[1], style.axis("", (-0.5, len(data.classes) - 0.5), **names)
        points = [
            trace | {"hovertemplate": None, "hoverinfo": "skip"} for trace in window.points(x, y)
        ]
        panels.append(Panel(points, style.layout("", x_axis, y_axis), data.names[j]))
    return panels


def error_panel(data: Dataset, truth: Array, predicted: Array) -> Panel:
    """A confusion matrix for classes, and residuals against predictions for numbers."""
    if K := len(data.classes):
        counts = np.bincount((truth * K + predicted).astype(int), minlength=K * K).reshape(K, K)
        titles = _("predicted"), _("actual")
        return class_grid(
            _("The confusion matrix, on the test rows"), data.classes, [1.0 * counts], titles
        )
    rows, title = (
        np.random.default_rng(0).permutation(len(truth))[: limits.DRAWN],
        _("Residuals on the test rows"),
    )
    axes = (
        style.axis(_("predicted: h(x)"), None),
        style.axis("y − h(x)", None, zeroline=True, zerolinecolor=style.MUTED),
    )
    dots = marks.dots(predicted[rows], (truth - predicted)[rows], style.BLUE, 8)
    return Panel([dots], style.layout(title, *axes), title)
