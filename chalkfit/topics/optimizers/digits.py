"""The chart and the table of the number of correct digits after each step."""

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.tangents import correct_digits
from chalkfit.drawing import marks, style
from chalkfit.drawing.scene import Growing, Panel, Staged
from chalkfit.i18n import _
from chalkfit.models.result_table import ResultTable, Written


def digits_panel(errors: Array) -> Panel:
    """Draw a bar of the correct digits for each step so far."""
    digits = correct_digits(errors)
    steps = np.arange(len(errors))
    x, y = marks.boxes(steps - 0.35, steps + 0.35, 0, digits)
    counts = (steps + 1) * (len(x) // len(steps))
    traces = [marks.area(Growing(x, counts, False), Growing(y, counts, False), style.RED)]
    if len(steps) <= 14:
        texts = [f"{d:.1f}" for d in digits]
        shown = Staged([texts[: t + 1] + [""] * (len(steps) - t - 1) for t in steps])
        traces.append(marks.words(steps, digits, shown, at="top center"))
    title = _("Correct digits")
    x_axis = style.axis(
        _("step"), (-0.6, max(len(steps), 9) - 0.4), dtick=1 + len(steps) // 14, showgrid=False
    )
    return style.chart(title, traces, x_axis, style.axis("", (0, 20), tickvals=[0, 8, 16]))


def digits_sheet(errors: Array, note: str) -> ResultTable:
    """Return the table of each step's error and correct digits."""
    digits = [Written(d, f"{d:.1f}") for d in correct_digits(errors)]
    rows = list(zip(range(len(errors)), errors, digits, strict=True))
    return ResultTable(_("Correct digits"), [_("step"), _("error"), _("digits")], rows, note)
