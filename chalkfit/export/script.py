"""A short Python script that repeats a page's fit, beside scikit-learn's version of it.

The script reads its columns by position, so no name or label of the user's ever becomes code.
"""

import inspect
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from algorithms.solvers import Solver, options_of
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.data.words import RUN, words_in
from chalkfit.scenes.coding.bench import Bench
from chalkfit.scenes.counting.table_case import TableCase
from chalkfit.scenes.gaussians.study import Study
from chalkfit.scenes.model import Model, family_id
from chalkfit.scenes.risk.hypotheses import Hypotheses
from chalkfit.settings.pages import BayesSettings, ERMSettings, GDASettings

from .models import Trained

DATA_FILE = "chalkfit-data.csv"

TEMPLATE = '''"""Repeats a Chalkfit fit. It needs Chalkfit installed, and {file} beside it."""

{standard}import numpy as np
import pandas as pd
{imports}
import algorithms

# The training rows. The last column is the target, with classes numbered from 0.
table = pd.read_csv("{file}", {reading})
X, y = table.iloc[:, :-1], table.iloc[:, -1]
{body}
'''
COMPARISON = """
peer = {peer}
peer.fit(X, y)
difference = np.abs(model.{ask}(X) - peer.{ask}(X)).max()
print("Largest difference from scikit-learn in {ask}:", difference)"""


@dataclass(frozen=True, eq=False)
class Recipe:
    """The parts of a script that depend on the model."""

    features: pd.DataFrame
    y: Any
    #: Statements that define `model`, fit it and print what it learned.
    fitting: str
    #: An expression for scikit-learn's equivalent, and the modules that it needs.
    peer: str = ""
    modules: list[str] = field(default_factory=list)
    ask: str = "predict_proba"
    remark: str = ""

    @property
    def table(self) -> pd.DataFrame:
        """What the script reads."""
        return pd.concat(
            [self.features.reset_index(drop=True), pd.Series(self.y, name="target")], axis=1
        )

    @property
    def script(self) -> str:
        """The script itself."""
        texts = {j: "str" for j, (_name, c) in enumerate(self.features.items()) if c.dtype != float}
        reading = 'float_precision="round_trip"'
        if texts:
            reading += f', keep_default_na=False, na_values=[""], dtype={texts}'
        body = self.fitting + (f"\n\n# {self.remark}" if self.remark else "\n")
        if self.peer:
            body += COMPARISON.format(peer=self.peer, ask=self.ask)
        imports = f"from sklearn import {', '.join(sorted(set(self.modules)))}\n" * bool(
            self.modules
        )
        standard = "import re\nimport unicodedata\n\n" * ("words_in" in body)
        return TEMPLATE.format(
            standard=standard, file=DATA_FILE, imports=imports, reading=reading, body=body.rstrip()
        )


def fitted(estimator: str, printed: str, before: str = "") -> str:
    """Statements that fit one of the library's estimators."""
    lines = (
        f"model = algorithms.{estimator}",
        "model.fit(X, y)",
        f"print({printed}, model.findings_)",
    )
    return "\n".join([before, *lines])


def call(name: str, **options: Any) -> str:
    """A call with keyword arguments, one to a line if there are many."""
    parts = [f"{key}={value!r}" for key, value in options.items()]
    return (
        f"{name}({', '.join(parts)})"
        if len(parts) < 4
        else f"{name}(\n    " + ",\n    ".join(parts) + ",\n)"
    )


def recipe_for(data: Dataset, settings: Any, trained: Trained) -> Recipe:
    """The recipe of a page's model."""
    if trained.run:
        return glm(trained.run[0])
    if isinstance(settings, GDASettings):
        return gda(data, settings)
    if isinstance(settings, BayesSettings):
        return words(data, settings) if settings.view == "text" else counting(data, settings)
    if isinstance(settings, ERMSettings):
        return winner(Hypotheses(data, settings))
    return coded(Bench(data, settings))


def glm(model: Model) -> Recipe:
    """scikit-learn sums the loss where Chalkfit averages it, so its penalty is m times ours."""
    family, l2, standardize = (
        family_id(model.data, model.settings),
        model.settings.l2,
        model.problem.standardize,
    )
    solver, m = model.solver(), len(model.objective.y)
    options = {"solver": solver.name, "standardize": standardize, "l2": l2} | solver_options(solver)
    strength = f"1 / {m * l2!r}" if l2 else "np.inf"
    ours, theirs = {
        "gaussian": (
            "LinearRegression",
            f"Ridge(alpha={m * l2!r})" if l2 else "LinearRegression()",
        ),
        "poisson": (
            "PoissonRegression",
            f'PoissonRegressor(alpha={l2!r}, solver="newton-cholesky", tol=1e-10)',
        ),
    }.get(
        family,
        (
            "LogisticRegression",
            f'LogisticRegression(C={strength}, solver="newton-cholesky", tol=1e-10)',
        ),
    )
    peer, modules = f"linear_model.{theirs}", ["linear_model"]
    if standardize:
        peer = f"pipeline.make_pipeline(\n    preprocessing.StandardScaler(),\n    {peer},\n)"
        modules += ["pipeline", "preprocessing"]
    before = "\n# The page started elsewhere; the library starts from zero." * (
        model.start is not None
    )
    y = (model.data.index if model.data.classes else model.data.y)[model.training]
    return Recipe(
        pd.DataFrame(model.problem.X, columns=model.names), y,
        fitted(call(ours, **options), "model.intercept_, model.coef_", before),
        peer, modules, "predict_proba" if model.data.classes else "predict",
    )  # fmt: skip


