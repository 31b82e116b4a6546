"""The view of Newton's method in one variable. It finds a root of ℓ′, which maximizes ℓ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.glm.tangents import Function, Walk, follow_tangents
from chalkfit.controls.kinds import Context, Group, Select, coordinates
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Span, padded
from chalkfit.drawing import marks, style
from chalkfit.drawing.per_frame import frame_point
from chalkfit.drawing.playback import STOPS
from chalkfit.drawing.scene import Growing, Moving, Notice, Panel, Remedy, Scene, Timeline, Trace
from chalkfit.drawing.tex import number
from chalkfit.drawing.trends import Quantity, Trends, step_names
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import apart, plain
from chalkfit.models.fitted import Fitted, Run
from chalkfit.models.frames import Frames
from chalkfit.topics.declaration import View, never

from .digits import digits_panel, digits_sheet
from .settings import OptimizerSettings


@dataclass(frozen=True)
class Curve:
    """A function ℓ with its first two derivatives, and a start that shows its typical behavior."""

    title: str
    tex: str
    height: Function
    slope: Function
    curvature: Function
    span: Span
    start: float
    #: An interval on which the slope changes sign once, at the maximum.
    bracket: Span


CURVES = {
    "root": Curve(
        N_("The square root of 2"), r"2-\theta^2",
        lambda x: 2 * x - x**3 / 3, lambda x: 2 - x**2, lambda x: -2 * x, (-0.5, 4.5), 4, (1, 2),
    ),
    "coin": Curve(
        N_("A coin's log-odds: 7 heads in 10"), r"7-10\,\sigma(\theta)",
        lambda x: 7 * x - 10 * np.logaddexp(0, x), lambda x: 7 - 10 * expit(x),
        lambda x: -10 * expit(x) * expit(-x), (-3, 5), -1.7, (0, 2),
    ),
    "overshoot": Curve(
        N_("A curve that overshoots"), r"-\arctan\theta",
        lambda x: np.log1p(x**2) / 2 - x * np.arctan(x), lambda x: -np.arctan(x),
        lambda x: -1 / (1 + x**2), (-7, 7), 1.42, (-0.5, 0.6),
    ),
    "cycle": Curve(
        N_("A curve that cycles"), r"-\theta^3+2\theta-2",
        lambda x: -(x**4) / 4 + x**2 - 2 * x, lambda x: -(x**3) + 2 * x - 2, lambda x: 2 - 3 * x**2,
        (-2.3, 1.8), 0, (-2, -1.5),
    ),
}  # fmt: skip
ENDINGS = STOPS | {"cycle": N_("a cycle"), "flat": N_("a flat tangent")}


@dataclass(frozen=True, eq=False)
class FittedRoot(Fitted):
    """A run without data. Its loss is −ℓ, so that lower is better, as in other runs."""

    curve: Curve
    walk: Walk

    @property
    def runs(self) -> list[Run]:
        x, curve = self.walk.x, self.curve
        return [
            Run(_("Newton"), np.arange(len(x)), -curve.height(x), abs(curve.slope(x)), [("θ", x)])
        ]


def fit(data: Dataset, settings: OptimizerSettings) -> FittedRoot:
    """Run Newton's method from the user's guess, or else from the curve's own start."""
    curve = CURVES[settings.curve]
    guess = (*settings.guess, curve.start)[0]
    return FittedRoot(data, curve, follow_tangents(curve.slope, curve.curvature, guess))


def scene(fitted: FittedRoot, settings: OptimizerSettings, _frames: Frames) -> Scene:
    """Draw one frame for each estimate, with the tangent that gives the next estimate."""
    curve, walk = fitted.curve, fitted.walk
    x = walk.x
    root = brentq(curve.slope, *curve.bracket, xtol=1e-18, rtol=1e-15)
    errors = np.abs(x - (x[-1] if walk.stop == "converged" and abs(x[-1] - root) > 0.1 else root))

    labels = [
        _("step {step:,} of {total:,}").format(step=t, total=len(x) - 1) for t in range(len(x))
    ]
    labels[-1] += f": {_(ENDINGS[walk.stop])}"
    return Scene(
        [*newton_panels(curve, x, root), digits_panel(errors)],
        Timeline.sweep(
            f"tangents of {settings.curve}", labels, range(len(x)), 0, min(1.4 * len(x), 16)
        ),
        formulas(curve, x),
        handlers={
            "guess": lambda _now, gesture: {"guess": (round(min(max(gesture.x, -100), 100), 2),)}
        },
        notices=failure_notices(walk, curve, root),
        facts={"steps": len(x) - 1, "theta": x.tolist()},
        narration=narration(walk, curve),
        in_play=Trends(step_names(np.arange(len(x))), Quantity("θ", x)),
        tables=[digits_sheet(errors, _("The error is the distance from the root."))],
    )


