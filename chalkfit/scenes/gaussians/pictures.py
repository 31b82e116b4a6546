"""Ellipses, bells, posteriors and boundaries. Each layer is a list of traces."""

from collections.abc import Callable

import numpy as np
from scipy.special import softmax
from scipy.stats import norm

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.scenes import marks, regions, style
from chalkfit.scenes.classification import BANDS, crossings, rug, summary
from chalkfit.scenes.marks import xy
from chalkfit.scenes.point_tools import can_edit
from chalkfit.scenes.scene import Panel, Trace
from chalkfit.scenes.style import literal
from chalkfit.scenes.window import Window

from .study import Study

GRID = 110


def bells(study: Study, x: Array) -> Array:
    """Each class's prior times its density along the one feature shown, indexed [place, class]."""
    means, covariances = study.marginals()
    return study.gda.priors_ * norm.pdf(x[:, None], means[:, 0], np.sqrt(covariances[:, 0, 0]))


def height(study: Study) -> float:
    """The top of a one-feature picture. A collapsed class does not get to set it."""
    peaks = bells(study, study.marginals()[0][:, 0]).max(axis=0)
    low, high = study.window.spans[0]
    return float(min(1.15 * peaks.max(), 30 / (high - low)))


def points(study: Study) -> list[Trace]:
    """The data."""
    window = study.window
    return (
        window.points(*xy(window.places), can_edit(window))
        if window.flat
        else rug(window, height(study))
    )


def means(study: Study) -> list[Trace]:
    """A large marker at each class's mean."""
    places = np.column_stack([study.marginals()[0], np.zeros(len(study.data.styles))])[:, :2]
    looks = study.data.styles
    mark = marks.dots(
        *xy(places), [style.color(k) for k in looks], 19, [style.shape(k) for k in looks]
    )
    mark["marker"]["line"] = {"color": style.INK, "width": 2.5}
    return [mark]


def spreads(study: Study) -> list[Trace]:
    """Ellipses at 1 and 2 standard deviations, or along one feature a bar of 1."""
    traces = []
    for mean, covariance, look in zip(*study.marginals(), study.data.styles, strict=True):
        if study.window.flat:
            outline = marks.joined(marks.ellipse(mean, covariance, r) for r in (1, 2))
        else:
            outline = np.column_stack([mean + np.sqrt(covariance[0]) * [-1, 1], [0, 0]])
        traces.append(
            marks.line(*xy(outline), color=style.color(look), width=2 if study.window.flat else 6)
        )
    return traces


def densities(study: Study) -> list[Trace]:
    """Each class's Gaussian, as a hill of see-through layers or as a bell."""
    looks, window = study.data.styles, study.window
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
            for y, k in zip(bells(study, x).T, looks, strict=True)
        ]
    return [
        marks.area(
            *xy(marks.ellipse(mean, covariance, radius)), color=style.tint(style.color(look), 0.13)
        )
        for mean, covariance, look in zip(*study.marginals(), looks, strict=True)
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


def boundary(window: Window, scores: Array) -> Array:
    """Where the best class changes, as (x, y) rows. Each stretch is traced once."""
    if not window.flat:
        x, lead = window.along(len(scores)), regions.leads(scores)
        cuts = np.unique(np.concatenate([crossings(x, column) for column in lead.T[:-1]]))
        tall = 40 / (x[-1] - x[0])
        return marks.joined(np.array([[cut, -tall], [cut, tall]]) for cut in cuts)
    return regions.borders(window, scores)


def main_panel(study: Study, traces: list[Trace], title: str) -> Panel:
    """The window, with these layers."""
    window = study.window
    if window.flat:
        y_axis = window.axis(1, showgrid=False)
    else:
        y_axis = style.axis(
            "p(x | y) p(y)", (-0.2 * height(study), height(study)), tick0=0, showgrid=False
        )
        y_axis |= {"tickvals": style.round_ticks(0, height(study))}
    return Panel(
        traces,
        style.layout(window.title(title), window.axis(showgrid=False), y_axis, True),
        summary(window),
    )


def through_means(study: Study) -> tuple[Array, Array]:
    """A line through the two means that are farthest apart: positions on it, and its rows."""
    a, b = study.gda.means_[list(farthest(study))]
    t = np.linspace(-0.75, 1.75, 160)
    return t, a + t[:, None] * (b - a)


def farthest(study: Study) -> tuple[int, int]:
    """The two classes whose means differ most, in standard deviations."""
    z = study.gda.means_ / np.sqrt(
        np.diagonal(study.gda.covariances_, axis1=1, axis2=2).mean(axis=0)
    )
    gaps = np.triu(np.linalg.norm(z[:, None] - z, axis=2) + 1, 1)
    a, b = np.unravel_index(gaps.argmax(), gaps.shape)
    return int(a), int(b)


def line_axis(study: Study) -> dict[str, object]:
    """The axis of `through_means`."""
    names = ["μ: " + literal(study.data.classes[k], 14) for k in farthest(study)]
    return style.axis(
        _("along the line through two means"), (-0.75, 1.75), **style.ticks([0, 1], names)
    )


def posteriors_along(study: Study) -> tuple[list[Trace], list[Trace]]:
    """GDA's posteriors along that line, and logistic regression's."""
    t, rows = through_means(study)
    looks = list(enumerate(study.data.styles))
    ours = study.gda.predict_proba(rows)
    solid = [marks.line(t, ours[:, k], style.color(look), 3) for k, look in looks]
    solid.append(marks.line([None], [None], style.MUTED, 3, _("GDA")))
    if not study.logistic:
        return solid, []
    theirs = softmax(study.logistic_scores(rows), axis=1)
    path = marks.joined(np.column_stack([t, column]) for column in theirs.T)
    return solid, [
        marks.line(
            *xy(path), color=style.INK, width=1.5, name=_("logistic regression"), dash="dash"
        )
    ]
