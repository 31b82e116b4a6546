"""The view of Fisher's discriminant. A line turns until it best separates the projected classes."""

from collections.abc import Iterator

import numpy as np

from algorithms import FisherLDA
from algorithms.arrays import Array
from chalkfit.controls.data import NOISE, data_controls
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.per_frame import frame_point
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

from .controls import CHOSEN_PRIOR
from .fisher_plane import Plane, angle_of, unit_vectors
from .fitting import prior_captions, singularity_notices
from .settings import GDASettings

#: How far each frame has turned, from the user's line to the best one.
TURN = np.linspace(0, 1, 41)
#: With more points than this, the lines to their projections would hide them.
FEW_POINTS = 120


def fit(data: Dataset, settings: GDASettings) -> FittedFisher:
    """Fit Fisher's discriminant on all features."""
    if len(data.features) < 2:
        raise DataError("no_features", "A line can be turned only among two features or more.")
    return FittedFisher.of(data, _("the best direction, and not your own line"), settings.prior)


def scene(fitted: FittedFisher, s: GDASettings, frames: Frames) -> Scene:
    """Draw the line as it turns from the user's angle to the best one."""
    fisher = fitted.fisher
    plane = Plane(fitted.fisher, Window.on(fitted.data, s.axes))
    default_angle = round(plane.best + 70) % 180
    start = default_angle if s.angle is None else s.angle
    angles = start + ((plane.best - start + 90) % 180 - 90) * TURN
    w = plane.w(angles)
    wanted = frames.among(TURN)
    ratios = np.maximum(fisher.ratio(w), 0)
    best = float(fisher.ratios_[0])
    scene_fields = point_tools(plane.window, s, plane.is_own) if plane.is_own else {"handlers": {}}
    scene_fields["handlers"]["turn"] = lambda _now, g: {
        "angle": round(angle_of(plane.on_screen(np.array([g.x, g.y]))), 1)
    }
    degrees = [f"{angle % 180:.0f}°" for angle in angles]
    labels = [f"{degrees[0]}: {_('your line')}", *degrees[1:-1], f"{degrees[-1]}: {_('the best')}"]
    direction = fisher.directions_[:, 0]
    template = _("Angles are as drawn, with each axis scaled to its range; w is in your units.")
    if not plane.is_own:
        template = _("The rows are projected from all {count} features; w is in your units.")
    return Scene(
        [
            line_panel(plane, angles, wanted),
            projection_panel(plane, angles[wanted]),
            ratio_panel(plane, angles[wanted], ratios[wanted]),
        ],
        Timeline.sweep("turning", labels, TURN, 0, 4),
        [formulas(fisher, frame_w) for frame_w in w[wanted]],
        [
            template.format(count=len(fisher.center_)),
            *left_out(plane.window, sliced=False),
            *prior_captions(fitted.data, s.prior),
        ],
        split=0.52,
        notices=singularity_notices(fitted),
        tables=fitted.scatter_tables(),
        automatic={"angle": default_angle},
        facts={
            "own_ratio": ratios[0],
            "best_ratio": best,
            "best_angle": plane.best,
            "direction": (direction / np.linalg.norm(direction)).tolist(),
            "accuracy": fisher.score(fitted.data.X, fitted.data.index),
        },
        narration=list(narration(fisher, angles, ratios))[wanted],
        in_play=Trends(degrees, Quantity(_("Fisher's ratio"), ratios)),
        **scene_fields,
    )


def formulas(fisher: FisherLDA, w: Array) -> list[str]:
    """Return the formulas for the direction w and for its ratio J."""
    above, below = (tex.number(max(w @ S @ w, 0), 4) for S in (fisher.between_, fisher.within_))
    ratio = rf"\dfrac{{w^\top S_b w}}{{w^\top S_w w}}=\dfrac{{{above}}}{{{below}}}"
    return [f"w={tex.vector(w, 4)}", f"J={ratio}={tex.number(max(float(fisher.ratio(w)), 0), 4)}"]


def narration(fisher: FisherLDA, angles: Array, ratios: Array) -> Iterator[str]:
    """Yield a sentence with each line's ratio. The last one describes the best line."""
    best = fisher.ratios_[0]
    result = _(
        "At {angle:.0f}°, the scatter between the projected classes is {ratio} times that within "
        "them."
    )
    for i, (angle, ratio) in enumerate(zip(angles % 180, ratios, strict=True)):
        comment = _("That is {share} of the best ratio.")
        comment = comment.format(share=whole_percent(ratio / (best or 1)))
        if best < 1e-12:
            comment = _("The classes have the same mean, so no line sets them apart.")
        elif i == len(angles) - 1 and len(fisher.classes_) == 2:
            comment = _(
                "No line does better, and with a shared covariance GDA's boundary crosses this one "
                "at a right angle."
            )
        elif i == len(angles) - 1:
            comment = _(
                "No line does better; the second direction, which runs upward, has {ratio}."
            ).format(ratio=plain(fisher.ratios_[1], 3))
        elif ratio > 0.995 * best:
            comment = _("That is all but the best ratio.")
        yield sentences(result.format(angle=angle, ratio=plain(ratio, 3)), comment)


