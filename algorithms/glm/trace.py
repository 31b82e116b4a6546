"""The record of a run. Pictures, formulas and tables all read from it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from algorithms.arrays import Array, Indices

from .objective import Point
from .updates import Move

Stop = Literal["converged", "diverged", "step_limit", "separation"]

BYTE_BUDGET = 48_000_000


@dataclass(frozen=True, eq=False)
class Trace:
    """A run, from step 0 (the start). Its arrays are read-only."""

    stop: Stop
    #: J and the size of its gradient, for every step.
    loss: Array
    gradient_norm: Array
    #: The steps whose weights are kept: all of them, up to a byte budget.
    steps: Indices
    #: For each kept step: the weights, the weights one step earlier, and the gradient and rate
    #: that led from those to these. Step 0 has its own gradient, and a rate of 0.
    theta: Array
    previous: Array
    gradient: Array
    rate: Array

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def n_steps(self) -> int:
        """How many steps were taken."""
        return len(self.loss) - 1


class Recorder:
    """Collects a trace. A run too long to keep whole keeps its start, then every few steps."""

    def __init__(self, start: Point, max_steps: int) -> None:
        room = max(4, BYTE_BUDGET // (3 * start.theta.nbytes))
        self.dense = max_steps if max_steps < room else room // 2
        self.stride = max(1, 2 * max_steps // room + 1)
        self.n_steps, self.before, self.end = 0, start, start
        self.loss, self.gradient_norm = [start.loss], [start.slope]
        self.kept = [(0, start.theta, start.theta, start.gradient, 0.0)]

    def add(self, moves: list[Move], loss: list[float], slope: list[float]) -> None:
        """Note some steps. The latest is always kept, as it may be the last."""
        self.loss += loss
        self.gradient_norm += slope
        for to, gradient, rate in moves:
            if self.n_steps > self.dense and self.n_steps % self.stride:
                self.kept.pop()
            self.n_steps, self.before, self.end = self.n_steps + 1, self.end, to
            self.kept.append((self.n_steps, to.theta, self.before.theta, gradient, rate))

    def finish(self, stop: Stop) -> Trace:
        """The trace so far, ended for this reason."""
        columns = (np.array(column) for column in zip(*self.kept, strict=True))
        return Trace(stop, np.array(self.loss), np.array(self.gradient_norm), *columns)
