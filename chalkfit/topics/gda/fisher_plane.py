"""The plane in which the user turns Fisher's line. It is drawn square, so angles look right."""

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
    """The plane of the two features, or else a plane that contains the best directions."""

    fisher: FisherLDA
    window: Window

    @property
    def is_own(self) -> bool:
        """Whether the axes of the plane are the features themselves."""
        return self.window.shows_all_features and len(self.fisher.classes_) == 2

    @lazy
    def basis(self) -> Array:
        """The matrix that projects a row onto the plane, with one column for each axis."""
        directions = self.fisher.directions_
        if self.is_own:
            return np.eye(2)[:, self.window.axes]
        if directions.shape[1] > 1:
            return directions[:, :2]
        # Two classes have one direction. The other axis is the widest one uncorrelated with it.
        w = directions[:, 0]
        scatter = self.fisher.within_ + self.fisher.between_
        sd = np.sqrt(np.diag(scatter))
        scatter_w = scatter @ w
        rest = (scatter - np.outer(scatter_w, scatter_w) / (w @ scatter_w)) / sd / sd[:, None]
        other = np.linalg.eigh(rest)[1][:, -1] / sd
        other -= w * (scatter_w @ other) / (w @ scatter_w)
        other *= np.sign(other[np.abs(other * sd).argmax()])
        return np.column_stack([w, other * np.sqrt(w @ scatter_w / (other @ scatter @ other))])

    def of(self, X: Array) -> Array:
        """Return the coordinates of these rows in the plane."""
        return (X if self.is_own else X - self.fisher.center_) @ self.basis

    @lazy
    def places(self) -> Array:
        """The coordinates of the rows that are drawn."""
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
        """Convert to screen coordinates, in which the picture is a unit square centered at 0."""
        return (places - np.mean(self.spans, axis=1)) / self.size

    def in_data(self, points: Array) -> Array:
        """Convert screen coordinates back to those of the plane."""
        return points * self.size + np.mean(self.spans, axis=1)

    def w(self, degrees: Array) -> Array:
        """Return each angle's unit direction in the user's units, toward the last class."""
        w = unit_vectors(degrees) / self.size @ self.basis.T
        means = self.fisher.means_
        signs = np.where(w @ (means[-1] - means[0]) >= 0, 1, -1)[..., None]
        return signs * w / np.linalg.norm(w, axis=-1, keepdims=True)

    @property
    def best(self) -> float:
        """The angle of Fisher's direction."""
        return (
            angle_of(self.fisher.directions_[:, 0] @ self.basis * self.size) if self.is_own else 0
        )


def unit_vectors(degrees: Array | float) -> Array:
    """Return the unit vector on the screen for each angle."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def angle_of(point: Array) -> float:
    """Return the angle of the line through this point and the center, from 0 to 180 degrees."""
    return float(np.degrees(np.arctan2(point[1], point[0])) % 180)
