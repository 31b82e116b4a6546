"""Ellipses, bells, posteriors and boundaries. Each layer is a list of traces."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.stats import norm

from algorithms import GDA
from algorithms.arrays import Array
from chalkfit.controls.data import axes_shown
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window
from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.marks import xy
from chalkfit.drawing.points import (
    can_edit,
    class_summary,
    feature_axis,
    left_out,
    row_marks,
    rug,
    slice_title,
)
from chalkfit.drawing.regions import BANDS, crossings
from chalkfit.drawing.scene import Panel, Trace
from chalkfit.drawing.style import literal
from chalkfit.i18n import _
from chalkfit.i18n.formatting import comma_separated, short
from chalkfit.models.gda import FittedGDA

from .settings import GDASettings
from .shared import about_the_prior

GRID = 110
#: A formula has room for this many classes. The tables have them all.
MOST_CLASSES = 3


class Picture(NamedTuple):
    """A fitted GDA, seen through one or two of its features."""

    gda: GDA
    data: Dataset
    window: Window
    #: Whether the user chose the priors.
    has_user_prior: bool
    #: Along one feature: whether the bells are a slice through all features, as the boundary is,
    #: or those of that feature alone; and whether the picture has room for any prior.
    sliced: bool = True
    roomy: bool = False

    @classmethod
    def of(cls, fitted: FittedGDA, settings: GDASettings) -> "Picture":
        """Through the features that the settings choose."""
        window = Window.on(fitted.data, settings.axes, axes_shown(settings))
        return cls(fitted.gda, fitted.data, window, fitted.has_user_prior)

    def marginals(self) -> tuple[Array, Array]:
        """Each class's mean and covariance in the picture's features alone."""
        axes = list(self.window.axes)
        return self.gda.means_[:, axes], self.gda.covariances_[:, axes][:, :, axes]


def bells(picture: Picture, x: Array) -> Array:
    """Each class's prior times its density along the one feature shown, indexed [place, class]."""
    if picture.sliced:
        logs = picture.gda.predict_joint_log_proba(picture.window.lift(x))
        return np.exp(logs - log_unit(picture))
    means, covariances = picture.marginals()
    return picture.gda.priors_ * norm.pdf(x[:, None], means[:, 0], np.sqrt(covariances[:, 0, 0]))


def log_unit(picture: Picture) -> float:
    """0, unless a slice through many features has densities too extreme to draw."""
    window = picture.window
    top = picture.gda.predict_joint_log_proba(window.lift(window.along(50))).max()
    return float(top) if picture.sliced and abs(top) > 60 else 0


def height(picture: Picture) -> float:
    """The top of a one-feature picture. A collapsed class does not get to set it."""
    if (window := picture.window).flat:
        return 0
    peaks = bells(picture, np.r_[picture.marginals()[0][:, 0], window.along(200)]).max(axis=0)
    peaks /= picture.gda.priors_ if picture.has_user_prior or picture.roomy else 1
    most = 30 / np.ptp(window.spans[0]) if window.whole or not picture.sliced else np.inf
    return float(min(1.15 * peaks.max(), most))


def points(picture: Picture, editable: bool = True) -> list[Trace]:
    """The data."""
    window = picture.window
    return (
        row_marks(window, *xy(window.places), editable and can_edit(window))
        if window.flat
        else rug(window, height(picture))
    )


def means(picture: Picture) -> list[Trace]:
    """A large marker at each class's mean."""
    places = np.column_stack([picture.marginals()[0], np.zeros(len(picture.data.styles))])[:, :2]
    looks = picture.data.styles
    mark = marks.dots(
        *xy(places), [style.color(k) for k in looks], 19, [style.shape(k) for k in looks]
    )
    mark["marker"]["line"] = {"color": style.INK, "width": 2.5}
    return [marks.for_term("mean", mark)]


def spreads(picture: Picture) -> list[Trace]:
    """Ellipses at 1 and 2 standard deviations, or along one feature a bar of 1."""
    traces = []
    for mean, covariance, look in zip(*picture.marginals(), picture.data.styles, strict=True):
        if picture.window.flat:
            outline = marks.joined(marks.ellipse(mean, covariance, r) for r in (1, 2))
        else:
            outline = np.column_stack([mean + np.sqrt(covariance[0]) * [-1, 1], [0, 0]])
        traces.append(
            marks.line(*xy(outline), color=style.color(look), width=2 if picture.window.flat else 6)
        )
    return [marks.for_term("covariance", trace) for trace in traces]


