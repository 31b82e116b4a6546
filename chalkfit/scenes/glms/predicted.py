"""A GLM predicts a whole distribution at each x. These traces draw it along the fit."""

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.families import Gaussian
from chalkfit.i18n import _
from chalkfit.scenes import marks, style
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Moving, Trace
from chalkfit.scenes.window import span_of

PLACES = np.array([0.1, 0.32, 0.54, 0.76])


@np.errstate(over="ignore", invalid="ignore")
def distributions(model: Model, weights: Array) -> list[Trace]:
    """Over one feature, distributions on their sides. Over two, a small bar of class shares."""
    window, data, family = model.window, model.data, model.family
    if window.flat:
        return share_bars(model, weights)
    low, high = window.spans[0]
    x, width = low + PLACES * (high - low), 0.12 * (high - low)
    eta = model.eta(window.lift(x), weights)[..., None]
    if eta.ndim > 3:  # the softmax curves are the distribution already
        return []
    name, fill = "p(y | x; θ)", style.tint(style.VIOLET, 0.4)
    if isinstance(family, Gaussian):
        sigma = np.sqrt(2 * model.with_settings(l2=0.0).problem.optimum.loss)
        return [marks.area(*marks.sideways_bells(x, width, eta[..., 0], sigma), fill, name)]
    top = 1 if data.classes else int(span_of(data.target, data.y)[1])
    y = np.unique(np.linspace(0, top, min(top + 1, 50)).round())
    p = np.exp(family.log_density(eta, y))
    if not data.classes:  # each is drawn to the same width, as its peak falls when it spreads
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


def share_bars(model: Model, weights: Array) -> list[Trace]:
    """At nine places, a bar divided among the classes by their probabilities."""
    window = model.window
    low, high = np.array(window.spans).T
    unit = np.stack(np.meshgrid([0.1, 0.5, 0.9], [0.05, 0.5, 0.95]), axis=-1).reshape(-1, 2)
    places, (width, height) = low + unit * (high - low), (high - low) * [0.14, 0.035]
    phi = model.family.mean(model.eta(window.lift(places), weights))
    phi = phi if phi.ndim == 3 else np.stack([1 - phi, phi], axis=-1)
    right = places[:, :1] + width * (phi.cumsum(axis=-1) - 0.5)
    traces = []
    for k, look in enumerate(model.data.styles):
        x, y = marks.boxes(
            right[..., k] - width * phi[..., k],
            right[..., k],
            places[:, 1] - height / 2,
            places[:, 1] + height / 2,
        )
        traces.append(marks.area(Moving(x), y[0], style.color(look), edge=style.INK, width=0.8))
    return traces


def caption(model: Model) -> list[str]:
    """What those traces mean."""
    if model.shows_scores:
        return []
    if model.window.flat:
        return [_("Each bar is the predicted distribution at its middle.")]
    return [_("The bells take their σ from the best fit's residuals.")] * isinstance(
        model.family, Gaussian
    )
