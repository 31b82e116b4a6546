"""A solver's name and options, turned into an update rule for one objective."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal

import numpy as np

from .findings import N_
from .objective import Objective
from .updates import RULES, UpdateRule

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
        return RULES[self.name].of(self, J)

    def rate(self, L: float) -> float:
        """The chosen rate, or 1 / L to three digits, so that a step can be checked by hand."""
        return float(f"{1 / L:.3g}") if self.learning_rate == "auto" else self.learning_rate


def require(holds: bool, demand: str, value: object) -> None:
    """Refuse an option that breaks its rule."""
    if not holds:
        raise ValueError(f"{demand}, not {value!r}.")


def within(value: object, low: float, high: float = np.inf) -> bool:
    """Whether this is a number in [low, high)."""
    return isinstance(value, Real) and low <= float(value) < high


def is_count(value: object, low: int) -> bool:
    """Whether this is a whole number from `low` up."""
    return isinstance(value, Integral) and int(value) >= low


def title_of(solver: str) -> str:
    """What a solver is called, before translation."""
    return RULES[solver].title if solver in RULES else N_("Exact solution")


def options_of(solver: str) -> tuple[str, ...]:
    """The fields of `Solver` that a solver reads."""
    return (*RULES[solver].options, "max_steps") if solver in RULES else ()
