"""How each family is named, written and drawn. Its mathematics is in algorithms/families.py."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import N_


@dataclass(frozen=True, eq=False)
class Portrait:
    """The parts of p(y; eta) = b(y) exp(eta T(y) - a(eta)) in TeX, and ranges worth drawing."""

    name: str
    base: str
    statistic: str
    natural: str
    log_partition: str
    #: The mean as a function, with {} for its argument.
    response: str
    #: A built-in data set that it suits.
    example: str
    etas: Array
    outcomes: Array
    discrete: bool = True


PORTRAITS = {
    "gaussian": Portrait(
        N_("Gaussian"), r"e^{-y^2/2}/\sqrt{2\pi}", "y", r"\mu", r"\eta^2/2", "{}", "houses",
        np.arange(-30, 31) / 10, np.linspace(-6, 6, 121), discrete=False,
    ),
    "bernoulli": Portrait(
        N_("Bernoulli"), "1", "y", r"\log\frac\varphi{1-\varphi}", r"\log(1+e^\eta)", r"\sigma({})",
        "exams", np.arange(-40, 41) / 10, np.arange(2.0),
    ),
    "poisson": Portrait(
        N_("Poisson"), "1/y!", "y", r"\log\lambda", r"e^\eta", r"\exp({})", "sales",
        np.arange(-5, 51) / 20, np.arange(23.0),
    ),
    "multinomial": Portrait(
        N_("Multinomial"), "1", r"(1\{y=k\})_k", r"(\log\frac{\varphi_k}{\varphi_K})_k",
        r"\log\sum_k e^{\eta_k}", r"\operatorname{{softmax}}({})", "grades",
        np.arange(-40, 41) / 10, np.arange(1.0, 4),
    ),
}  # fmt: skip
