"""Short ways to give a scene one value in each frame: as a formula, a fact or a point."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array

from .scene import Moving, Staged
from .tex import slot, text


def labeled_values(names: Iterable[str], values: Iterable[object]) -> list[str]:
    """Return one piece of TeX for each name and its value, such as "accuracy: 93%"."""
    return [rf"{text(name)}:\;{slot(value)}" for name, value in zip(names, values, strict=True)]


def frame_facts(**columns: ArrayLike) -> dict[str, Staged]:
    """Return facts that have one value for each frame."""
    return {name: Staged(np.asarray(values).tolist()) for name, values in columns.items()}


def frame_point(x: Array, y: Array, glide: bool = False) -> tuple[Moving, Moving]:
    """Return the coordinates of one point, which is at (x[i], y[i]) in frame i."""
    return Moving(x[:, None], glide), Moving(y[:, None], glide)
