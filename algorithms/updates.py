"""Update rules: each says where to go from one point. `minimize` does the walking."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

import numpy as np

from .arrays import EPSILON, Array, Indices
from .findings import N_
from .objective import Objective, Point
from .rates import batch_smoothness, safe_decay

if TYPE_CHECKING:
    from .solvers import Solver

#: The right side of a formula: TeX as it is written, and numbers and vectors to be written out.
Terms = list[str | float | Array]


class Move(NamedTuple):
    """One step: where it lands, and the gradient and rate that took it there."""

    to: Point
    gradient: Array
    rate: float


class UpdateRule(ABC):
    """A rule keeps no state, so any step can be replayed."""

    title: ClassVar[str]
    #: What a step subtracts from theta, in TeX.
    formula: ClassVar[str]
    #: The fields of `Solver` that it reads. Pages show a control for each.
    options: ClassVar[tuple[str, ...]] = ("learning_rate",)

    @classmethod
    @abstractmethod
    def of(cls, solver: "Solver", J: Objective) -> Self:
        """The rule with a solver's options, and every "auto" worked out from the data."""

    @abstractmethod
    def move(self, here: Point, previous: Array, t: int) -> Move:
        """Step number t (from 0), taken from `here`, which was reached from `previous`."""

    def terms(self, fall: Array, gradient: Array, rate: float, t: int) -> Terms:
        """`formula` with the numbers of step t, which subtracted `fall` from theta."""
        return [fall]


@dataclass(frozen=True)
class GradientDescent(UpdateRule):
    """theta <- theta - alpha grad J(theta)."""

    title, formula = N_("Gradient descent"), r"\alpha\nabla J"
    rate: float

    @classmethod
    def of(cls, solver: "Solver", J: Objective) -> Self:
        return cls(solver.rate(J.smoothness))

    def move(self, here: Point, previous: Array, t: int) -> Move:
        theta = here.theta - self.rate * here.gradient
        return Move(here.objective.at(theta), here.gradient, self.rate)

    def terms(self, fall: Array, gradient: Array, rate: float, t: int) -> Terms:
        return [rate, gradient]


@dataclass(frozen=True)
class Momentum(UpdateRule):
    """Gradient descent that also repeats a share beta of its last step: the heavy ball."""

    title, formula = N_("Momentum"), r"\alpha\nabla J+\beta\,\Delta\theta"
    options = ("learning_rate", "momentum")
    rate: float
    beta: float

    @classmethod
    def of(cls, solver: "Solver", J: Objective) -> Self:
        return cls(solver.rate(J.smoothness), solver.momentum)

    def move(self, here: Point, previous: Array, t: int) -> Move:
        theta = here.theta - self.rate * here.gradient + self.beta * (here.theta - previous)
        return Move(here.objective.at(theta), here.gradient, self.rate)

    def terms(self, fall: Array, gradient: Array, rate: float, t: int) -> Terms:
        last = (rate * gradient - fall) / (self.beta or 1) * (t > 0)
        return [rate, gradient, "+", self.beta, last]


@dataclass(frozen=True)
class StochasticDescent(UpdateRule):
    """Gradient descent on a few rows at a time, at the rate alpha / (1 + decay t)."""

    title, formula = N_("Stochastic descent"), r"\alpha\nabla J_{B}"
    options = ("learning_rate", "batch_size", "decay", "seed")
    rate: float
    batch_size: int
    decay: float
    seed: int

    @classmethod
    def of(cls, solver: "Solver", J: Objective) -> Self:
        rate = solver.rate(batch_smoothness(J, solver.batch_size))
        decay = safe_decay(J, rate) if solver.decay == "auto" else solver.decay
        return cls(rate, solver.batch_size, decay, solver.seed)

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

    def terms(self, fall: Array, gradient: Array, rate: float, t: int) -> Terms:
        return [rate, gradient]


@dataclass(frozen=True)
class Newton(UpdateRule):
    """theta <- theta - alpha H^-1 grad J(theta): to the bottom of the local quadratic.

    Plain Newton always takes alpha = 1. Damped Newton halves alpha until the loss does not rise.
    """

    title, formula = N_("Newton's method"), r"\alpha H^{-1}\nabla J"
    options = ("damped",)
    damped: bool = True

    @classmethod
    def of(cls, solver: "Solver", J: Objective) -> Self:
        return cls(solver.damped)

    def move(self, here: Point, previous: Array, t: int) -> Move:
        acceptable = here.loss * (1 + 8 * EPSILON)  # a rise within rounding is no rise
        rate = 1.0
        there = here.objective.at(here.theta - here.newton_step)
        while self.damped and not there.loss <= acceptable and rate > 0:
            rate /= 2
            there = here.objective.at(here.theta - rate * here.newton_step)
        return Move(there, here.gradient, rate)

    def terms(self, fall: Array, gradient: Array, rate: float, t: int) -> Terms:
        return [rate, fall / (rate or 1)]


@lru_cache(maxsize=4)
def shuffled(m: int, seed: int, passes: int) -> Indices:
    """The order of the rows in one pass over the data."""
    return np.random.default_rng([seed, passes]).permutation(m)


#: Every estimator and page offers these. The keys are public, so they never change.
RULES: dict[str, type[UpdateRule]] = {
    "gd": GradientDescent,
    "sgd": StochasticDescent,
    "momentum": Momentum,
    "newton": Newton,
}
