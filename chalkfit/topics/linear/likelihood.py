"""The view that reads p(y | x; θ) as a probability (θ is fixed) or a likelihood (y is fixed)."""

from dataclasses import replace

import numpy as np
from scipy.stats import norm

from algorithms.arrays import Array, Indices
from chalkfit.controls.data import NOISE, data_controls
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import padded
from chalkfit.drawing import marks, style
from chalkfit.drawing.glm.by_hand import unused_choices
from chalkfit.drawing.glm.descent import fit_panel, tools_and_captions
from chalkfit.drawing.scene import Moving, Panel, Scene, Timeline, Trace, optional
from chalkfit.drawing.tex import number
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.glm.specification import Specification
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from .settings import LinearSettings

FRAMES = 61
DENSITY = r"\dfrac1{\sqrt{2\pi}\,\sigma}\exp\left(-\dfrac{(y-\theta^\top x)^2}{2\sigma^2}\right)"


def fit(data: Dataset, settings: LinearSettings) -> FittedGLM:
    """Fit least squares on the one feature in the picture."""
    spec = Specification(data, settings.with_values(test=0.0)).as_drawn(1)
    return FittedGLM.of(spec, spec.best, _("least squares, where the likelihood peaks"))


def scene(fitted: FittedGLM, settings: LinearSettings, _frames: Frames) -> Scene:
    """Draw the line with bell curves for the noise, in the reading that the user chose."""
    spec, best = fitted.spec, fitted.run.fit.weights
    x, y, drawn = spec.data.X[:, 0], spec.data.y, spec.window.drawn
    spread = np.sqrt(np.mean((y - best[0] - best[1] * x) ** 2))
    sigma = settings.sigma or max(spread, 0.01 * y.std()) or 1.0
    rows = drawn[np.abs(x[drawn, None] - np.linspace(x.min(), x.max(), 11)[1::2]).argmin(axis=0)]
    draw = as_likelihood if settings.reading == "likelihood" else as_probability
    drawn_scene = draw(spec, best, float(sigma), rows)
    scene_fields = tools_and_captions(spec)
    scene_fields["captions"] = [
        f"σ = {plain(sigma, 3)}.",
        *drawn_scene.captions,
        *scene_fields["captions"],
    ]
    scene_fields["captions"] += unused_choices(settings)
    density = optional("curve", lambda: replace(drawn_scene.panels[1], rescales=True))
    panels = [drawn_scene.panels[0], density, *drawn_scene.panels[2:]]
    return replace(drawn_scene, panels=panels, automatic={"sigma": float(sigma)}, **scene_fields)


def bells(
    spec: Specification, weights: Array, sigma: float, rows: Indices, observed: Array
) -> list[Trace]:
    """Draw a sideways bell at each of these rows, and a bar for the density at `observed`."""
    x = spec.data.X[rows, 0]
    width = 0.1 * np.ptp(spec.window.spans[0])
    h = spec.eta(spec.data.X[rows], weights)
    outline = marks.sideways_bells(x, width, h, sigma)
    length = width * np.exp(-(((observed - h) / sigma) ** 2) / 2)
    noise = marks.area(*outline, style.tint(style.VIOLET, 0.2), _("noise"), style.VIOLET, 1.5)
    heights = np.broadcast_to(observed, h.shape)
    bars = Moving(marks.segments(x, x + length)), Moving(marks.segments(heights, heights))
    return [marks.for_term("noise", noise), marks.line(*bars, style.GREEN, 4, "p(y | x; θ)")]


