"""A square table with a row and a column per class: a confusion matrix, or distances."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Array, Mask
from chalkfit.i18n.formatting import plain

from . import marks, style
from .regions import moving
from .scene import Panel, Staged, Trace

#: With more classes the numbers are too small to read, so they appear only under the pointer.
MOST_LABELED = 12


def class_grid(
    title: str,
    classes: Sequence[str],
    frames: Sequence[Array],
    axis_titles: tuple[str, str] = ("", ""),
    over: Sequence[Trace] = (),
) -> Panel:
    """Draw a table of values, which are indexed [row, column].

    `frames` has one table for each frame, or one for all. A cell with NaN is left empty.
    """
    K = len(classes)
    rows, columns = np.indices((K, K)).reshape(2, -1)
    top = float(np.nanmax(frames)) or 1
    texts = Staged(
        [["" if np.isnan(v) else plain(v, 6) for v in z.ravel().tolist()] for z in frames]
    )

    def cells(chosen: Mask) -> Array:
        x, y = columns[chosen.ravel()], rows[chosen.ravel()]
        return np.column_stack(marks.boxes(x - 0.48, x + 0.48, y - 0.48, y + 0.48))

    # Layers of transparent color replace a heatmap, which the player could not redraw quickly.
    traces = [
        marks.area(*moving([cells(z > level * top) for z in frames]), style.tint(style.BLUE, 0.09))
        for level in np.r_[-1, 0, np.arange(1, 8) / 8]
    ]
    if K <= MOST_LABELED:
        traces.append(marks.words(columns, rows, texts, size=18 if K < 7 else 13))
    else:
        traces.append(marks.dots(columns, rows, opacity=0, hovertext=texts, hoverinfo="text"))
    names = style.ticks(range(K), [style.literal(name, 10) for name in classes])
    x_axis, y_axis = (
        style.axis(name, span, showgrid=False, showline=False, fixedrange=True, **names)
        for name, span in zip(axis_titles, ((-0.5, K - 0.5), (K - 0.5, -0.5)), strict=True)
    )
    layout = style.layout(title, x_axis, y_axis)
    layout["margin"]["l"] = 20
    return Panel([*traces, *over], layout, title)
