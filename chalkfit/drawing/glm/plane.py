"""A fit on two features, as a plane over the data. It is projected here, so it needs no WebGL."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.window import Span, span_of
from chalkfit.drawing import marks, style
from chalkfit.drawing.marks import xy
from chalkfit.drawing.points import axis_name, row_marks
from chalkfit.drawing.scene import Moving, Panel, Trace
from chalkfit.drawing.style import literal
from chalkfit.i18n import _
from chalkfit.i18n.formatting import plain
from chalkfit.models.glm.specification import Specification

from .regression import predictions, residual_marks, summary

TILT = np.radians(20)
MESH = 7


@dataclass(frozen=True)
class Camera:
    """A parallel projection of a box in three dimensions, whose edges have these spans."""

    spans: list[Span]
    turn: float

    def project(self, *coordinates: Array | float) -> tuple[Array, Array]:
        """Return the coordinates in the picture of points in the data's units."""
        pairs = zip(coordinates, self.spans, strict=True)
        return self.project_box(*((v - low) / (high - low) - 0.5 for v, (low, high) in pairs))

    def project_box(
        self, a: Array | float, b: Array | float, c: Array | float
    ) -> tuple[Array, Array]:
        """Return the coordinates in the picture of points in a box from -1/2 to 1/2."""
        cos, sin = np.cos(self.turn), np.sin(self.turn)
        depth = a * sin + b * cos
        return np.asarray(a * cos - b * sin), np.asarray(c * np.cos(TILT) + depth * np.sin(TILT))

    def frame(self, names: list[str]) -> list[Trace]:
        """Draw the floor of the box, and three edges with their ticks and names."""
        side = -0.5 if self.turn >= 0 else 0.5
        a, b = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) / 2
        traces = [
            marks.area(*self.project_box(a, b, -0.5), style.FAINT, edge=style.MUTED, width=1),
            marks.line(
                *self.project_box(np.full(2, side), 0.5, np.array([-0.5, 0.5])), style.MUTED, 1
            ),
        ]
        outward = "middle left" if self.turn >= 0 else "middle right"
        inward = "bottom right" if self.turn >= 0 else "bottom left"
        for k, (low, high) in enumerate(self.spans):
            values = style.round_ticks(low, high)
            at = (values - low) / (high - low) - 0.5
            edges: list[tuple[Array | float, ...]]
            edges = [(at, -0.53, -0.5), (1.06 * side, at, -0.5), (1.06 * side, 0.5, at)]
            ticks = [plain(v) for v in values]
            places = self.project_box(*np.broadcast_arrays(*edges[k]))
            traces.append(marks.words(*places, ticks, at=outward if k else inward))
        # Each name starts in the corner nearest its edge, so a long one grows into the picture.
        corners = 1.76 * side * np.array([-1, 1, 1]), (-0.9, -0.9, 0.76)
        for name, x, y in zip(names, *corners, strict=True):
            place = "middle left" if x > 0 else "middle right"
            traces.append(marks.words([x], [y], [name], size=14, at=place, cliponaxis=False))
        return traces


def plane_panel(spec: Specification, weights: Array, color: str = style.RED) -> Panel:
    """Draw the points, the fitted surface as a mesh, and the residuals between them."""
    window, data = spec.window, spec.data
    camera = Camera([*window.spans, span_of(data.target, data.y)], np.radians(spec.settings.turn))

    def on_surface(unit: Array) -> tuple[Array, Moving]:
        low, high = np.array(window.spans).T
        places = low + unit * (high - low)
        x, y = camera.project(*xy(places), predictions(spec, window.rows_at(places), weights))
        return x, Moving(y)

    t = np.linspace(0, 1, 2 if spec.is_straight else 14)
    lines = [np.column_stack([t, np.full_like(t, v)]) for v in np.linspace(0, 1, MESH)]
    mesh = marks.joined(lines + [line[:, ::-1] for line in lines])
    edge = np.vstack([lines[0], lines[-1][:, ::-1], lines[-1][::-1], lines[0][::-1, ::-1]])

    x, y = camera.project(*xy(window.places), data.y[window.drawn])
    traces = [
        *camera.frame([axis_name(window, 0), axis_name(window, 1), literal(data.target.title)]),
        marks.area(*on_surface(edge), style.tint(color, 0.14), "h(x)", color, 2.5),
        marks.line(*on_surface(mesh), style.tint(color, 0.5), 1),
    ]
    if window.shows_all_features:
        fitted = predictions(spec, data.X[window.drawn], weights)
        traces.append(residual_marks(x, y, x, camera.project(*xy(window.places), fitted)[1]))
    [points] = row_marks(window, x, y, drag=False, hollow=spec.held_out)
    hover = _("row {number}").format(number="%{customdata}")
    traces.append(points | {"hovertemplate": f"{hover}<extra></extra>"})
    axes = style.bare((-0.9, 0.9)), style.bare((-0.97, 0.84))
    layout = style.layout(_("The data and the fit"), *axes, legend=True)
    layout["margin"] |= {"l": 10, "b": 4}
    return Panel(traces, layout, summary(spec), measures=repr(camera))