def as_likelihood(spec: Specification, best: Array, sigma: float, rows: Indices) -> Scene:
    """Draw the line as it turns about the center of the data, which stays fixed."""
    x, y, m = spec.data.X[:, 0], spec.data.y, len(spec.data.y)
    slopes = best[1] + np.linspace(-1, 1, FRAMES) * ((y.std() or 1) / (x.std() or 1))
    weights = np.column_stack([y.mean() - slopes * x.mean(), slopes])
    losses = np.array([np.mean((y - a - b * x) ** 2) / 2 for a, b in weights])
    logs = np.array([norm.logpdf(y, a + b * x, sigma).sum() for a, b in weights])

    def side_panel(title: str, values: Array, color: str, term: str) -> Panel:
        span = padded(values.min(), values.max())
        mark = marks.line([best[1]] * 2, span, style.INK, 1.5, dash="dash")
        x_axis = style.axis(_("the slope θ₁"), (slopes[0], slopes[-1]))
        traces = [mark, *marks.curve_with_dot(slopes, values, color, term=term)]
        return style.chart(title, traces, x_axis, style.axis("", span))

    formula = r"\ell(\theta)=\sum_i\log p(y_i\mid x_i;\theta)="
    formula += r"-\dfrac m2\log2\pi\sigma^2-\dfrac m{\sigma^2}J(\theta)="
    constant = number(-m / 2 * np.log(2 * np.pi * sigma**2))
    peaks = [[_("largest likelihood"), *weights[logs.argmax()]], [_("least squares"), *best]]
    labels = [f"θ₁ = {plain(s)}" for s in slopes]
    return Scene(
        [
            fit_panel(spec, weights, extra=bells(spec, weights, sigma, rows, y[rows])),
            side_panel(_("The log-likelihood ℓ peaks…"), logs, style.GREEN, "likelihood"),
            side_panel(_("…where the squared error J is least"), losses, style.RED, "loss"),
        ],
        Timeline.sweep("slope", labels, range(FRAMES), FRAMES // 2),
        [
            [rf"{formula}{constant}-{number(m / sigma**2)}\times{number(loss)}={number(log)}"]
            for loss, log in zip(losses, logs, strict=True)
        ],
        narration=[describe_slope(s, log, logs.max()) for s, log in zip(slopes, logs, strict=True)],
        in_play=Trends(
            labels, Quantity(_("the log-likelihood"), logs), Quantity(_("the loss"), losses)
        ),
        facts={"likeliest_slope": slopes[logs.argmax()], "least_squares_slope": best[1]},
        tables=[ResultTable(_("The best line"), ["", "θ₀", "θ₁"], peaks)],
    )


def describe_slope(slope: float, log: float, peak: float) -> str:
    """Say how far the log-likelihood of this slope is below its peak."""
    template = _(
        "With a slope of {slope} the points lie farther out in their bells, on the whole, so the "
        "log-likelihood is {gap} below its peak."
    )
    if log == peak:
        template = _(
            "A slope of {slope} makes the fixed data likeliest: the log-likelihood peaks. It is "
            "the same line that has the least squared error."
        )
    return template.format(slope=plain(slope), gap=plain(peak - log, 3))


def as_probability(spec: Specification, best: Array, sigma: float, rows: Indices) -> Scene:
    """Draw one row's y as it moves through its bell curve, while the line stays fixed."""
    row = rows[2:3]
    x = spec.data.X[row, 0]
    h = float(spec.eta(spec.data.X[row], best[None])[0, 0])
    ys = h + sigma * np.linspace(-3.5, 3.5, FRAMES)
    density = norm.pdf(ys, h, sigma)
    weights = np.tile(best, (FRAMES, 1))
    layers = [
        bells(spec, weights, sigma, rows, spec.data.y[rows])[0],
        bells(spec, weights, sigma, row, ys[:, None])[1],
        marks.dots(x, Moving(ys[:, None]), style.GREEN, 13, "diamond"),
    ]
    title = _("Over y it is a density: its area is 1")
    axes = (
        style.axis(style.literal(spec.data.target.title), (ys[0], ys[-1])),
        style.axis("p(y | x; θ)", (0, 1.1 * density.max())),
    )
    curve = [
        marks.area(ys, density, style.tint(style.VIOLET, 0.2)),
        *marks.curve_with_dot(ys, density, style.GREEN, term="density"),
    ]
    template = _(
        "Here θ is fixed and y varies. An outcome of {y} lies {z} σ from the line, where the bell "
        "gives it a density of {density}."
    )
    prefix = rf"x={number(x[0])},\;\theta^\top x={number(h)},\;y="
    labels = [f"y = {plain(y)}" for y in ys]
    return Scene(
        [fit_panel(spec, weights, extra=layers), style.chart(title, curve, *axes)],
        Timeline.sweep("outcome", labels, range(FRAMES), FRAMES * 2 // 3),
        [
            [prefix + number(y), rf"p(y\mid x;\theta)={DENSITY}={number(p, 3)}"]
            for y, p in zip(ys, density, strict=True)
        ],
        narration=[
            template.format(y=plain(y), z=plain(abs(y - h) / sigma, 2), density=plain(p, 3))
            for y, p in zip(ys, density, strict=True)
        ],
        in_play=Trends(labels, Quantity(_("the density"), density)),
        tables=[ResultTable(_("The best line"), ["", "θ₀", "θ₁"], [[_("least squares"), *best]])],
    )


CONTROLS = (data_controls(1), "reading")

FACTS = {
    "likeliest_slope": N_("the slope at which the likelihood peaks"),
    "least_squares_slope": N_("the slope of least squares"),
}

VIEW = View(
    "likelihood", N_("Likelihood"), CONTROLS, fit, scene, dials=("sigma", NOISE), facts=FACTS
)
