"""The mathematics of Chalkfit, as scikit-learn estimators.

The names in `__all__` are the public ones. To read the code, start in `glm` with
`families`, then `objective`, the files in `rules`, and `minimize`.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from .multiclass import codes

#: The module of each estimator. It is imported on first use, because scikit-learn is slow to load.
MODULES = {
    "LinearRegression": ".glm.estimators",
    "LogisticRegression": ".glm.estimators",
    "PoissonRegression": ".glm.estimators",
    "regression": ".glm.estimators",
    "LocallyWeightedRegression": ".glm.local",
    "GDA": ".generative.gda",
    "FisherLDA": ".generative.fisher",
    "NaiveBayes": ".generative.naive_bayes",
    "BernoulliNB": ".generative.word_models",
    "MultinomialNB": ".generative.word_models",
    "ECOC": ".multiclass.strategies",
    "OneVsOne": ".multiclass.strategies",
    "OneVsRest": ".multiclass.strategies",
}
__all__ = [
    "ECOC", "GDA", "BernoulliNB", "FisherLDA", "LinearRegression", "LocallyWeightedRegression",
    "LogisticRegression", "MultinomialNB", "NaiveBayes", "OneVsOne", "OneVsRest",
    "PoissonRegression", "codes",
]  # fmt: skip

sys.modules[f"{__name__}.codes"] = codes  # for `import algorithms.codes`, as with `os.path`

if TYPE_CHECKING:  # for editors and type checkers
    from .generative.fisher import FisherLDA
    from .generative.gda import GDA
    from .generative.naive_bayes import NaiveBayes
    from .generative.word_models import BernoulliNB, MultinomialNB
    from .glm.estimators import LinearRegression, LogisticRegression, PoissonRegression
    from .glm.local import LocallyWeightedRegression
    from .multiclass.strategies import ECOC, OneVsOne, OneVsRest
else:

    def __getattr__(name: str) -> object:
        if name not in MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
