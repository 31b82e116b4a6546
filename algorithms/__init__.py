"""The mathematics of Chalkfit, as scikit-learn estimators.

The names in `__all__` are the public ones. To read the code, start in `glm` with
`families`, then `objective`, the files in `rules`, and `minimize`.
"""

import sys

from .generative.fisher import FisherLDA
from .generative.gda import GDA
from .generative.naive_bayes import NaiveBayes
from .generative.word_models import BernoulliNB, MultinomialNB
from .glm import LinearRegression, LogisticRegression, PoissonRegression
from .glm.local import LocallyWeightedRegression
from .multiclass import ECOC, OneVsOne, OneVsRest, codes

sys.modules[f"{__name__}.codes"] = codes  # for `import algorithms.codes`, as with `os.path`

__all__ = [
    "ECOC",
    "GDA",
    "BernoulliNB",
    "FisherLDA",
    "LinearRegression",
    "LocallyWeightedRegression",
    "LogisticRegression",
    "MultinomialNB",
    "NaiveBayes",
    "OneVsOne",
    "OneVsRest",
    "PoissonRegression",
    "codes",
]
