"""The loss over two of the weights, with paths across it."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.families import Bernoulli, Gaussian
from algorithms.glm.objective import Point, weighted_gram
from algorithms.glm.rules.newton import solve
from algorithms.lazy import lazy
from chalkfit.data.window import Span
from chalkfit.drawing import marks, style
from chalkfit.drawing.marks import xy
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.point_tools import rounded
from chalkfit.drawing.scene import Growing, Handler, Panel, Trace
from chalkfit.drawing.style import literal
from chalkfit.i18n import N_, _
from chalkfit.models.glm.specification import Specification

#: The number of points on a contour, of contours, and of rounds of the search for them.
RAYS, LEVELS, MOST_ROUNDS = 96, 9, 8
#: Contours need the loss at about 2,000 points, so at most this many rows are sampled for them.
MOST_ROWS = 1_000


@dataclass(frozen=True, eq=False)
class Landscape:
    """A slice of the loss J over two weights.

    It passes through the optimum if that is known, and otherwise through `reference_theta`.
    """

    spec: Specification
    end: Array
    #: Weights that the axes also include, as far as they are near the usual picture.
    nearby: Array | None = None
    summary = N_("Contours of the loss over two weights, with the path that the optimizer takes.")

    @property
    def is_quadratic(self) -> bool:
        """Whether J is exactly quadratic."""
        return isinstance(self.spec.family, Gaussian)

    @property
    def reference_theta(self) -> Array:
        """The weights that decide the axes: those of a good fit, or else the run's `end`."""
        return self.end if self.spec.reference_theta is None else self.spec.reference_theta

    @lazy
    def anchor(self) -> Point:
        """The point that the slice passes through."""
        if self.spec.has_optimum:
            return self.spec.problem.optimum
        return self.spec.objective.at(self.reference_theta)

    @property
    def best(self) -> Array | None:
        """The optimum in the user's units, if there is one."""
        spec = self.spec
        return spec.in_user_units(self.anchor.theta[None])[0] if spec.has_optimum else None

    def place(self, thetas: Array) -> Array:
        """Return the coordinates in the picture of each of these sets of weights."""
        return thetas.reshape(len(thetas), -1)[:, self.spec.plane]

    @lazy
    def center(self) -> Array:
        """The anchor's coordinates in the picture."""
        return self.place(self.anchor.theta[None])[0]

    @lazy
    def columns(self) -> Array:
        """The two columns of the design matrix whose weights vary."""
        J = self.spec.objective
        return J.X[:, [j // J.penalty[0].size for j in self.spec.plane]]

    @lazy
    def hessian(self) -> Array:
        """The Hessian of the slice for least squares, and an upper bound on it otherwise."""
        J = self.spec.objective
        penalty = np.diag(J.penalty.flat[list(self.spec.plane)])
        return weighted_gram(self.columns, J.weighted(J.family.largest_variance(J.y))) + penalty

    @lazy
    def units(self) -> Array:
        """The unit of length on each axis.

        The units are equal, which shows true angles, unless the two columns have very different
        sizes.
        """
        size = np.sqrt((self.columns**2).mean(axis=0))
        return 1 / size if size.min() > 0 and size.max() > 8 * size.min() else np.ones(2)

    @lazy
    def spans(self) -> list[Span]:
        """The ranges of the axes. They include zero, a good fit and the start, with a margin."""
        goal = self.place(self.reference_theta[None])[0]
        reach = self.units * (np.abs(goal / self.units).max() or 1)
        low, high = np.minimum(goal, 0) - 0.2 * reach, np.maximum(goal, 0) + 0.2 * reach
        low, high = np.minimum(low, goal - 0.5 * reach), np.maximum(high, goal + 0.5 * reach)
        if (start := self.spec.start) is not None:
            first = self.place(start[None])[0]
            wide = 2.5 * (high - low) if self.units[0] == self.units[1] else high - low
            is_far_across = abs(first[0] - (low + high)[0] / 2) > wide[0] / 2
            if is_far_across or not low[1] <= first[1] <= high[1]:
                low, high = np.minimum(low, first - reach / 4), np.maximum(high, first + reach / 4)
        if self.nearby is not None:
            places = self.place(self.nearby).clip(2.2 * low - 1.2 * high, 2.2 * high - 1.2 * low)
            low = np.minimum(low, places.min(axis=0) - reach / 10)
            high = np.maximum(high, places.max(axis=0) + reach / 10)
        return [(float(a), float(b)) for a, b in zip(low, high, strict=True)]

    @np.errstate(over="ignore", invalid="ignore")
    def rise(self, offsets: Array) -> Array:
        """Return how much J rises from the anchor to these offsets from it (last axis)."""
        plane, J = list(self.spec.plane), self.spec.objective
        flat = offsets.reshape(-1, offsets.shape[-1])
        rise = flat @ self.anchor.gradient.flat[plane]
        if self.is_quadratic:
            return (rise + ((flat @ self.hessian) * flat).sum(axis=1) / 2).reshape(
                offsets.shape[:-1]
            )
        # The linear term above is exact. The remainder is averaged over a sample of the rows.
        rows = np.random.default_rng(0).permutation(len(J.y))[:MOST_ROWS]
        eta, shift = self.anchor.eta[rows], flat @ self.columns[rows].T
        family = J.family
        if eta.ndim == 2:  # one class's score moves: that class against all the rest
            eta, family = eta[:, -1] - family.log_partition(eta[:, :-1]), Bernoulli()
        shares = J.weighted(np.ones(len(rows)), rows)
        shares = shares / shares.sum()
        gain = (family.log_partition(eta + shift) - family.log_partition(eta)) @ shares
        tangent = flat @ ((shares * family.mean(eta)) @ self.columns[rows])
        rise += gain - tangent + flat**2 @ J.penalty.flat[plane] / 2
        return np.nan_to_num(rise, nan=1e300, posinf=1e300).reshape(offsets.shape[:-1])

    def crossings(self, rays: Array, reach: float, levels: Array) -> Array:
        """Return the distance along each ray at which the square root of `rise` equals each level.

        That square root is almost linear, so a few rounds of interpolation are enough.
        """
        radii, depth = np.zeros((2, len(rays), 1))
        guess = np.tile(reach * np.geomspace(0.05, 16, LEVELS), (len(rays), 1))
        for _round in range(MOST_ROUNDS):
            found = np.sqrt(np.maximum(self.rise(rays[:, None] * guess[..., None]), 0))
            # Both increase along a ray, so sorting them separately keeps them paired.
            radii, depth = np.sort(np.c_[radii, guess]), np.sort(np.c_[depth, found])
            guess = np.array([np.interp(levels, *ray) for ray in zip(depth, radii, strict=True)])
            if (np.isclose(found, levels, rtol=0.1, atol=0) | (guess == radii[:, -1:])).all():
                break
        return guess

    @property
    def contours(self) -> list[Trace]:
        """The contour lines. They are cached, because the rate and the start rarely change them."""
        s, low = self.spec, self.anchor
        model = s.family_id, s.problem.standardize, s.settings.model.l2, s.plane
        key = "contours", model, low.theta.tobytes(), low.loss, *self.spans
        return s.data.cache.get(key, self.trace_contours)

    def trace_contours(self) -> list[Trace]:
        """Find the contours along rays from the lowest point.

        J is convex, so each ray crosses each contour once. The rays are spread according to the
        curvature, so they resolve even a very narrow valley, which a grid would miss.
        """
        center = self.center
        corners = np.array(np.meshgrid(*self.spans)).reshape(2, 4).T - center
        curvature, axes = np.linalg.eigh(self.hessian * np.outer(self.units, self.units))
        stretch = axes / np.sqrt(np.maximum(curvature, 1e-6 * curvature[-1] + 1e-200))
        stretch *= self.units[:, None]
        angle = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
        rays = np.column_stack([np.cos(angle), np.sin(angle)]) @ stretch.T
        reach = np.linalg.norm(np.linalg.solve(stretch, corners.T), axis=0).max()
        top = np.sqrt(np.clip(np.sort(self.rise(corners))[-2], 0, 1e3 * (1 + self.scale)))
        traces = []
        for radius in self.crossings(rays, reach, top * np.linspace(1.25, 0.2, LEVELS) ** 1.8).T:
            x, y = (center + radius[:, None] * rays).T
            fill, edge = style.tint(style.SKY, 0.075), style.tint(style.BLUE, 0.55)
            traces.append(marks.area(np.r_[x, x[0]], np.r_[y, y[0]], fill, edge=edge, width=1))
        return traces

    @lazy
    def scale(self) -> float:
        """The loss when all weights are zero."""
        return self.spec.objective.at(0 * self.anchor.theta).loss

    def path(self, play: Playback, color: str = style.RED, name: str = "") -> list[Trace]:
        """Draw a run's path up to the current frame, with a dot at its end."""
        x, y = self.place(play.trace.theta[play.path]).T
        trail = marks.line(Growing(x, play.counts), Growing(y, play.counts), color, 2, name)
        dot = marks.moving_dot(*xy(self.place(play.theta)), color, 12)
        return [trail, dot] if name else [marks.for_term("weights", mark) for mark in (trail, dot)]

    def titles(self) -> list[str]:
        """Return the title of each axis: a weight, and the term that it multiplies."""
        per_row = self.spec.objective.penalty[0].size
        rows, names = [j // per_row for j in self.spec.plane], self.spec.weight_names
        return [f"{self.spec.weight_title(j)}: {literal(names[j], 20)}" for j in rows]

    def downhill(self, gradient: Array) -> Array:
        """Return the direction against a gradient, in the picture."""
        return -self.place(gradient[None])[0]

    def quadratic_model(self, here: Point) -> tuple[Array, Array]:
        """Return the lowest point of the quadratic that matches J here, and three contours of it.

        With more than two weights the contours are projections of ellipsoids, as the path is one.
        """
        plane, step = (
            list(self.spec.plane),
            solve(here.hessian, here.gradient, here.objective.penalty),
        )
        bottom = self.place((here.theta - step)[None])
        shape = np.linalg.pinv(here.hessian, hermitian=True)[np.ix_(plane, plane)]
        radius = np.sqrt(np.vdot(here.gradient, step))
        return bottom, marks.joined(
            marks.ellipse(bottom[0], shape, share * radius) for share in (1, 2 / 3, 1 / 3)
        )

    def panel(self, over: list[Trace], legend: bool = False, title: str = "") -> Panel:
        """Draw the contours, the start and the optimum, with the traces `over` on top.

        A click or a drag sets the start, unless the panel is given a title of its own.
        """
        start = self.spec.start
        first = self.place((0 * self.end if start is None else start)[None])
        ring = marks.rings(*xy(first), style.INK, 11)
        if not title:
            ring |= {"meta": {"drag": "start", "reach": 14}, "customdata": [0]}
        traces = [*self.contours, ring, *over]
        if self.spec.has_optimum:
            x, y = self.center[:, None]
            label = marks.words(x, y, ["   " + _("optimum")], at="top right")
            traces += [
                marks.for_term("optimum", marks.dots(x, y, style.INK, 11, "star")),
                marks.outlined(label),
            ]
        x_axis, y_axis = (
            style.axis(name, span, showgrid=False)
            for name, span in zip(self.titles(), self.spans, strict=True)
        )
        if self.units[0] == self.units[1]:
            y_axis["scaleanchor"] = "x"
        layout = style.layout(title or _("The loss J(θ)"), x_axis, y_axis, legend)
        measures = f"{self.spec.problem.standardize} {self.spec.family_id}"
        panel = Panel(traces, layout, _(self.summary), weight=1.55, measures=measures)
        if title:
            return panel
        return replace(panel, click="start", invitation=_("The loss J(θ). Click to start there"))

    def handlers(self) -> dict[str, Handler]:
        """Return the handler with which a click sets the start."""
        spans = self.spans
        return {"start": lambda _settings, g: {"start": tuple(map(rounded, (g.x, g.y), spans))}}

    def captions(self) -> list[str]:
        """Return the captions that say what the landscape shows, and what it leaves out."""
        J, notes = self.spec.objective, []
        if self.spec.problem.standardize:
            notes.append(_("θ acts on standardized columns; h is in your units."))
        if J.penalty.size > 2 and self.spec.has_optimum:
            notes.append(_("The landscape is a slice through the optimum: 2 of {count} weights."))
        elif J.penalty.size > 2:
            notes.append(_("The landscape is a slice through a good fit: 2 of {count} weights."))
        if len(J.y) > MOST_ROWS and not self.is_quadratic:
            notes.append(_("Its contours are estimated from {rows:,} rows."))
        if J.y.ndim == 2:
            notes.append(_("Its weights are those of “{name}”."))
        name = self.spec.data.classes[-1] if J.y.ndim == 2 else ""
        return [note.format(count=J.penalty.size, rows=MOST_ROWS, name=name) for note in notes]
