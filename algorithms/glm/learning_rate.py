"""The learning rate alpha, which most update rules share."""

from typing import Any

from algorithms.checks import require, within
from algorithms.findings import N_

from .update_rule import Option

#: A number, or "auto". `UpdateRule.tuned_to` replaces "auto" before the first step.
Automatic = Any

LEARNING_RATE = Option(
    "learning_rate", N_("Learning rate α"), None, (1e-12, 1e4), link="rate", is_dial=True,
    help=N_("Auto is 1/L, where L is the largest curvature of the loss."),
    stops=(None, 1e-8, 1e-6, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6,
           0.7, 0.8, 1, 1.5, 2, 3, 5, 10, 20, 50, 100),
)  # fmt: skip


def check_rate(rate: Automatic) -> None:
    """Raise a ValueError unless the rate is positive or "auto"."""
    require(rate == "auto" or within(rate, 1e-300), "learning_rate must be positive", rate)


def chosen_rate(rate: Automatic, automatic: float) -> float:
    """Return the rate, or for "auto" the automatic one. Three digits are easy to check by hand."""
    return float(f"{automatic:.3g}") if rate == "auto" else rate
