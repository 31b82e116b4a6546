"""Curves of the loss, or of another quantity, against the step."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.arrays import Array, Indices
from chalkfit.drawing import marks, style
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Growing, Panel, Trace
from chalkfit.i18n import _
from chalkfit.i18n.formatting import plain
from chalkfit.models.glm.specification import Specification

from .landscape import Landscape


@dataclass(frozen=True)
class StepAxis:
    """An axis of steps. It is linear for a short run, and log(1 + step) for a long one."""

    last: float

    @property
    def long(self) -> bool:
        """Whether the run is so long that a linear axis would hide its first steps."""
        return self.last > 60

    def place(self, steps: Array | Indices) -> Array:
        """Return the coordinates of these steps on the axis."""
        return np.log10(1.0 + steps) if self.long else 1.0 * steps

    def axis(self, title: str = "") -> dict[str, Any]:
        """Return the axis, labeled with the numbers of the steps."""
        title = title or _("step")
        end = float(self.place(np.array(max(self.last, 1))))
        span = (-0.02 * end, 1.04 * end)
        if not self.long:
            return style.axis(title, span, dtick=1 if self.last < 9 else None)
        values = np.r_[0, 10 ** np.arange(int(np.log10(self.last)) + 1)]
        ticks = style.ticks(self.place(values).tolist(), [f"{v:,}" for v in values])
        return style.axis(_("{title} (log scale)").format(title=title), span, **ticks)

    def curve(
        self,
        play: Playback,
        values: Array,
        color: str = style.RED,
        name: str = "",
        per_step: float = 1,
    ) -> list[Trace]:
        """Draw a curve up to the current frame. `values` has one for each point of `play.path`."""
        x, counts = self.place(play.trace.steps[play.path] * per_step), play.counts
        return [
            marks.line(Growing(x, counts), Growing(values, counts), color, 2.5, name),
            marks.moving_dot(x[counts - 1], values[counts - 1], color, 10),
        ]


def log_axis(title: str, span: tuple[float, float]) -> dict[str, Any]:
    """Return a logarithmic axis. If its range is wide, it has ticks at a few powers of ten."""
    decades = np.log10(span[1] / span[0])
    return style.axis(title, span, log=True, dtick=int(decades // 5 + 1) if decades > 1.5 else None)


def loss_panel(landscape: Landscape, play: Playback) -> Panel:
    """Draw J against the step.

    The axes reach the step limit, the least and the starting loss, and all the test losses.
    """
    trace, spec = play.trace, landscape.spec
    steps, loss = StepAxis(spec.settings.solver.steps), trace.loss[trace.steps[play.path]]
    least, top = spec.loss_range
    test = test_losses(spec, trace.theta[play.path])
    floor = max(least if test is None else min(least, test.min()), 1e-6 * top)
    if (tested := test_losses(spec, landscape.reference_theta[None])) is not None:
        top = max(top, min(tested[0], 1e6 * top))
    logarithmic = top > 20 * floor and spec.without_penalty.has_optimum
    # Only a run that would leave the picture moves its axis.
    highest = min(float(np.nanmax(loss if test is None else [loss, test])), 1e30 * top)
    if highest > top * (3 if logarithmic else 1.25):
        top, logarithmic = highest, logarithmic or highest > 20 * top
    if logarithmic:
        y_axis = log_axis(_("J (log scale)"), (floor / 2, 3 * top))
        loss = np.maximum(loss, floor / 9)
    else:
        y_axis = style.axis("J", (0, 1.25 * top))
    traces = [marks.for_term("loss", t) for t in steps.curve(play, loss, name=_("training"))]
    if test is not None:
        traces += steps.curve(play, test, style.GREEN, _("test"))
    if spec.has_optimum:
        ends, best = steps.place(np.array([0, steps.last])), landscape.anchor.loss
        traces.insert(0, marks.line(ends, [best, best], style.MUTED, 1.5, dash="dot"))
    summary = _("The loss goes from {first} to {last} in {steps:,} steps.").format(
        first=plain(trace.loss[0]), last=plain(trace.loss[-1]), steps=trace.n_steps
    )
    layout = style.layout(_("The loss, step by step"), steps.axis(), y_axis)
    return Panel(traces, layout if test is None else style.with_corner_legend(layout), summary)


@np.errstate(over="ignore", invalid="ignore")
def test_losses(spec: Specification, thetas: Array) -> Array | None:
    """Return the loss on the held-out rows for each set of weights, or None without such rows."""
    J = spec.test_objective
    return None if J is None else np.nan_to_num([J.at(theta).loss for theta in thetas], nan=1e300)
