"""How the families and the update rules are named and written.

One that has no entry here still works: it goes by its id, in the general symbols.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.updates import Momentum, UpdateRule
from chalkfit.i18n import N_

#: The right side of a formula: TeX as it is written, and numbers and vectors to be written out.
Parts = list[str | float | Array]


class FamilyNotation(NamedTuple):
    """The parts of p(y; eta) = b(y) exp(eta T(y) - a(eta)) in TeX, and ranges worth drawing."""

    name: str
    base: str = "b(y)"
    natural: str = r"\eta"
    log_partition: str = r"a(\eta)"
    #: The mean as a function, with {} for its argument.
    response: str = "a'({})"
    etas: Array = np.arange(-30, 31) / 10
    outcomes: Array = np.arange(31.0)
    statistic: str = "y"
    discrete: bool = True
    #: What e to the power of a weight is called, if it means something.
    ratio: str = ""


class RuleNotation(NamedTuple):
    """What a step subtracts from theta: in TeX, and with the numbers of one step."""

    name: str
    formula: str = r"\Delta"
    #: Takes the rule, what the step subtracted, its gradient and its rate.
    parts: Callable[[Any, Array, Array, float], Parts] = lambda _rule, fall, *_step: [fall]


def with_momentum(rule: Momentum, fall: Array, gradient: Array, rate: float) -> Parts:
    """What the gradient does not explain is the last step, but for rounding."""
    rest = np.where(np.isclose(rate * gradient, fall, 1e-9, 0), 0, rate * gradient - fall)
    return [rate, gradient, "+", rule.beta, rest / (rule.beta or 1)]


def descending(_rule: UpdateRule, _fall: Array, gradient: Array, rate: float) -> Parts:
    """The rate times the gradient."""
    return [rate, gradient]


KNOWN_FAMILIES = {
    "gaussian": FamilyNotation(
        N_("Gaussian"), r"e^{-y^2/2}/\sqrt{2\pi}", r"\mu", r"\eta^2/2", "{}",
        outcomes=np.linspace(-6, 6, 121), discrete=False,
    ),
    "bernoulli": FamilyNotation(
        N_("Bernoulli"), "1", r"\log\frac\varphi{1-\varphi}", r"\log(1+e^\eta)", r"\sigma({})",
        np.arange(-40, 41) / 10, np.arange(2.0), ratio=N_("odds ratio"),
    ),
    "poisson": FamilyNotation(
        N_("Poisson"), "1/y!", r"\log\lambda", r"e^\eta", r"\exp({})",
        np.arange(-5, 51) / 20, np.arange(23.0), ratio=N_("rate ratio"),
    ),
    "multinomial": FamilyNotation(
        N_("Multinomial"), "1", r"(\log\frac{\varphi_k}{\varphi_K})_k", r"\log\sum_k e^{\eta_k}",
        r"\operatorname{{softmax}}({})", np.arange(-40, 41) / 10, np.arange(1.0, 4),
        r"(1\{y=k\})_k", ratio=N_("odds ratio"),
    ),
}  # fmt: skip
KNOWN_RULES = {
    "exact": RuleNotation(N_("Exact solution")),
    "gd": RuleNotation(N_("Gradient descent"), r"\alpha\nabla J", descending),
    "sgd": RuleNotation(N_("Stochastic descent"), r"\alpha\nabla J_{B}", descending),
    "momentum": RuleNotation(N_("Momentum"), r"\alpha\nabla J+\beta\,\Delta\theta", with_momentum),
    "newton": RuleNotation(
        N_("Newton's method"),
        r"\alpha H^{-1}\nabla J",
        lambda _rule, fall, _gradient, rate: [rate, fall / (rate or 1)],
    ),
}


def family_notation(family: str) -> FamilyNotation:
    """For a key of `FAMILIES`."""
    return KNOWN_FAMILIES.get(family) or FamilyNotation(family.title())


def rule_notation(solver: str) -> RuleNotation:
    """For the name of a solver."""
    return KNOWN_RULES.get(solver) or RuleNotation(solver.title())
