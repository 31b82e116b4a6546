"""Gradient descent: step against the gradient, which points uphill."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from algorithms.findings import N_, Finding
from algorithms.glm.learning_rate import LEARNING_RATE, Automatic, check_rate, chosen_rate
from algorithms.glm.objective import Objective, Point
from algorithms.glm.update_rule import Move, PastStep, Term, UpdateRule


@dataclass(frozen=True)
class GradientDescent(UpdateRule):
    """theta <- theta - alpha * gradient."""

    learning_rate: Automatic = "auto"

    def step(self, point: Point, state: None) -> tuple[Move, None]:
        """`point` holds theta, and computes the gradient there. This rule needs no state."""
        theta = point.theta - self.learning_rate * point.gradient
        next_point = point.objective.at(theta)
        return Move(next_point, point.gradient, self.learning_rate), state

    def tuned_to(self, J: Objective) -> Self:
        """Any rate below 2 / L lowers the loss, where L is its largest curvature. Take 1 / L."""
        return replace(self, learning_rate=chosen_rate(self.learning_rate, 1 / J.largest_curvature))

    # That is all of the mathematics. The rest checks the options, and serves the app.

    name, title, order = "gd", N_("Gradient descent"), 1
    options = (LEARNING_RATE,)
    formula = r"\alpha\nabla J"

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)

    def terms(self, step: PastStep) -> list[Term]:
        return [step.rate, step.gradient]

    def describe(self, step: PastStep) -> str:
        return describe_fall(step) if step.loss_fell else OVERSHOOT

    def describe_divergence(self, J: Objective, steps: int, first: float, last: float) -> Finding:
        return Finding(
            "diverged",
            "Descent diverged by step {steps}: the loss went from {first:.4g} to {last:.4g}. "
            "The rate is {rate:.4g}, and 2/L is {limit:.4g}.",
            rate=self.learning_rate, limit=2 / J.largest_curvature,
            steps=steps, first=first, last=last,
        )  # fmt: skip

    def describe_unsteady_end(self, steps: int) -> Finding:
        return Finding(
            "step_limit",
            "Stopped at the limit of {steps:,} steps. At the rate {rate:.4g} the path bounces "
            "across the valley, and the loss does not fall steadily.",
            steps=steps, rate=self.learning_rate, cause="bouncing",
        )  # fmt: skip


RULE = GradientDescent

OVERSHOOT = N_(
    "Step {step:,} overshot: at α = {rate} it landed higher up the other side, and the loss rose "
    "from {before} to {after}."
)
#: A step is slow if it removes less than this share of the loss that could still be removed.
SLOW = 0.05
#: A rate below this share of 1 / L is far lower than it needs to be.
LOW_RATE = 0.2


def rate_is_too_high(step: PastStep) -> bool:
    """Whether plain gradient descent, from the same point at the same rate, raises the loss."""
    point = step.before
    return point.objective.at(point.theta - step.rate * point.gradient).loss > point.loss


def describe_fall(step: PastStep) -> str:
    """Return the sentence for a step of plain gradient descent that lowered the loss."""
    if step.next_gradient is not None and np.vdot(step.gradient, step.next_gradient) < 0:
        return N_(
            "Step {step:,} jumped across the valley, so the gradient has turned back and the path "
            "zigzags. The loss still fell, to {after}."
        )
    fall = step.loss_before - step.loss_after
    is_slow = step.least_loss is not None and fall < SLOW * (step.loss_before - step.least_loss)
    if is_slow and step.rate * step.before.objective.largest_curvature < LOW_RATE:
        return N_(
            "At α = {rate} the steps are far shorter than they could be: at step {step:,} the loss "
            "fell only from {before} to {after}."
        )
    # On a constant slope the loss would fall by the rate times the gradient's square.
    if is_slow and fall > 0.9 * step.rate * np.vdot(step.gradient, step.gradient):
        return N_(
            "By step {step:,} the path moves slowly: the slope hardly changes along it, and the "
            "loss fell only from {before} to {after}."
        )
    return N_(
        "Step {step:,} went α = {rate} times the gradient downhill, and the loss fell from "
        "{before} to {after}."
    )
