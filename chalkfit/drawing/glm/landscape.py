"""The loss over two of the weights, with paths across it."""

from dataclasses import dataclass
from typing import Any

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
from chalkfit.drawing.scene import Growing, Handler, Moving, Panel, Trace
from chalkfit.drawing.style import literal
from chalkfit.i18n import N_, _
from chalkfit.models.glm.specification import Specification

RAYS, LEVELS, MOST_LOOKS = 96, 9, 8
#: Contours cost a pass over the data for each of about 2,000 points, so big data is sampled for
#: them.
MOST_ROWS = 1_000


@dataclass(frozen=True, eq=False)
class Landscape:
    """A slice of J through its lowest point, or through `end` where that is out of reach."""

    spec: Specification
    end: Array
    summary = N_("Contours of the loss over two weights, with the path that the optimizer takes.")

    @property
    def is_quadratic(self) -> bool:
        """Whether J is exactly a bowl."""
        return isinstance(self.spec.family, Gaussian)

    @property
    def landmark(self) -> Array:
        """The weights that the view is built around."""
        return self.end if self.spec.landmark is None else self.spec.landmark

    @lazy
    def anchor(self) -> Point:
        """The point that the slice passes through."""
        if self.spec.has_optimum:
            return self.spec.problem.optimum
        return self.spec.objective.at(self.landmark)

    @property
    def best(self) -> Array | None:
        """The optimum in the user's units, if there is one."""
        return (
            self.spec.in_user_units(self.anchor.theta[None])[0] if self.spec.has_optimum else None
        )

    def place(self, thetas: Array) -> Array:
        """Where weights (one set for each first index) are on the slice."""
        return thetas.reshape(len(thetas), -1)[:, self.spec.plane]

    @lazy
    def columns(self) -> Array:
        """The two columns of the design matrix whose weights vary."""
        J = self.spec.objective
        return J.X[:, [j // J.penalty[0].size for j in self.spec.plane]]

    @lazy
    def bowl(self) -> Array:
        """The slice's curvature: exact for least squares, and a bound otherwise."""
        J = self.spec.objective
        penalty = np.diag(J.penalty.flat[list(self.spec.plane)])
        return weighted_gram(self.columns, J.family.largest_variance(J.y)) + penalty

    @lazy
    def units(self) -> Array:
        """A length on each axis. Equal ones show true angles, unless scales differ too much."""
        size = np.sqrt((self.columns**2).mean(axis=0))
        return 1 / size if size.min() > 0 and size.max() > 8 * size.min() else np.ones(2)

    @lazy
    def spans(self) -> list[Span]:
        """A view of zero and the landmark, with room to overshoot, and of the start."""
        goal = self.place(self.landmark[None])[0]
        reach = self.units * (np.abs(goal / self.units).max() or 1)
        low, high = np.minimum(goal, 0) - 0.2 * reach, np.maximum(goal, 0) + 0.2 * reach
        low, high = np.minimum(low, goal - 0.5 * reach), np.maximum(high, goal + 0.5 * reach)
        if (start := self.spec.start) is not None:
            first = self.place(start[None])[0]
            wide = 2.5 * (high - low) if self.units[0] == self.units[1] else high - low
            if (
                abs(first[0] - (low + high)[0] / 2) > wide[0] / 2
                or not low[1] <= first[1] <= high[1]
            ):
                low, high = np.minimum(low, first - reach / 4), np.maximum(high, first + reach / 4)
        return [(float(a), float(b)) for a, b in zip(low, high, strict=True)]

    @np.errstate(over="ignore", invalid="ignore")
    def rise(self, offsets: Array) -> Array:
        """J at these offsets from the anchor (last axis), minus J at the anchor."""
        plane, J, flat = (
            list(self.spec.plane),
            self.spec.objective,
            offsets.reshape(-1, offsets.shape[-1]),
        )
        rise = flat @ self.anchor.gradient.flat[plane]
        if self.is_quadratic:
            return (rise + ((flat @ self.bowl) * flat).sum(axis=1) / 2).reshape(offsets.shape[:-1])
        # The slope above is exact. What curves away from it is averaged over the sample.
        rows = np.random.default_rng(0).permutation(len(J.y))[:MOST_ROWS]
        eta, shift = self.anchor.eta[rows], flat @ self.columns[rows].T
        family = J.family
        if eta.ndim == 2:  # one class's score moves: that class against all the rest
            eta, family = eta[:, -1] - family.log_partition(eta[:, :-1]), Bernoulli()
        gain = family.log_partition(eta + shift).mean(axis=1) - family.log_partition(eta).mean()
        tangent = flat @ (family.mean(eta) @ self.columns[rows]) / len(rows)
        rise += gain - tangent + flat**2 @ J.penalty.flat[plane] / 2
        return np.nan_to_num(rise, nan=1e300, posinf=1e300).reshape(offsets.shape[:-1])

    def crossings(self, rays: Array, reach: float, levels: Array) -> Array:
        """How far along each ray the square root of the rise meets each level.

        That root grows almost evenly, so interpolating between a few looks finds them.
        """
        radii, depth = np.zeros((2, len(rays), 1))
        guess = np.tile(reach * np.geomspace(0.05, 16, LEVELS), (len(rays), 1))
        for _look in range(MOST_LOOKS):
            found = np.sqrt(np.maximum(self.rise(rays[:, None] * guess[..., None]), 0))
            # Both rise along a ray, so sorting each by itself keeps them paired.
            radii, depth = np.sort(np.c_[radii, guess]), np.sort(np.c_[depth, found])
            guess = np.array([np.interp(levels, *ray) for ray in zip(depth, radii, strict=True)])
            if (np.isclose(found, levels, rtol=0.1, atol=0) | (guess == radii[:, -1:])).all():
                break
        return guess

    @property
    def contours(self) -> list[Trace]:
        """They stay the same while the rate or the start changes, so they are kept."""
        s, low = self.spec, self.anchor
        model = s.family_id, s.problem.standardize, s.settings.model.l2, s.plane
        key = "contours", model, low.theta.tobytes(), low.loss, *self.spans
        return s.data.cache.get(key, self.trace_contours)

    def trace_contours(self) -> list[Trace]:
        """J is convex, so a ray from its lowest point crosses each contour once.

        Rays spread evenly around the bowl follow even a very narrow valley, where a grid fails.
        """
        center = self.place(self.anchor.theta[None])[0]
        corners = np.array(np.meshgrid(*self.spans)).reshape(2, 4).T - center
        curvature, axes = np.linalg.eigh(self.bowl * np.outer(self.units, self.units))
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
        """J at zero."""
        return self.spec.objective.at(0 * self.anchor.theta).loss

    def path(self, play: Playback, color: str = style.RED, name: str = "") -> list[Trace]:
        """A run's path so far, and where it is now."""
        x, y = self.place(play.trace.theta[play.path]).T
        now = self.place(play.theta)
        trail = marks.line(Growing(x, play.counts), Growing(y, play.counts), color, 2, name)
        dot = marks.dots(Moving(now[:, :1]), Moving(now[:, 1:]), color, 12)
        return [trail, dot] if name else [marks.showing("weights", mark) for mark in (trail, dot)]

    def titles(self) -> list[str]:
        """Each axis's weight, and what it multiplies."""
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
        plane, step = list(self.spec.plane), solve(here.hessian, here.gradient)
        bottom = self.place((here.theta - step)[None])
        shape = np.linalg.pinv(here.hessian, hermitian=True)[np.ix_(plane, plane)]
        radius = np.sqrt(np.vdot(here.gradient, step))
        return bottom, marks.joined(
            marks.ellipse(bottom[0], shape, share * radius) for share in (1, 2 / 3, 1 / 3)
        )

    def panel(self, over: list[Trace], legend: bool = False, title: str = "") -> Panel:
        """The contours, the start and the optimum, with these traces on top.

        A click or a drag sets the start, unless the panel has a title and so a purpose of its own.
        """
        start = self.spec.start
        first = self.place((0 * self.end if start is None else start)[None])
        ring = marks.rings(*xy(first), style.INK, 11)
        ring |= {} if title else {"meta": {"drag": "start", "reach": 14}, "customdata": [0]}
        traces = [*self.contours, ring, *over]
        if self.spec.has_optimum:
            x, y = self.place(self.anchor.theta[None]).T
            traces += [
                marks.showing("optimum", marks.dots(x, y, style.INK, 11, "star")),
                marks.outlined(marks.words(x, y, ["   " + _("optimum")], at="top right")),
            ]
        x_axis, y_axis = (
            style.axis(name, span, showgrid=False)
            for name, span in zip(self.titles(), self.spans, strict=True)
        )
        if self.units[0] == self.units[1]:
            y_axis["scaleanchor"] = "x"
        frame = style.layout(title or _("The loss J(θ)"), x_axis, y_axis, legend)
        invitation = "" if title else _("The loss J(θ). Click to start there")
        return Panel(
            traces,
            frame,
            _(self.summary),
            "" if title else "start",
            1.55,
            invitation=invitation,
            measures=f"{self.spec.problem.standardize} {self.spec.family_id}",
        )

    def handlers(self) -> dict[str, Handler]:
        """A click sets the start."""
        spans = self.spans
        return {
            "start": lambda _now, g: {"start": (rounded(g.x, spans[0]), rounded(g.y, spans[1]))}
        }

    def captions(self) -> list[str]:
        """What the landscape leaves out, and which weights it is about."""
        J, said = self.spec.objective, []
        facts: dict[str, Any] = {"count": J.penalty.size, "rows": MOST_ROWS}
        if self.spec.problem.standardize:
            said.append(_("θ acts on standardized columns; h is in your units."))
        if J.penalty.size > 2 and self.spec.has_optimum:
            said.append(_("The landscape is a slice through the optimum: 2 of {count} weights."))
        elif J.penalty.size > 2:
            said.append(_("The landscape is a slice through a good fit: 2 of {count} weights."))
        if len(J.y) > MOST_ROWS and not self.is_quadratic:
            said.append(_("Its contours are estimated from {rows:,} rows."))
        said = [sentence.format(**facts) for sentence in said]
        if J.y.ndim == 2:
            said.append(
                _("Its weights are those of “{name}”.").format(name=self.spec.data.classes[-1])
            )
        return said
