"""The landscape of a model with a single weight: the curve of J against that weight."""

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.objective import Point
from algorithms.glm.rules.newton import solve
from algorithms.lazy import lazy
from chalkfit.data import DataError
from chalkfit.data.window import Span
from chalkfit.drawing import marks, style
from chalkfit.drawing.scene import Trace
from chalkfit.i18n import N_
from chalkfit.models.glm.specification import Specification

from .landscape import Landscape


def landscape_of(spec: Specification, end: Array) -> Landscape:
    """Return the landscape that suits the number of weights."""
    if len(spec.plane) == 2:
        return Landscape(spec, end)
    if end.size > 1:
        raise DataError(
            "one_term",
            "This view cannot draw softmax on one feature without an intercept. Add a feature, or "
            "fit an intercept.",
        )
    return OneWeight(spec, end)


class OneWeight(Landscape):
    """The second axis is the loss itself."""

    summary = N_("The loss against the one weight, with the path that the optimizer takes.")

    def place(self, thetas: Array) -> Array:
        return np.c_[thetas, self.anchor.loss + self.rise(thetas - self.anchor.theta)]

    def downhill(self, gradient: Array) -> Array:
        return np.r_[-gradient, 0]

    @lazy
    def across(self) -> Array:
        """The weights at which the curve is drawn: around the best one, to zero and the start."""
        start = 0 if self.spec.start is None else self.spec.start[0]
        goal = self.reference_theta[0]
        return goal + np.linspace(-1.2, 1.2, 121) * (max(abs(goal), abs(goal - start)) or 1)

    @lazy
    def spans(self) -> list[Span]:
        top = self.spec.loss_range[1]
        return [(float(self.across[0]), float(self.across[-1])), (-0.05 * top, 1.4 * top)]

    @lazy
    def units(self) -> Array:
        return np.ptp(self.spans, axis=1)

    @property
    def contours(self) -> list[Trace]:
        return [marks.line(*marks.xy(self.place(self.across[:, None])), style.BLUE, 2.5)]

    def titles(self) -> list[str]:
        return [*super().titles(), "J"]

    def quadratic_model(self, here: Point) -> tuple[Array, Array]:
        lowest = here.theta - solve(here.hessian, here.gradient)
        d = np.r_[lowest, self.across] - here.theta
        curve = np.c_[here.theta + d, here.loss + here.gradient * d + here.hessian[0] * d**2 / 2]
        return curve[:1], curve[1:]
