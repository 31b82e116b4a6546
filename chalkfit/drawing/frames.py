"""The values of a scene in one of its frames."""

from typing import Any

import numpy as np

from .scene import Growing, Moving, Staged


def in_frame(value: Any, frame: int) -> Any:
    """Return a trace, or any part of a trace, as it is in one frame."""
    if isinstance(value, dict):
        return {key: in_frame(item, frame) for key, item in value.items()}
    if isinstance(value, Moving | Staged):
        return value.frames[frame if len(value.frames) > 1 else 0]
    if isinstance(value, Growing):
        return np.asarray(value.values)[: np.asarray(value.counts)[frame]]
    return value
