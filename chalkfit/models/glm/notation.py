"""The name and the formulas of each family.

A family that has no entry here still works. It is shown with its id and the general symbols.
"""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import N_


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


def family_notation(family: str) -> FamilyNotation:
    """Return the notation for a key of `FAMILIES`."""
    return KNOWN_FAMILIES.get(family) or FamilyNotation(family.title())
