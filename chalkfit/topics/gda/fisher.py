"""Fisher's discriminant: a line is turned until the classes' shadows on it lie furthest apart."""

from collections.abc import Iterator

import numpy as np

from algorithms import FisherLDA
from algorithms.arrays import Array
from chalkfit.controls.data import NOISE, data_controls
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.points import can_edit, class_summary, left_out, row_marks
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Moving, Panel, Scene, Timeline, Trace
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences, whole_percent
from chalkfit.models.fisher import FittedFisher
from chalkfit.models.frames import Frames
from chalkfit.topics.declaration import View

from .fisher_plane import Plane, angle_of, heading
from .settings import GDASettings
from .shared import CHOSEN_PRIOR, about_the_prior, singularities

#: How far each frame has turned, from the user's line to the best one.
TURN = np.linspace(0, 1, 41)
#: With more points, the lines to their shadows would hide them.
FEW = 120


def fit(data: Dataset, settings: GDASettings) -> FittedFisher:
    """On all features."""
    if len(data.features) < 2:
        raise DataError("no_features", "A line can be turned only among two features or more.")
    return FittedFisher.of(data, _("the best direction, and not your own line"), settings.prior)


def scene(fitted: FittedFisher, s: GDASettings, frames: Frames) -> Scene:
    """It opens on the user's line."""
    fisher, plane = fitted.fisher, Plane(fitted.fisher, Window.on(fitted.data, s.axes))
    usual = round(plane.best + 70) % 180
    own = usual if s.angle is None else s.angle
    angles = own + ((plane.best - own + 90) % 180 - 90) * TURN
    w, now = plane.w(angles), frames.among(TURN)
    ratios, best = np.maximum(fisher.ratio(w), 0), float(fisher.ratios_[0])
    parts = point_tools(plane.window, s, plane.is_own) if plane.is_own else {"handlers": {}}
    parts["handlers"]["turn"] = lambda _now, g: {
        "angle": round(angle_of(plane.on_screen(np.array([g.x, g.y]))), 1)
    }
    labels = [f"{angle % 180:.0f}°" for angle in angles]
    labels[0], labels[-1] = f"{labels[0]}: {_('your line')}", f"{labels[-1]}: {_('the best')}"
    said = _("Angles are as drawn, with each axis scaled to its range; w is in your units.")
    if not plane.is_own:
        said = _("The rows are projected from all {count} features; w is in your units.")
    return Scene(
        [
            line_panel(plane, angles, now),
            shadow_panel(plane, angles[now]),
            ratio_panel(plane, angles[now], ratios[now]),
        ],
        Timeline.sweep("turning", labels, TURN, 0, 4),
        [formulas(fisher, one) for one in w[now]],
        [
            said.format(count=len(fisher.center_)),
            *left_out(plane.window, sliced=False),
            *about_the_prior(fitted.data, s.prior),
        ],
        split=0.52,
        notices=singularities(fitted),
        tables=fitted.scatter_tables(),
        automatic={"angle": usual},
        facts={
            "own_ratio": ratios[0],
            "best_ratio": best,
            "best_angle": plane.best,
            "direction": (
                fisher.directions_[:, 0] / np.linalg.norm(fisher.directions_[:, 0])
            ).tolist(),
            "accuracy": fisher.score(fitted.data.X, fitted.data.index),
        },
        narration=list(narration(fisher, angles, ratios))[now],
        in_play=Trends(
            [f"{angle % 180:.0f}°" for angle in angles], Quantity(_("Fisher's ratio"), ratios)
        ),
        **parts,
    )


def formulas(fisher: FisherLDA, w: Array) -> list[str]:
    """The direction, and its ratio."""
    above, below = (tex.number(max(w @ S @ w, 0), 4) for S in (fisher.between_, fisher.within_))
    ratio = rf"\dfrac{{w^\top S_b w}}{{w^\top S_w w}}=\dfrac{{{above}}}{{{below}}}"
    return [f"w={tex.vector(w, 4)}", f"J={ratio}={tex.number(max(float(fisher.ratio(w)), 0), 4)}"]


def narration(fisher: FisherLDA, angles: Array, ratios: Array) -> Iterator[str]:
    """Each line's ratio, and at the end what is special about the best."""
    best = fisher.ratios_[0]
    found = _(
        "At {angle:.0f}°, the scatter between the projected classes is {ratio} times that within "
        "them."
    )
    for i, (angle, ratio) in enumerate(zip(angles % 180, ratios, strict=True)):
        why = _("That is {share} of the best ratio.").format(
            share=whole_percent(ratio / (best or 1))
        )
        if best < 1e-12:
            why = _("The classes have the same mean, so no line sets them apart.")
        elif i == len(angles) - 1 and len(fisher.classes_) == 2:
            why = _(
                "No line does better, and with a shared covariance GDA's boundary crosses this one "
                "at a right angle."
            )
        elif i == len(angles) - 1:
            why = _(
                "No line does better; the second direction, which runs upward, has {ratio}."
            ).format(ratio=plain(fisher.ratios_[1], 3))
        elif ratio > 0.995 * best:
            why = _("That is all but the best ratio.")
        yield sentences(found.format(angle=angle, ratio=plain(ratio, 3)), why)


