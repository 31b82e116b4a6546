"""The mathematics of Chalkfit, as scikit-learn estimators.

The names in `__all__` are the public ones. To read the code, start with `families`, then
`objective`, `updates` and `minimize`.
"""

from . import codes
from .gda import GDA
from .glm import LinearRegression, LogisticRegression, PoissonRegression
from .multiclass import ECOC, OneVsOne, OneVsRest

__all__ = [
    "ECOC",
    "GDA",
    "LinearRegression",
    "LogisticRegression",
    "OneVsOne",
    "OneVsRest",
    "PoissonRegression",
    "codes",
]
