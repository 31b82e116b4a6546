"""For each model, what its script says."""

import inspect
from typing import Any

import pandas as pd

from algorithms.glm.solvers import Solver, options_of
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.data.words import RUN, words_in
from chalkfit.scenes.coding.bench import Bench
from chalkfit.scenes.counting.spam import Filter
from chalkfit.scenes.counting.table_case import TableCase
from chalkfit.scenes.gaussians.study import Study
from chalkfit.scenes.model import Model, family_id
from chalkfit.scenes.risk.hypotheses import Hypotheses
from chalkfit.settings.pages import BayesSettings, ERMSettings, GDASettings

from .models import Trained
from .script import Recipe, call, fitted


def recipe_for(data: Dataset, settings: Any, trained: Trained) -> Recipe:
    """The recipe of a page's model."""
    if trained.run:
        return glm(trained.run[0])
    if isinstance(settings, GDASettings):
        return gda(data, settings)
    if isinstance(settings, BayesSettings):
        return (
            words(Filter(data, settings)) if settings.view == "text" else counting(data, settings)
        )
    if isinstance(settings, ERMSettings):
        return winner(Hypotheses(data, settings))
    return coded(Bench(data, settings))


def glm(model: Model) -> Recipe:
    """scikit-learn sums the loss where Chalkfit averages it, so its penalty is m times ours."""
    l2, standardize, m = model.settings.l2, model.problem.standardize, len(model.objective.y)
    solver, family = model.solver(), family_id(model.data, model.settings)
    options = {"solver": solver.name, "standardize": standardize, "l2": l2} | solver_options(solver)
    features = pd.DataFrame(model.problem.X, columns=model.names)
    y = (model.data.index if model.data.classes else model.data.y)[model.training]
    before = "\n# The page started elsewhere; the library starts from zero."
    before *= model.start is not None
    precise = 'solver="newton-cholesky", tol=1e-10'
    if model.data.classes:
        strength = f"1 / {m * l2!r}" if l2 else "np.inf"
        ours, theirs = "LogisticRegression", f"LogisticRegression(C={strength}, {precise})"
    elif family == "poisson":
        ours, theirs = "PoissonRegression", f"PoissonRegressor(alpha={l2!r}, {precise})"
    elif family == "gaussian":
        ours, theirs = (
            "LinearRegression",
            f"Ridge(alpha={m * l2!r})" if l2 else "LinearRegression()",
        )
    else:  # a family that has no estimator of its own, in either library
        estimator = call(f"glm.regression({family!r})", **options)
        return Recipe(features, y, fitted(estimator, "model.intercept_, model.coef_", before))
    peer, modules = f"linear_model.{theirs}", ["linear_model"]
    if standardize:
        peer = f"pipeline.make_pipeline(\n    preprocessing.StandardScaler(),\n    {peer},\n)"
        modules += ["pipeline", "preprocessing"]
    fitting = fitted(call(ours, **options), "model.intercept_, model.coef_", before)
    ask = "predict_proba" if model.data.classes else "predict"
    return Recipe(features, y, fitting, peer, modules, ask)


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


def words(spam: Filter) -> Recipe:
    """The same counts of words go to both libraries."""
    data, settings, name = spam.data, spam.settings, type(spam.model).__name__
    before = (
        f"\ndictionary = feature_extraction.text.CountVectorizer(analyzer=words_in, "
        f"max_features={limits.WORDS})\n"
        "# The second column marks the rows that the page holds out. They only add words.\n"
        "training = X.iloc[:, 1].to_numpy() == 0\n"
        'X, y = dictionary.fit_transform(X.iloc[:, 0].fillna(""))[training], y[training]\n'
    )
    estimator = call(name, alpha=settings.alpha)
    fitting = f"\nRUN = re.compile({RUN.pattern!a})\n\n\n{inspect.getsource(words_in)}\n" + fitted(
        estimator, "model.priors_", before
    )
    held_out = pd.Series(1.0 * spam.tested, data.frame.index, name="held out")
    features = pd.concat([data.frame.iloc[:, :1], held_out], axis=1)
    peer = f"naive_bayes.{estimator}" * bool(settings.alpha)
    return Recipe(
        features,
        data.index,
        fitting,
        peer,
        ["feature_extraction", "naive_bayes"],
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