def boundary(plane: Plane) -> Array:
    """Where GDA changes its mind between two classes, with a mark for the right angle."""
    fisher, along = plane.fisher, heading(plane.best)
    first, second = plane.on_screen(plane.of(fisher.means_)) @ along
    variance = (
        (w := along / plane.size @ plane.basis.T) @ fisher.within_ @ w / len(plane.window.data.y)
    )
    odds = np.log(fisher.priors_[1] / fisher.priors_[0])
    cut = np.clip((first + second) / 2 - odds * variance / ((second - first) or 1e-300), -9, 9)
    across = heading(plane.best + 90)
    corner = 0.035 * np.array([along, along + across, across])
    return plane.in_data(cut * along + marks.joined([np.outer([-1, 1], across), corner]))


def line_panel(plane: Plane, angles: Array, now: slice) -> Panel:
    """The rows, the line, and each row's shadow on it."""
    window, data, u = plane.window, plane.window.data, heading(angles[now])
    feet = plane.in_data((u @ plane.on_screen(plane.places).T)[..., None] * u[:, None])
    traces: list[Trace] = []
    if len(plane.places) <= FEW:
        x, y = (Moving(marks.segments(plane.places[:, i], feet[..., i])) for i in (0, 1))
        traces.append(marks.line(x, y, style.tint("#8c8c8c", 0.4), 1))
    ends = plane.in_data(np.stack([-u, u], axis=1))
    traces.append(marks.for_term("direction", marks.line(*moving(ends), style.RED, 3)))
    for k, look in enumerate(data.styles):
        own = feet[:, np.flatnonzero(data.y[window.drawn] == k)[: FEW // 2]]
        traces.append(marks.dots(*moving(own), style.color(look), 6, style.shape(look)))
    if len(data.classes) == 2:
        last = [np.empty((0, 2))] * (len(angles) - 1) + [boundary(plane)]
        traces.append(marks.for_term("boundary", marks.line(*moving(last[now]), name=_("GDA"))))
    traces += row_marks(window, *marks.xy(plane.places), plane.is_own and can_edit(window))
    grips = plane.in_data(0.46 * np.outer([-1, 1], heading(angles[0])))
    traces.append(marks.line(*marks.xy(grips), style.tint(style.RED, 0.5), 1.5, dash="dot"))
    meta = {"drag": "turn", "reach": 18}
    traces.append(
        marks.rings(*marks.xy(grips), style.RED, 20, width=3) | {"customdata": [0, 1], "meta": meta}
    )
    x_axis, y_axis = (
        style.axis(title, span, showgrid=False, constrain="domain")
        for title, span in zip(plane.titles, plane.spans, strict=True)
    )
    y_axis |= {"scaleanchor": "x", "scaleratio": plane.size[0] / plane.size[1]}
    frame = style.layout(_("The rows, and their shadows on a line"), x_axis, y_axis, True)
    return Panel(
        traces, frame, class_summary(window), invitation=_("Turn the line by its red rings")
    )


def shadow_panel(plane: Plane, angles: Array) -> Panel:
    """The line laid flat, with a row of shadows and a bell for each class."""
    data, t = plane.window.data, heading(angles) @ plane.on_screen(plane.places).T
    z, traces = np.linspace(-3, 3, 31), []
    for k, look in enumerate(data.styles):
        own = t[:, data.y[plane.window.drawn] == k]
        if own.size:
            bell = own.mean(axis=1, keepdims=True) + np.outer(own.std(axis=1), z)
            traces.append(marks.line(Moving(bell), np.exp(-(z**2) / 2), style.color(look)))
            row = np.full(min(own.shape[1], FEW // 2), -0.12 - 0.3 * k / (len(data.classes) - 1))
            traces.append(
                marks.dots(Moving(own[:, : len(row)]), row, style.color(look), 7, style.shape(look))
            )
    axes = style.axis("", (-0.7, 0.7), showticklabels=False), style.bare((-0.55, 1.05))
    frame = style.layout(_("The projected classes"), *axes)
    frame["margin"] |= {"b": 8}
    return Panel(traces, frame, _("The projected classes"), weight=0.8)


def ratio_panel(plane: Plane, angles: Array, ratios: Array) -> Panel:
    """The ratio for every angle."""
    every = np.union1d(np.arange(181.0), [plane.best])
    traces = [
        marks.for_term(
            "ratio", marks.line(every, plane.fisher.ratio(plane.w(every)), style.VIOLET)
        ),
        marks.dots(
            Moving(angles[:, None] % 180, False), Moving(ratios[:, None], False), style.RED, 12
        ),
    ]
    top = max(float(plane.fisher.ratios_[0]), 1e-9)
    axes = (
        style.axis(_("angle"), (-4, 184), dtick=45, ticksuffix="°"),
        style.axis("J", (-0.05 * top, 1.1 * top)),
    )
    return style.chart(_("Fisher's ratio"), traces, *axes)


FACTS = {
    "own_ratio": N_("Fisher's ratio for your own line"),
    "best_ratio": N_("the largest ratio"),
    "best_angle": N_("the angle that has it, in degrees"),
    "direction_<number>": N_("a feature's entry in the best w, of length 1; features count from 0"),
    "accuracy": N_("the share of the rows that the discriminant classifies rightly"),
}

VIEW = View(
    "fisher",
    N_("Fisher"),
    [data_controls(0), CHOSEN_PRIOR],
    fit,
    scene,
    dials=("angle", NOISE),
    facts=FACTS,
)
