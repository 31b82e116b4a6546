"""Stochastic gradient descent: each step reads only a small batch of the rows."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import Self

import numpy as np

from algorithms.arrays import Indices
from algorithms.checks import is_count, require, within
from algorithms.findings import N_, Finding
from algorithms.glm.learning_rate import LEARNING_RATE, Automatic, check_rate, chosen_rate
from algorithms.glm.objective import Objective, Point
from algorithms.glm.update_rule import Move, Option, PastStep, Term, UpdateRule

from .gradient_descent import OVERSHOOT, describe_fall, rate_is_too_high


@dataclass(frozen=True)
class StochasticDescent(UpdateRule):
    """theta <- theta - alpha / (1 + decay * t) * the gradient on the batch of step t."""

    learning_rate: Automatic = "auto"
    batch_size: int = 32
    decay: Automatic = "auto"
    random_state: int = 0

    def first_state(self, start: Point) -> int:
        """The state is t, the number of steps so far."""
        return 0

    def step(self, point: Point, t: int) -> tuple[Move, int]:
        J = point.objective
        gradient = point.gradient_on(self.rows(len(J.y), t))
        rate = self.learning_rate / (1 + self.decay * t)
        return Move(J.at(point.theta - rate * gradient), gradient, rate), t + 1

    def rows(self, m: int, t: int) -> Indices:
        """Each pass shuffles all m rows, and divides them into batches of nearly equal size."""
        batches = self.steps_per_pass(m)
        passes, batch = divmod(t, batches)
        order = shuffled(m, self.random_state, passes)
        return order[batch * m // batches : (batch + 1) * m // batches]

    def steps_per_pass(self, m: int) -> int:
        return ceil(m / self.batch_size)

    def tuned_to(self, J: Objective) -> Self:
        """The loss on a small batch can curve more than on all rows, so the rate is lower."""
        rate = chosen_rate(self.learning_rate, 1 / batch_curvature(J, self.batch_size))
        decay = safe_decay(J, rate) if self.decay == "auto" else self.decay
        return replace(self, learning_rate=rate, decay=decay)

    # That is all of the mathematics. The rest checks the options, and serves the app.

    name, title, order = "sgd", N_("Stochastic descent"), 2
    options = (
        LEARNING_RATE,
        Option("batch_size", N_("Batch size"), 8, (1, 1_024), [2**n for n in range(9)],
               link="batch"),
        Option("decay", N_("Let the rate decay"), True, convert=lambda on: "auto" if on else 0),
        Option("random_state", N_("Seed of the shuffle"), 0, (0, 999_999), link="shuffle"),
    )  # fmt: skip
    formula = r"\alpha\nabla J_{B}"
    #: The noise of the batches hides any further digits.
    default_tol = 1e-4
    uses_batches = True

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)
        require(is_count(self.batch_size, 1), "batch_size must be 1 or more", self.batch_size)
        is_valid = self.decay == "auto" or within(self.decay, 0)
        require(is_valid, "decay must be 0 or more", self.decay)

    def terms(self, step: PastStep) -> list[Term]:
        return [step.rate, step.gradient]

    def describe(self, step: PastStep) -> str:
        if not step.loss_fell and rate_is_too_high(step):
            return OVERSHOOT
        if self.batch_size >= len(step.before.objective.y):
            return describe_fall(step) if step.loss_fell else super().describe(step)
        if step.loss_fell:
            return N_(
                "Step {step:,} followed the gradient of one small batch of rows, and the loss over "
                "all rows fell from {before} to {after}."
            )
        return N_(
            "Step {step:,} followed the gradient of one small batch of rows, which misled it: the "
            "loss rose from {before} to {after}, where a step on all rows would have lowered it."
        )

    def describe_unsteady_end(self, steps: int) -> Finding:
        return Finding(
            "step_limit",
            "Stopped at the limit of {steps:,} steps, with the loss still going up and down from "
            "batch to batch.",
            steps=steps, cause="noise",
        )  # fmt: skip


RULE = StochasticDescent


@lru_cache(maxsize=4)
def shuffled(m: int, seed: int, passes: int) -> Indices:
    """Return the order of the rows in one pass over the data."""
    return np.random.default_rng([seed, passes]).permutation(m)


def batch_curvature(J: Objective, batch_size: int) -> float:
    """Return L for a random batch. It lies between the largest L of one row, and L of all rows."""
    m = len(J.y)
    each_row = J.family.largest_variance(J.y) * np.einsum("ij,ij->i", J.X, J.X)
    steepest_row = float(J.weighted(each_row).max()) + J.l2
    share = max(m - batch_size, 0) / (batch_size * max(m - 1, 1))
    return share * steepest_row + (1 - share) * J.largest_curvature


def safe_decay(J: Objective, rate: float) -> float:
    """Return a decay that is slow enough for the run to reach the optimum.

    A rate of c / t reaches it only if c times the smallest curvature there exceeds 1. That
    curvature can be several times smaller than the bound in `J.curvatures`, hence the factor 16.
    """
    smallest = min(J.curvatures[J.curvatures > 1e-12 * J.largest_curvature], default=0)
    return rate * float(smallest) / 16