def densities(picture: Picture) -> list[Trace]:
    """Each class's Gaussian, as a hill of see-through layers or as a bell."""
    looks, window = picture.data.styles, picture.window
    if not window.flat:
        x = window.along(300)
        return [
            marks.area(
                np.r_[x[0], x, x[-1]],
                np.r_[0, y, 0],
                style.tint(style.color(k), 0.2),
                edge=style.color(k),
                width=2,
            )
            for y, k in zip(bells(picture, x).T, looks, strict=True)
        ]
    return [
        marks.area(
            *xy(marks.ellipse(mean, covariance, radius)), color=style.tint(style.color(look), 0.13)
        )
        for mean, covariance, look in zip(*picture.marginals(), looks, strict=True)
        for radius in (0.5, 1, 1.5, 2, 2.5)
    ]


def scores_over(window: Window, score: Callable[[Array], Array]) -> Array:
    """Each class's score across the picture."""
    if window.flat:
        return window.over_grid(GRID if len(window.held) < 40 else GRID // 3, score)
    return score(window.lift(window.along(400)))


def shading(window: Window, joint: Array) -> list[Trace]:
    """Each class's color, deeper where its posterior passes 0.5, 0.7 and 0.9."""
    if not window.flat:
        return []
    rivals = [
        np.logaddexp.reduce(np.delete(joint, k, axis=-1), axis=-1) for k in range(joint.shape[-1])
    ]
    return [
        marks.area(
            *xy(regions.above(window, joint[..., k] - rivals[k], np.log(p / (1 - p)))),
            color=style.tint(style.color(look), 0.09),
        )
        for k, look in enumerate(window.data.styles)
        for p in BANDS
    ]


def boundary(window: Window, scores: Array, tall: float) -> Array:
    """Where the best class changes, as (x, y) rows. Along one feature, lines that are so tall."""
    if not window.flat:
        x, lead = window.along(len(scores)), regions.leads(scores)
        cuts = np.unique(np.concatenate([crossings(x, column) for column in lead.T[:-1]]))
        return marks.joined(np.array([[cut, -tall], [cut, tall]]) for cut in cuts)
    return regions.borders(window, scores)


def main_panel(picture: Picture, traces: list[Trace], title: str) -> Panel:
    """The window, with these layers."""
    window = picture.window
    if window.flat:
        y_axis = feature_axis(window, 1, showgrid=False)
    else:
        top = height(picture)
        name = _("p(x | y) p(y), rescaled") if log_unit(picture) else "p(x | y) p(y)"
        y_axis = style.axis(name, (-0.2 * top, top), tick0=0, showgrid=False)
        y_axis |= {"tickvals": style.round_ticks(0, top)}
    return Panel(
        traces,
        style.layout(
            slice_title(window, title), feature_axis(window, showgrid=False), y_axis, True
        ),
        class_summary(window),
    )


def through_means(picture: Picture) -> tuple[Array, Array]:
    """A line through the two means that are farthest apart: positions on it, and its rows."""
    a, b = picture.gda.means_[list(farthest(picture))]
    t = np.linspace(-0.75, 1.75, 160)
    return t, a + t[:, None] * (b - a)


def farthest(picture: Picture) -> tuple[int, int]:
    """The two classes whose means differ most, in standard deviations."""
    z = picture.gda.means_ / np.sqrt(
        np.diagonal(picture.gda.covariances_, axis1=1, axis2=2).mean(axis=0)
    )
    gaps = np.triu(np.linalg.norm(z[:, None] - z, axis=2) + 1, 1)
    a, b = np.unravel_index(gaps.argmax(), gaps.shape)
    return int(a), int(b)


def line_axis(picture: Picture) -> dict[str, object]:
    """The axis of `through_means`."""
    names = ["μ: " + literal(picture.data.classes[k], 14) for k in farthest(picture)]
    return style.axis(
        _("along the line through two means"), (-0.75, 1.75), **style.ticks([0, 1], names)
    )


def posteriors_along(picture: Picture) -> list[Trace]:
    """GDA's posteriors along that line."""
    t, rows = through_means(picture)
    curves = zip(picture.gda.predict_proba(rows).T, picture.data.styles, strict=True)
    solid = [marks.line(t, curve, style.color(look), 3) for curve, look in curves]
    solid = [marks.for_term("posterior", trace) for trace in solid]
    return [*solid, marks.line([None], [None], style.MUTED, 3, _("GDA"))]


def captions(picture: Picture) -> list[str]:
    """Which class each index stands for, and what the picture leaves out."""
    named = [f"{k} = {short(name, 16)}" for k, name in enumerate(picture.data.classes[:6])]
    said = [_("Classes: {names}.").format(names=comma_separated(named)), *left_out(picture.window)]
    if picture.window.flat and not picture.window.whole:
        said.append(_("The Gaussians drawn are those of the shown features alone."))
    return said + chosen_prior(picture)


def chosen_prior(picture: Picture) -> list[str]:
    """Whose prior the dial sets."""
    return about_the_prior(
        picture.data, picture.gda.priors_[-1] if picture.has_user_prior else None
    )
