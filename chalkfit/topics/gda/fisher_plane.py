"""The plane in which Fisher's line is turned. It is drawn square, so its angles look true."""

from dataclasses import dataclass

import numpy as np

from algorithms import FisherLDA
from algorithms.arrays import Array
from algorithms.lazy import lazy
from chalkfit.data.window import Span, Window, padded
from chalkfit.drawing.points import axis_name
from chalkfit.i18n import _


@dataclass(frozen=True, eq=False)
class Plane:
    """The two features themselves, or else a plane that holds the best directions."""

    fisher: FisherLDA
    window: Window

    @property
    def is_own(self) -> bool:
        """Whether its axes are the features."""
        return self.window.whole and len(self.fisher.classes_) == 2

    @lazy
    def basis(self) -> Array:
        """A column for each axis: what it makes of a row's features."""
        found = self.fisher.directions_
        if self.is_own:
            return np.eye(2)[:, self.window.axes]
        if found.shape[1] > 1:
            return found[:, :2]
        # Two classes have one direction. The other axis is the widest that says nothing of it.
        w, scatter = found[:, 0], self.fisher.within_ + self.fisher.between_
        sd, pull = np.sqrt(np.diag(scatter)), scatter @ w
        rest = (scatter - np.outer(pull, pull) / (w @ pull)) / sd / sd[:, None]
        other = np.linalg.eigh(rest)[1][:, -1] / sd
        other -= w * (pull @ other) / (w @ pull)
        other *= np.sign(other[np.abs(other * sd).argmax()])
        return np.column_stack([w, other * np.sqrt(w @ pull / (other @ scatter @ other))])

    def of(self, X: Array) -> Array:
        """Where these rows are."""
        return (X if self.is_own else X - self.fisher.center_) @ self.basis

    @lazy
    def places(self) -> Array:
        """Those of the drawn rows."""
        return self.of(self.window.data.X[self.window.drawn])

    @lazy
    def spans(self) -> list[Span]:
        """Each axis's range."""
        return (
            self.window.spans if self.is_own else [padded(z.min(), z.max()) for z in self.places.T]
        )

    @property
    def titles(self) -> list[str]:
        """Each axis's name."""
        if self.is_own:
            return [axis_name(self.window, 0), axis_name(self.window, 1)]
        many = len(self.fisher.classes_) > 2
        return [
            _("first direction"),
            _("second direction") if many else _("a direction that tells nothing"),
        ]

    @property
    def size(self) -> Array:
        """The width and the height."""
        return np.ptp(self.spans, axis=1)

    def on_screen(self, places: Array) -> Array:
        """From the middle of the picture, whose side is 1."""
        return (places - np.mean(self.spans, axis=1)) / self.size

    def in_data(self, spots: Array) -> Array:
        """The inverse of `on_screen`."""
        return spots * self.size + np.mean(self.spans, axis=1)

    def w(self, degrees: Array) -> Array:
        """For each angle of the line, the unit direction in the user's units, to the last class."""
        w, means = heading(degrees) / self.size @ self.basis.T, self.fisher.means_
        signs = np.where(w @ (means[-1] - means[0]) >= 0, 1, -1)[..., None]
        return signs * w / np.linalg.norm(w, axis=-1, keepdims=True)

    @property
    def best(self) -> float:
        """The angle of Fisher's direction."""
        return (
            angle_of(self.fisher.directions_[:, 0] @ self.basis * self.size) if self.is_own else 0
        )


def heading(degrees: Array | float) -> Array:
    """Unit vectors on the screen."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def angle_of(spot: Array) -> float:
    """A line's angle, from 0 up to 180 degrees."""
    return float(np.degrees(np.arctan2(spot[1], spot[0])) % 180)
