"""Update rules: each says where to go from one point. `minimize` does the walking."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices

from .objective import Point


class Move(NamedTuple):
    """One step: where it lands, and the gradient and rate that took it there."""

    to: Point
    gradient: Array
    rate: float


class UpdateRule(ABC):
    """A rule keeps no state, so any step can be replayed."""

    #: Whether a step costs so little that one too many does not matter.
    is_cheap: ClassVar[bool] = True

    @abstractmethod
    def move(self, here: Point, previous: Array, t: int) -> Move:
        """Step number t (from 0), taken from `here`, which was reached from `previous`."""


@dataclass(frozen=True)
class GradientDescent(UpdateRule):
    """theta <- theta - alpha grad J(theta)."""

    rate: float

    def move(self, here: Point, previous: Array, t: int) -> Move:
        theta = here.theta - self.rate * here.gradient
        return Move(here.objective.at(theta), here.gradient, self.rate)


@dataclass(frozen=True)
class Momentum(UpdateRule):
    """Gradient descent that also repeats a share beta of its last step: the heavy ball."""

    rate: float
    beta: float

    def move(self, here: Point, previous: Array, t: int) -> Move:
        theta = here.theta - self.rate * here.gradient + self.beta * (here.theta - previous)
        return Move(here.objective.at(theta), here.gradient, self.rate)


@dataclass(frozen=True)
class StochasticDescent(UpdateRule):
    """Gradient descent on a few rows at a time, at the rate alpha / (1 + decay t)."""

    rate: float
    batch_size: int
    decay: float
    seed: int

    def rows(self, m: int, t: int) -> Indices:
        """The batch of step t. Each pass deals out all m rows anew, in even batches."""
        batches = -(-m // self.batch_size)
        passes, batch = divmod(t, batches)
        return shuffled(m, self.seed, passes)[batch * m // batches : (batch + 1) * m // batches]

    def move(self, here: Point, previous: Array, t: int) -> Move:
        J = here.objective
        gradient = here.gradient_on(self.rows(len(J.y), t))
        rate = self.rate / (1 + self.decay * t)
        return Move(J.at(here.theta - rate * gradient), gradient, rate)


@lru_cache(maxsize=4)
def shuffled(m: int, seed: int, passes: int) -> Indices:
    """The order of the rows in one pass over the data."""
    return np.random.default_rng([seed, passes]).permutation(m)
