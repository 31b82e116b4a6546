"""Gradient descent with momentum: each step also repeats a share of the step before."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from algorithms.arrays import Array
from algorithms.checks import require, within
from algorithms.findings import N_
from algorithms.glm.learning_rate import LEARNING_RATE, Automatic, check_rate, chosen_rate
from algorithms.glm.objective import Objective, Point
from algorithms.glm.update_rule import Move, Option, PastStep, Term, UpdateRule

from .gradient_descent import OVERSHOOT, describe_fall, rate_is_too_high


@dataclass(frozen=True)
class Momentum(UpdateRule):
    """theta <- theta - alpha * gradient + beta * (theta - previous theta)."""

    learning_rate: Automatic = "auto"
    #: beta.
    momentum: float = 0.8

    def first_state(self, start: Point) -> Array:
        """The state is the previous theta."""
        return start.theta

    def step(self, point: Point, previous: Array) -> tuple[Move, Array]:
        last_step = point.theta - previous
        theta = point.theta - self.learning_rate * point.gradient + self.momentum * last_step
        return Move(point.objective.at(theta), point.gradient, self.learning_rate), point.theta

    def tuned_to(self, J: Objective) -> Self:
        return replace(self, learning_rate=chosen_rate(self.learning_rate, 1 / J.largest_curvature))

    # That is all of the mathematics. The rest checks the options, and serves the app.

    name, title, order = "momentum", N_("Momentum"), 3
    options = (
        LEARNING_RATE,
        Option("momentum", N_("Momentum β"), 0.8, (0, 0.99), is_dial=True,
               stops=(0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)),
    )  # fmt: skip
    formula = r"\alpha\nabla J+\beta\,\Delta\theta"

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)
        require(within(self.momentum, 0, 1), "momentum must be in [0, 1)", self.momentum)

    def terms(self, step: PastStep) -> list[Term]:
        downhill = -step.rate * step.gradient
        repeated = np.where(np.isclose(downhill, step.change, 1e-9, 0), 0, step.change - downhill)
        return [step.rate, step.gradient, "+", self.momentum, repeated / (self.momentum or 1)]

    def describe(self, step: PastStep) -> str:
        if not step.loss_fell and rate_is_too_high(step):
            return OVERSHOOT
        if step.number == 1 or not self.momentum:
            return describe_fall(step) if step.loss_fell else super().describe(step)
        if step.loss_fell:
            return N_(
                "Step {step:,} went downhill with some momentum from the step before, and the loss "
                "fell from {before} to {after}."
            )
        return N_(
            "At step {step:,} momentum carried the weights uphill, and the loss rose from {before} "
            "to {after}."
        )


RULE = Momentum
