"""The script of a GLM."""

from collections.abc import Sequence
from textwrap import indent
from typing import Any

import pandas as pd

import algorithms
from algorithms.glm.minimize import MOST_GROWTH
from algorithms.glm.solvers import option_names
from chalkfit.models.recipe import Recipe, call

from .running import GLMRun
from .specification import Specification

ESTIMATORS = {
    "gaussian": "LinearRegression",
    "bernoulli": "LogisticRegression",
    "multinomial": "LogisticRegression",
    "poisson": "PoissonRegression",
}
one_run = """
model = {estimator}
model.fit(X, y)"""
SEVERAL_RUNS = """
runs = {{
{entries}}}
for name, run in runs.items():
    trace = run.fit(X, y).trace_
    print(name, trace.n_steps, trace.stop, trace.loss[-1])
model = runs[{name!r}]"""
RESTART = """
# The library stops once the loss explodes. The page goes on, so restart it.
left = {steps} - model.trace_.n_steps
while left and model.trace_.n_steps:
    model.set_params(start=model.trace_.theta[-1], max_steps=left).fit(X, y)
    left -= model.trace_.n_steps"""
WEIGHTS = """
weights = pd.DataFrame(np.r_[model.intercept_, model.coef_.ravel()], index=terms, columns=["weight"])"""  # noqa: E501
CLASS_WEIGHTS = """
weights = pd.DataFrame(np.c_[model.intercept_, model.coef_].T, index=terms, columns=classes)
compared = weights.iloc[:, 1:].sub(weights.iloc[:, 0], axis=0)
print("Compared with the first class:", compared.to_string(), "Summing to zero:", sep="\\n")"""
RATES = """
# y is the count per unit of exposure, and each row is weighted by its exposure.
X, w, terms = X.iloc[:, :-1], X.iloc[:, -1], terms[:-1]"""
REPORT = """
print(weights.to_string(), *model.findings_, sep="\\n")
predicted = {predicted}"""


def glm_recipe(
    spec: Specification, run: GLMRun, drawn: Sequence[GLMRun], threshold: float
) -> Recipe:
    """Return the script that repeats every drawn run.

    Its `model` is the one that the tabs describe.
    """
    runs = {other.name: estimator(spec, other) for other in [*drawn, run]}
    body = one_run.format(estimator=runs[run.name])
    if len(runs) > 1:
        entries = "".join(f"{name!r}: {made},\n" for name, made in runs.items())
        body = SEVERAL_RUNS.format(entries=indent(entries, "    "), name=run.name)
    if run.trace.loss[-1] > run.trace.loss[0] and run.solver.most_growth > MOST_GROWTH:
        body += RESTART.format(steps=run.trace.n_steps)
    cut = "model.predict(X)" if threshold == 0.5 else f"model.predict_proba(X)[:, 1] > {threshold}"
    body += CLASS_WEIGHTS if len(spec.data.classes) > 2 else WEIGHTS
    body += REPORT.format(predicted=cut)
    y = (spec.data.index if spec.data.classes else spec.data.y)[spec.training]
    X = spec.terms.of(spec.data.X[spec.training])
    recipe = Recipe(pd.DataFrame(X, columns=spec.names), y, body)
    if (exposure := spec.exposure(spec.training)) is not None:
        features = pd.concat([recipe.features, pd.Series(exposure, name="exposure")], axis=1)
        return Recipe(
            features, y, RATES + body.replace(".fit(X, y)", ".fit(X, y, sample_weight=w)")
        )
    return with_peer(recipe, spec) if spec.family_id in ESTIMATORS else recipe


def estimator(spec: Specification, run: GLMRun) -> str:
    """Return the call that makes this run's estimator, with the options that its solver reads."""
    solver, family = run.solver, spec.family_id
    options: dict[str, Any] = {
        "solver": solver.name,
        "standardize": spec.problem.standardize,
        "l2": spec.settings.model.l2,
    }
    if not spec.has_intercept:
        options["fit_intercept"] = False
    for name in option_names(solver.name):
        is_parameter = name in algorithms.LinearRegression().get_params()
        place = options if is_parameter else options.setdefault("solver_options", {})
        place[name] = getattr(solver.rule, name)
    if solver.rule:
        options["max_steps"] = solver.max_steps
    if solver.tol is not None:
        options["tol"] = solver.tol
    if run.start is not None:
        options["start"] = run.start.tolist()
    name = ESTIMATORS.get(family, f"regression({family!r})")
    return "algorithms." + call(name, **options)


def with_peer(recipe: Recipe, spec: Specification) -> Recipe:
    """Add scikit-learn's equivalent model to a recipe.

    scikit-learn sums the loss where Chalkfit averages it, so its penalty is m times ours.
    """
    l2, m = spec.settings.model.l2, len(recipe.y)
    precise = 'solver="newton-cholesky", tol=1e-10'
    if l2 and spec.problem.standardize and not spec.has_intercept:
        return recipe  # scikit-learn has no scaler that gives the same penalty
    if spec.data.classes:
        theirs = f"LogisticRegression(C={f'1 / {m * l2!r}' if l2 else 'np.inf'}, {precise})"
    elif spec.family_id == "poisson":
        theirs = f"PoissonRegressor(alpha={l2!r}, {precise})"
    else:
        theirs = f"Ridge(alpha={m * l2!r})" if l2 else "LinearRegression()"
    peer, modules = f"linear_model.{theirs}", ["linear_model"]
    if not spec.has_intercept:
        peer += ".set_params(fit_intercept=False)"
    elif spec.problem.standardize:
        peer = f"pipeline.make_pipeline(\n    preprocessing.StandardScaler(),\n    {peer},\n)"
        modules += ["pipeline", "preprocessing"]
    ask = "predict_proba" if spec.data.classes else "predict"
    return recipe._replace(peer=peer, modules=modules, ask=ask)