def newton_panels(curve: Curve, x: Array, root: float) -> list[Panel]:
    """Draw ℓ′ with its tangent at each estimate x, and ℓ with its parabola there."""
    across = np.linspace(*curve.span, 200)

    def panel(title: str, function: Function, local: Array, name: str, more: list[Trace]) -> Panel:
        values = function(across)
        term = "slope" if name else "likelihood"
        approximation = marks.line(across, Moving(local, False), style.RED, 2.5, name)
        traces = [
            marks.for_term(term, marks.line(across, values, style.BLUE, 3)),
            *more,
            marks.for_term("tangent", approximation),
            marks.dots(*frame_point(x, function(x)), style.RED, 12),
        ]
        x_axis = style.axis("θ", curve.span)
        y_axis = style.axis("", padded(values.min(), values.max(), 0.25))
        return style.chart(title, traces, x_axis, y_axis, bool(name), click="guess", weight=1.4)

    d = across - x[:, None]
    slope = curve.slope(x)[:, None]
    curvature = curve.curvature(x)[:, None]
    tangents = slope + curvature * d
    parabolas = curve.height(x)[:, None] + slope * d + curvature * d**2 / 2
    title = _("As a root: follow the tangent of ℓ′ to zero")
    as_root = panel(title, curve.slope, tangents, _("tangent"), history(curve, x, root))
    invitation = _("As a root: follow the tangent of ℓ′ to zero. Click to start there")
    title = _("As a maximum: jump to the vertex of ℓ's parabola")
    return [replace(as_root, invitation=invitation), panel(title, curve.height, parabolas, "", [])]


def history(curve: Curve, x: Array, root: float) -> list[Trace]:
    """Draw the zero line, the earlier steps, the root and the next estimate."""
    counts = 2 * np.arange(len(x)) + 2
    path_x = Growing(np.repeat(x, 2), counts, False)
    path_y = Growing(np.column_stack([0 * x, curve.slope(x)]).ravel(), counts, False)
    next_x = Moving(np.r_[x[1:], np.nan][:, None], False)
    return [
        marks.line(curve.span, [0, 0], style.INK, 1),
        marks.line(path_x, path_y, style.MUTED, 1.5, _("earlier steps")),
        marks.dots([root], [0], style.INK, 12, "star", _("the maximum of ℓ")),
        marks.rings(next_x, [0], style.RED, 14, _("the next θ")),
    ]


def formulas(curve: Curve, x: Array) -> list[list[str]]:
    """Return ℓ′ and the update rule, with the numbers of each step."""
    slope = curve.slope(x)
    curvature = curve.curvature(x)
    rule = r"\theta\leftarrow\theta-\dfrac{\ell'(\theta)}{\ell''(\theta)}="
    steps = [
        rf"{rule}{number(x[t], 8)}-"
        rf"\dfrac{{{number(slope[t], 6)}}}{{{number(curvature[t], 6)}}}={number(x[t + 1], 8)}"
        for t in range(len(x) - 1)
    ]
    steps.append(rf"\theta={number(x[-1], 15)}")
    return [[rf"\ell'(\theta)={curve.tex}", step] for step in steps]


def narration(walk: Walk, curve: Curve) -> list[str]:
    """Say where each tangent leads, and how the run ends."""
    x = walk.x
    slopes = curve.slope(walk.x)
    better = _("At θ = {here} the tangent meets zero at {next}, where ℓ′ is nearer to 0 than here.")
    worse = _("At θ = {here} the tangent meets zero at {next}, where ℓ′ is no nearer to 0.")
    narrated = []
    for t in range(len(x) - 1):
        here, there = apart(x[t], x[t + 1])
        message = better if abs(slopes[t + 1]) < abs(slopes[t]) else worse
        narrated.append(message.format(here=here, next=there))
    end = _("The walk ends at θ = {here} without finding a root of ℓ′.")
    if walk.stop == "converged" and curve.curvature(x)[-1] < 0:
        end = _("At θ = {here}, ℓ′ is 0 and ℓ curves down, so this root is a maximum of ℓ.")
    elif walk.stop == "converged":
        end = _("At θ = {here}, ℓ′ is 0 but ℓ curves up, so this root is no maximum.")
    return [*narrated, end.format(here=plain(x[-1], 8))]


def failure_notices(walk: Walk, curve: Curve, root: float) -> list[Notice]:
    """Return a notice that says why the run did not end at the maximum, if it did not."""
    if walk.stop == "cycle":
        finding = Finding("cycle", "The walk now goes back and forth between the same two places.")
    elif walk.stop == "flat":
        finding = Finding("flat", "The tangent is flat here, so it never meets zero.")
    elif walk.stop != "converged":
        finding = Finding(
            "diverged",
            "The tangents do not lead to a root from here. Newton's method is sure to converge "
            "only from nearby.",
        )
    elif curve.curvature(walk.x)[-1] > 0:
        finding = Finding(
            "minimum", "This root has ℓ″ > 0, so it is a minimum of ℓ and not a maximum."
        )
    else:
        return []
    return [Notice(finding, [Remedy(_("Start nearer"), {"guess": (round(root - 0.5, 1),)})])]


def guess(now: Context) -> Iterator[Group]:
    """Yield the control for the starting θ. A click on the curve also sets it."""
    yield coordinates(now, "guess", [_("Starting θ")], [CURVES[now.settings.curve].start])


FUNCTION = Select(
    "curve",
    N_("Function"),
    {name: curve.title for name, curve in CURVES.items()},
    to=lambda name: {"curve": name, "guess": ()},
)

FACTS = {"steps": N_("how many steps it took"), "theta_<step>": N_("θ after a step")}

VIEW = View("tangents", N_("Newton's tangents"), (FUNCTION, guess), fit, scene, never, facts=FACTS)
