"""How a family is named, written and drawn, as opposed to how it is computed."""

from dataclasses import dataclass

from .arrays import Array


@dataclass(frozen=True, eq=False)
class Portrait:
    """The parts of p(y; eta) = b(y) exp(eta T(y) - a(eta)) in TeX, and ranges worth drawing."""

    name: str
    base: str
    natural: str
    log_partition: str
    #: The mean as a function, with {} for its argument.
    response: str
    etas: Array
    outcomes: Array
    statistic: str = "y"
    discrete: bool = True
    #: What e to the power of a weight is called, if it means something.
    ratio: str = ""
