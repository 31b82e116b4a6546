"""Which frames of a timeline the caller wants."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Frames(NamedTuple):
    """All frames, or only the one that is nearest to a position."""

    only_one: bool = False
    #: None stands for the end of the timeline.
    position: float | None = None

    def among(self, positions: ArrayLike) -> slice:
        """Return the wanted part of a timeline whose frames have these positions."""
        if not self.only_one:
            return slice(None)
        places = np.asarray(positions)
        i = len(places) - 1 if self.position is None else int(abs(places - self.position).argmin())
        return slice(i, i + 1)


ALL_FRAMES = Frames()
