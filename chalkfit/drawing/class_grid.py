"""A square table with a row and a column per class: a confusion matrix, or distances."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n.formatting import plain

from . import style
from .scene import Panel, Staged, Trace

#: With more classes the numbers would not be legible, and hovering gives them.
MOST_LABELED = 12


def class_grid(
    title: str,
    classes: Sequence[str],
    frames: Sequence[Array],
    axis_titles: tuple[str, str] = ("", ""),
    over: Sequence[Trace] = (),
) -> Panel:
    """Values indexed [row, column], for each frame or for all. NaN is left empty."""
    K = len(classes)
    texts = [[["" if np.isnan(v) else plain(v, 6) for v in row] for row in z] for z in frames]
    heat = {
        "type": "heatmap", "showscale": False, "zmin": 0, "zmax": float(np.nanmax(frames)) or 1,
        "colorscale": [[0, style.tint(style.BLUE, 0.04)], [1, style.tint(style.BLUE, 0.6)]],
        "z": Staged(frames) if len(frames) > 1 else frames[0],
        "text": Staged(texts) if len(frames) > 1 else texts[0],
        "texttemplate": "%{text}" if K <= MOST_LABELED else "", "hoverinfo": "text",
        "textfont": {"size": 18 if K < 7 else 13, "color": style.INK}, "xgap": 2, "ygap": 2,
    }  # fmt: skip
    names = style.ticks(range(K), [style.literal(name, 10) for name in classes])
    x_axis, y_axis = (
        style.axis(name, span, showgrid=False, showline=False, fixedrange=True, **names)
        for name, span in zip(axis_titles, ((-0.5, K - 0.5), (K - 0.5, -0.5)), strict=True)
    )
    frame = style.layout(title, x_axis, y_axis)
    frame["margin"]["l"] = 20
    return Panel([heat, *over], frame, title)