def solver_options(solver: Solver) -> dict[str, Any]:
    """The options that this solver reads."""
    names = {"seed": "random_state"}
    return {names.get(name, name): getattr(solver, name) for name in options_of(solver.name)}


BIASED = "scikit-learn divides its variances by m, so it differs a little."


def gda(data: Dataset, settings: GDASettings) -> Recipe:
    """Each form of the covariance has its own name in scikit-learn."""
    peer = {
        "shared": 'discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr")',
        "per_class": "discriminant_analysis.QuadraticDiscriminantAnalysis(tol=0)",
        "diagonal": "naive_bayes.GaussianNB(var_smoothing=0)",
    }[settings.covariance]
    fitting = fitted(
        call("GDA", covariance=settings.covariance, ddof=settings.ddof),
        "model.priors_, model.means_",
    )
    features = pd.DataFrame(data.X, columns=data.names)
    if Study(data, settings).gda.findings_:
        return Recipe(
            features,
            data.index,
            fitting,
            remark="scikit-learn has no floor for a singular covariance.",
        )
    return Recipe(
        features, data.index, fitting, peer, [peer.split(".")[0]], remark=BIASED * settings.ddof
    )


def counting(data: Dataset, settings: BayesSettings) -> Recipe:
    """scikit-learn has one model for numbers and one for categories."""
    fitting = fitted(call("NaiveBayes", alpha=settings.alpha, ddof=settings.ddof), "model.priors_")
    if (
        data.frame.isna().any(axis=None)
        or not settings.alpha
        or TableCase(data, settings).model.findings_
    ):
        remark = "scikit-learn cannot follow with missing values, zero counts or zero variances."
        return Recipe(data.frame, data.index, fitting, remark=remark)
    fitting += f"""

# scikit-learn models numbers and categories apart. Their logs add, with the prior counted once.
numbers, categories = X.select_dtypes("number"), X.select_dtypes(exclude="number")
codes = categories.apply(lambda column: column.factorize()[0])
joint = prior = np.log(np.bincount(y) / len(y))
for peer, part in (
    (naive_bayes.GaussianNB(var_smoothing=0), numbers),
    (naive_bayes.CategoricalNB(alpha={settings.alpha!r}), codes),
):
    if part.size:
        joint = joint + peer.fit(part, y).predict_joint_log_proba(part) - prior
difference = np.abs(model.predict_joint_log_proba(X) - joint).max()
print("Largest difference from scikit-learn in the log of the product:", difference)"""
    return Recipe(
        data.frame, data.index, fitting, modules=["naive_bayes"], remark=BIASED * settings.ddof
    )


def words(data: Dataset, settings: BayesSettings) -> Recipe:
    """The same counts of words go to both libraries."""
    name = "BernoulliNB" if settings.events == "bernoulli" else "MultinomialNB"
    before = (
        f"\ndictionary = feature_extraction.text.CountVectorizer(analyzer=words_in, "
        f"max_features={limits.WORDS})\n"
        'X = dictionary.fit_transform(X.iloc[:, 0].fillna(""))\n'
    )
    estimator = call(name, alpha=settings.alpha)
    fitting = f"\nRUN = re.compile({RUN.pattern!a})\n\n\n{inspect.getsource(words_in)}\n" + fitted(
        estimator, "model.priors_", before
    )
    peer = f"naive_bayes.{estimator}" * bool(settings.alpha)
    return Recipe(
        data.frame.iloc[:, :1], data.index, fitting, peer, ["feature_extraction", "naive_bayes"]
    )


def winner(space: Hypotheses) -> Recipe:
    """The hypotheses are written out, since trying them all is the whole method."""
    fitting = f"""
thetas = np.array({space.thetas.tolist()!r})
errors = ((np.c_[np.ones(len(X)), X] @ thetas.T > 0) != y.to_numpy()[:, None]).mean(axis=0)
print(thetas[errors.argmin()], errors.min())"""
    features = pd.DataFrame(space.data.X, columns=space.data.names)
    return Recipe(features, space.data.index, fitting, remark="scikit-learn has no such search.")


def coded(bench: Bench) -> Recipe:
    """scikit-learn has one-vs-one and one-vs-rest, but its output codes take no given matrix."""
    s = bench.settings
    base = "algorithms." + ("GDA()" if s.base == "gda" else call("LogisticRegression", l2=s.l2))
    features = pd.DataFrame(bench.terms.of(bench.data.X), columns=bench.terms.names)
    if name := {"ovo": "OneVsOne", "ovr": "OneVsRest"}.get(s.code):
        fitting = fitted(f"{name}({base})", "model.score(X, y)")
        return Recipe(
            features,
            bench.data.index,
            fitting,
            f"multiclass.{name}Classifier({base})",
            ["multiclass"],
            "predict",
        )
    before = "\ncode = [\n" + "".join(f"    {row},\n" for row in bench.code.tolist()) + "]"
    fitting = fitted(f"ECOC({base}, code, {bench.decoding!r})", "model.score(X, y)", before)
    return Recipe(
        features,
        bench.data.index,
        fitting,
        remark="scikit-learn's OutputCodeClassifier draws its own code.",
    )
