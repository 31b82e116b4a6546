"""The view that fits a GLM, and draws the distribution that it predicts at several x."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.glm.families import Gaussian
from algorithms.glm.standard_errors import overdispersion
from chalkfit.controls.data import REGRESSION_DATA
from chalkfit.controls.models import RUN_DIALS, family, one_run
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import span_of
from chalkfit.drawing import marks, style
from chalkfit.drawing.glm.descent import descent_scene
from chalkfit.drawing.glm.results import RUN_FACTS
from chalkfit.drawing.scene import Moving, Notice, Remedy, Scene, Trace
from chalkfit.i18n import N_, _
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM, fit_by_solver, fit_for_draft
from chalkfit.models.glm.specification import Specification
from chalkfit.topics.declaration import View

from .settings import GLMSettings

#: Where the distributions are drawn, as fractions of the horizontal axis.
PLACES = np.array([0.1, 0.32, 0.54, 0.76])


def on_one_feature(data: Dataset, settings: GLMSettings) -> GLMSettings:
    """Draw a numeric target over one feature, to leave room for its distributions."""
    needs_one_axis = not data.classes and settings.picture == "two"
    return settings.with_values(picture="one") if needs_one_axis else settings


def scene(fitted: FittedGLM, settings: GLMSettings, frames: Frames) -> Scene:
    """Draw one run of the solver, with the distributions that each step predicts."""
    spec = fitted.spec
    drawn_scene = descent_scene(fitted, settings, frames, partial(distributions, spec))
    return replace(
        drawn_scene,
        notices=drawn_scene.notices + count_notices(spec),
        captions=drawn_scene.captions + caption(spec),
    )


def count_notices(spec: Specification) -> list[Notice]:
    """Warn if a Poisson target has fractions, or varies more than Poisson counts do."""
    data = spec.data
    notices = []
    if spec.family_id == "poisson" and not data.is_rate and (data.y % 1).any():
        fractions = Finding(
            "not_counts",
            "The target is not a whole number in rows {rows}. The fitted mean still makes sense, "
            "but the Poisson distribution does not.",
            rows=data.rows[data.y % 1 != 0].tolist(),
        )
        remedy = Remedy(_("Use the Gaussian"), {"family": "gaussian"})
        notices.append(Notice(fractions, [remedy]))
    if spec.settings.model.l2 or not spec.has_optimum:
        return notices
    best = spec.in_user_units(spec.problem.optimum.theta[None])[0]
    if times := overdispersion(spec.problem, best):
        spread = Finding(
            "overdispersed",
            "Around the best fit, the counts vary {times:.3g} times as much as Poisson counts do. "
            "So the drawn distributions are too narrow. The standard errors allow for that.",
            times=times,
        )
        notices.append(Notice(spread))
    return notices


@np.errstate(over="ignore", invalid="ignore")
def distributions(spec: Specification, weights: Array) -> list[Trace]:
    """Draw sideways distributions over one feature, or bars of class shares over two."""
    window, data, family = spec.window, spec.data, spec.family
    if spec.shows_scores or spec.shows_groups or data.is_rate:
        return []
    if window.has_two_axes:
        return share_bars(spec, weights)
    low, high = window.spans[0]
    x, width = low + PLACES * (high - low), 0.12 * (high - low)
    eta = spec.eta(window.rows_at(x), weights)[..., None]
    if eta.ndim > 3:  # The softmax curves already show the distribution.
        return []
    name = "p(y | x; θ)"
    fill = style.tint(style.VIOLET, 0.4)
    if isinstance(family, Gaussian):
        sigma = np.sqrt(2 * spec.without_penalty.problem.optimum.loss)
        return [marks.area(*marks.sideways_bells(x, width, eta[..., 0], sigma), fill, name)]
    top = 1 if data.classes else int(span_of(data.target, data.y)[1])
    y = np.unique(np.linspace(0, top, min(top + 1, 50)).round())
    p = np.exp(family.log_density(eta, y))
    if not data.classes:  # Give every peak the same length, or wide distributions would vanish.
        p /= np.exp(family.log_density(eta, np.floor(family.mean(eta))))
    half = 0.035 if data.classes else 0.4 * max(top / 49, 1)
    left = np.repeat(x, len(y))
    xs, ys = marks.boxes(
        left,
        left + width * p.reshape(len(p), -1),
        np.tile(y, len(x)) - half,
        np.tile(y, len(x)) + half,
    )
    return [marks.area(Moving(xs), ys[0], fill, name)]


def share_bars(spec: Specification, weights: Array) -> list[Trace]:
    """Draw a bar at each of nine places, divided among the classes by their probabilities."""
    window = spec.window
    low, high = np.array(window.spans).T
    unit = np.stack(np.meshgrid([0.1, 0.5, 0.9], [0.05, 0.5, 0.95]), axis=-1).reshape(-1, 2)
    places = low + unit * (high - low)
    width, height = (high - low) * [0.14, 0.035]
    phi = spec.family.mean(spec.eta(window.rows_at(places), weights))
    phi = phi if phi.ndim == 3 else np.stack([1 - phi, phi], axis=-1)
    right = places[:, :1] + width * (phi.cumsum(axis=-1) - 0.5)
    traces = []
    for k, style_index in enumerate(spec.data.styles):
        x, y = marks.boxes(
            right[..., k] - width * phi[..., k],
            right[..., k],
            places[:, 1] - height / 2,
            places[:, 1] + height / 2,
        )
        traces.append(
            marks.area(Moving(x), y[0], style.color(style_index), edge=style.INK, width=0.8)
        )
    return traces


def caption(spec: Specification) -> list[str]:
    """Return the caption that explains the drawn distributions, if they need one."""
    if spec.shows_scores or spec.shows_groups:
        return []
    if spec.window.has_two_axes:
        return [_("Each bar is the predicted distribution at its middle.")]
    if isinstance(spec.family, Gaussian):
        return [_("The bells take their σ from the best fit's residuals.")]
    return []


VIEW = View(
    "fit",
    N_("Fit it"),
    (REGRESSION_DATA, family, *one_run()),
    lambda data, settings: fit_by_solver(data, on_one_feature(data, settings)),
    scene,
    dials=RUN_DIALS,
    draft_fit=lambda data, s, exact: fit_for_draft(data, on_one_feature(data, s), exact),
    facts=RUN_FACTS,
)
