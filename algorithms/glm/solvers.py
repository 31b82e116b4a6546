"""A solver's name and options, turned into an update rule for one objective."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from algorithms.checks import is_count, require, within

from .minimize import EXPLOSION
from .newton import Newton
from .objective import Objective
from .rates import batch_smoothness, safe_decay
from .updates import GradientDescent, Momentum, StochasticDescent, UpdateRule

Automatic = float | Literal["auto"]


@dataclass(frozen=True)
class Solver:
    """How to minimize. The estimators' docstring explains each option."""

    name: str = "newton"
    learning_rate: Automatic = "auto"
    max_steps: int | None = None
    tol: float | None = None
    batch_size: int = 32
    decay: Automatic = "auto"
    momentum: float = 0.8
    damped: bool = True
    seed: int = 0
    #: The run ends once its loss has grown by this factor.
    explosion: float = EXPLOSION

    def __post_init__(self) -> None:
        rate, steps = self.learning_rate, self.max_steps
        names = ("exact", *RULES)
        require(self.name in names, f"solver must be one of {names}", self.name)
        require(rate == "auto" or within(rate, 1e-300), "learning_rate must be positive", rate)
        require(steps is None or is_count(steps, 0), "max_steps must be a whole number", steps)
        require(self.tol is None or within(self.tol, 0), "tol must be 0 or more", self.tol)
        require(is_count(self.batch_size, 1), "batch_size must be 1 or more", self.batch_size)
        require(
            self.decay == "auto" or within(self.decay, 0), "decay must be 0 or more", self.decay
        )
        require(within(self.momentum, 0, 1), "momentum must be in [0, 1)", self.momentum)

    @property
    def step_limit(self) -> int:
        """`max_steps`, or enough for this solver on a healthy problem."""
        default = 100 if self.name == "newton" else 50_000
        return default if self.max_steps is None else self.max_steps

    @property
    def tolerance(self) -> float:
        """`tol`, or the default: a stochastic run's own jitter hides the last digits."""
        default = 1e-4 if self.name == "sgd" else 1e-8
        return default if self.tol is None else self.tol

    def rule(self, J: Objective) -> UpdateRule:
        """The update rule, with every "auto" worked out from the data."""
        return RULES[self.name].make(self, J)

    def rate(self, L: float) -> float:
        """The chosen rate, or 1 / L to three digits, so that a step can be checked by hand."""
        return float(f"{1 / L:.3g}") if self.learning_rate == "auto" else self.learning_rate


class Method(NamedTuple):
    """How a solver's options become an update rule, and which fields of `Solver` that reads."""

    make: Callable[[Solver, Objective], UpdateRule]
    options: tuple[str, ...]


def stochastic(solver: Solver, J: Objective) -> StochasticDescent:
    """A small batch can be steeper than the whole data, so it has a rate of its own."""
    rate = solver.rate(batch_smoothness(J, solver.batch_size))
    decay = safe_decay(J, rate) if solver.decay == "auto" else solver.decay
    return StochasticDescent(rate, solver.batch_size, decay, solver.seed)


#: Every estimator and page offers these. The keys are public, so they never change.
RULES = {
    "gd": Method(lambda s, J: GradientDescent(s.rate(J.smoothness)), ("learning_rate",)),
    "sgd": Method(stochastic, ("learning_rate", "batch_size", "decay", "seed")),
    "momentum": Method(
        lambda s, J: Momentum(s.rate(J.smoothness), s.momentum), ("learning_rate", "momentum")
    ),
    "newton": Method(lambda s, J: Newton(s.damped), ("damped",)),
}


def options_of(solver: str) -> tuple[str, ...]:
    """The fields of `Solver` that a solver reads."""
    return (*RULES[solver].options, "max_steps") if solver in RULES else ()
