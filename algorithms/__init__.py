"""The mathematics of Chalkfit, as scikit-learn estimators.

The names in `__all__` are the public ones. To read the code, start with `families`, then
`objective`, `updates` and `minimize`.
"""

from . import codes
from .gda import GDA
from .glm import LinearRegression, LogisticRegression, PoissonRegression
from .multiclass import ECOC, OneVsOne, OneVsRest
from .naive_bayes import NaiveBayes
from .word_models import BernoulliNB, MultinomialNB

__all__ = [
    "ECOC",
    "GDA",
    "BernoulliNB",
    "LinearRegression",
    "LogisticRegression",
    "MultinomialNB",
    "NaiveBayes",
    "OneVsOne",
    "OneVsRest",
    "PoissonRegression",
    "codes",
]
