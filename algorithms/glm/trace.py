"""The record of a run. Pictures, formulas and tables all read from it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from algorithms.arrays import Array, Indices

from .objective import Objective, Point
from .update_rule import Move, PastStep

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

    def next_gradient(self, i: int) -> Array | None:
        """Return the gradient of the step after the i-th kept step, if that was kept too."""
        is_kept = i + 1 < len(self.steps) and self.steps[i + 1] == self.steps[i] + 1
        return self.gradient[i + 1] if is_kept else None

    def past_step(self, i: int, J: Objective, least_loss: float | None = None) -> PastStep:
        """Return the i-th kept step of this run on J, for i > 0."""
        t, before = self.steps[i], self.previous[i]
        return PastStep(
            t, J.at(before), self.theta[i] - before, self.gradient[i], self.rate[i],
            self.loss[t - 1], self.loss[t], self.next_gradient(i), least_loss,
        )  # fmt: skip


class Recorder:
    """Collects a trace. Of a run that is too long, it keeps the start and then every few steps."""

    def __init__(self, start: Point, max_steps: int) -> None:
        room = max(4, BYTE_BUDGET // (3 * start.theta.nbytes))
        self.dense = max_steps if max_steps < room else room // 2
        self.stride = max(1, 2 * max_steps // room + 1)
        self.n_steps, self.before, self.end = 0, start, start
        self.loss, self.gradient_norm = [start.loss], [start.gradient_norm]
        self.kept = [(0, start.theta, start.theta, start.gradient, 0.0)]

    def add(self, move: Move) -> None:
        """Record a step. The latest step is always kept, because it may be the last."""
        if self.n_steps > self.dense and self.n_steps % self.stride:
            self.kept.pop()
        self.n_steps += 1
        self.before, self.end = self.end, move.to
        self.loss.append(move.to.loss)
        self.gradient_norm.append(move.to.gradient_norm)
        self.kept.append((self.n_steps, move.to.theta, self.before.theta, move.gradient, move.rate))

    def finish(self, stop: Stop) -> Trace:
        """The trace so far, ended for this reason."""
        columns = (np.array(column) for column in zip(*self.kept, strict=True))
        return Trace(stop, np.array(self.loss), np.array(self.gradient_norm), *columns)
