"""While a finger is down, one frame is all that anyone sees. A fit or a scene may skip the rest."""

from contextvars import ContextVar
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Focus(NamedTuple):
    """What a draft is for."""

    #: The name of the timeline on screen, and the position on it; None is its end.
    timeline: str
    position: float | None
    #: The gesture, unless the draft is to leave nothing out for its sake.
    hurried_by: str = ""
    #: Whether the screen is known to be wider than a phone's.
    wide: bool = False

    def frame(self, positions: ArrayLike) -> int:
        """The frame at which the player will stand in a new scene."""
        places = np.asarray(positions)
        return (
            len(places) - 1 if self.position is None else int(abs(places - self.position).argmin())
        )


focus: ContextVar[Focus | None] = ContextVar("focus", default=None)


def focused(positions: ArrayLike) -> slice:
    """Which frames of a timeline with these positions are needed: all, or for a draft one."""
    now = focus.get()
    return slice(None) if now is None else slice(i := now.frame(positions), i + 1)


def hurried_by(*gestures: str) -> bool:
    """Whether a costly panel may wait, so that one of these gestures (or any) is quicker."""
    now = focus.get()
    return now is not None and (now.hurried_by in gestures if gestures else bool(now.hurried_by))


def maybe_on_a_phone() -> bool:
    """Whether a panel's narrow layout may be needed. A whole scene serves every screen."""
    now = focus.get()
    return now is None or not now.wide