def boundary(plane: Plane) -> Array:
    """Return GDA's boundary between two classes, with a mark for the right angle."""
    fisher = plane.fisher
    along = unit_vectors(plane.best)
    first, second = plane.on_screen(plane.of(fisher.means_)) @ along
    w = along / plane.size @ plane.basis.T
    variance = w @ fisher.within_ @ w / len(plane.window.data.y)
    odds = np.log(fisher.priors_[1] / fisher.priors_[0])
    cut = np.clip((first + second) / 2 - odds * variance / ((second - first) or 1e-300), -9, 9)
    across = unit_vectors(plane.best + 90)
    corner = 0.035 * np.array([along, along + across, across])
    return plane.in_data(cut * along + marks.joined([np.outer([-1, 1], across), corner]))


def line_panel(plane: Plane, angles: Array, wanted: slice) -> Panel:
    """Draw the rows, the line, and each row's projection onto the line."""
    window = plane.window
    data = plane.window.data
    u = unit_vectors(angles[wanted])
    projections = plane.in_data((u @ plane.on_screen(plane.places).T)[..., None] * u[:, None])
    traces: list[Trace] = []
    if len(plane.places) <= FEW_POINTS:
        x, y = (Moving(marks.segments(plane.places[:, i], projections[..., i])) for i in (0, 1))
        traces.append(marks.line(x, y, style.tint("#8c8c8c", 0.4), 1))
    ends = plane.in_data(np.stack([-u, u], axis=1))
    traces.append(marks.for_term("direction", marks.line(*moving(ends), style.RED, 3)))
    for k, style_index in enumerate(data.styles):
        of_class = projections[:, np.flatnonzero(data.y[window.drawn] == k)[: FEW_POINTS // 2]]
        traces.append(
            marks.dots(*moving(of_class), style.color(style_index), 6, style.shape(style_index))
        )
    if len(data.classes) == 2:
        last = [np.empty((0, 2))] * (len(angles) - 1) + [boundary(plane)]
        traces.append(marks.for_term("boundary", marks.line(*moving(last[wanted]), name=_("GDA"))))
    traces += row_marks(window, *marks.xy(plane.places), plane.is_own and can_edit(window))
    handles = plane.in_data(0.46 * np.outer([-1, 1], unit_vectors(angles[0])))
    traces.append(marks.line(*marks.xy(handles), style.tint(style.RED, 0.5), 1.5, dash="dot"))
    meta = {"drag": "turn", "reach": 18}
    traces.append(
        marks.rings(*marks.xy(handles), style.RED, 20, width=3)
        | {"customdata": [0, 1], "meta": meta}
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


def projection_panel(plane: Plane, angles: Array) -> Panel:
    """Draw each class's projections along a horizontal line, with their bell curve."""
    data = plane.window.data
    t = unit_vectors(angles) @ plane.on_screen(plane.places).T
    z = np.linspace(-3, 3, 31)
    traces = []
    for k, style_index in enumerate(data.styles):
        of_class = t[:, data.y[plane.window.drawn] == k]
        if of_class.size:
            bell = of_class.mean(axis=1, keepdims=True) + np.outer(of_class.std(axis=1), z)
            traces.append(marks.line(Moving(bell), np.exp(-(z**2) / 2), style.color(style_index)))
            row = np.full(
                min(of_class.shape[1], FEW_POINTS // 2), -0.12 - 0.3 * k / (len(data.classes) - 1)
            )
            traces.append(
                marks.dots(
                    Moving(of_class[:, : len(row)]),
                    row,
                    style.color(style_index),
                    7,
                    style.shape(style_index),
                )
            )
    axes = style.axis("", (-0.7, 0.7), showticklabels=False), style.bare((-0.55, 1.05))
    frame = style.layout(_("The projected classes"), *axes)
    frame["margin"] |= {"b": 8}
    return Panel(traces, frame, _("The projected classes"), weight=0.8)


def ratio_panel(plane: Plane, angles: Array, ratios: Array) -> Panel:
    """Draw Fisher's ratio against the angle."""
    every = np.union1d(np.arange(181.0), [plane.best])
    traces = [
        marks.for_term(
            "ratio", marks.line(every, plane.fisher.ratio(plane.w(every)), style.VIOLET)
        ),
        marks.dots(*frame_point(angles % 180, ratios), style.RED, 12),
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
