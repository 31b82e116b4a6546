"""Each page's model as one thing that can be trained and asked, whatever the view shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from algorithms import NaiveBayes
from algorithms.arrays import Array
from algorithms.generative.naive_bayes import Normal
from algorithms.glm.problem import Fit
from algorithms.scaling import with_ones
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.coding.bench import Bench
from chalkfit.scenes.coding.presets import NAMES
from chalkfit.scenes.counting.spam import Filter
from chalkfit.scenes.counting.table_case import TableCase
from chalkfit.scenes.gaussians.study import Study
from chalkfit.scenes.model import Model
from chalkfit.scenes.notation import rule_notation
from chalkfit.scenes.risk.hypotheses import Hypotheses
from chalkfit.scenes.scene import Sheet
from chalkfit.settings.pages import BayesSettings, ERMSettings, FitSettings, GDASettings


@dataclass(frozen=True, eq=False)
class Trained:
    """A model that has been fitted."""

    name: str
    #: From the encoded rows and the raw ones: a number each, or for classes a score per class.
    outputs: Callable[[Array, pd.DataFrame], Array]
    #: Its parameters, as a table.
    weights: Callable[[], Sheet]
    #: Whether the scores of the classes are probabilities.
    has_probabilities: bool = True
    #: For a generalized linear model: the model and its run.
    run: tuple[Model, Fit] | None = None

    def predict(self, X: Array, frame: pd.DataFrame) -> Array:
        """The number, or the class's place."""
        outputs = self.outputs(X, frame)
        return outputs.argmax(axis=1) if outputs.ndim == 2 else outputs


def train(data: Dataset, settings: Any) -> Trained:
    """The model that these settings describe."""
    if isinstance(settings, FitSettings):
        return glm(Model(data, settings))
    if isinstance(settings, GDASettings):
        return gda(Study(data, settings))
    if isinstance(settings, BayesSettings):
        return (
            words(Filter(data, settings))
            if settings.view == "text"
            else table(TableCase(data, settings))
        )
    if isinstance(settings, ERMSettings):
        return winner(Hypotheses(data, settings))
    return coded(Bench(data, settings))


def glm(model: Model) -> Trained:
    """The run on show, in a view of one run. In any other view, the optimum."""
    if getattr(model.settings, "view", "") not in ("descent", "fit"):
        model = model.direct()
    fit = model.fit()

    @np.errstate(over="ignore")
    def outputs(X: Array, _frame: pd.DataFrame) -> Array:
        h = model.family.mean(model.eta(X, fit.weights[None])[0])
        return np.column_stack([1 - h, h]) if len(model.data.classes) == 2 else h

    def weights() -> Sheet:
        heads = model.data.classes if fit.weights.ndim == 2 else [_("weight")]
        return by_term(
            [_("intercept"), *model.names], heads, fit.weights.reshape(len(fit.weights), -1)
        )

    return Trained(_(rule_notation(model.settings.solver).name), outputs, weights, run=(model, fit))


def by_term(terms: list[str], heads: Any, values: Array) -> Sheet:
    """A row of numbers for each term."""
    rows = [[term, *row] for term, row in zip(terms, values.tolist(), strict=True)]
    return Sheet(_("Weights"), [_("term"), *heads], rows)


def gda(study: Study) -> Trained:
    """Its parameters are the priors, the means and the covariances."""
    model, names = study.gda, study.data.names

    def weights() -> Sheet:
        i, j = np.triu_indices(len(names))
        terms = [
            _("prior φ"),
            *(f"μ: {name}" for name in names),
            *(f"Σ: {names[a]}, {names[b]}" for a, b in zip(i, j, strict=True)),
        ]
        return by_term(
            terms,
            study.data.classes,
            np.vstack([model.priors_, model.means_.T, model.covariances_[:, i, j].T]),
        )

    return Trained(_("GDA"), lambda X, _frame: model.predict_proba(X), weights)


def table(case: TableCase) -> Trained:
    """Naive Bayes on columns."""
    data, s = case.data, case.settings
    model = NaiveBayes(s.alpha, s.ddof).fit(data.frame, data.index)

    def weights() -> Sheet:
        terms, values = [_("prior")], [model.priors_]
        for name, factor in zip(data.frame, model.factors_, strict=True):
            if isinstance(factor, Normal):
                terms, values = (
                    [*terms, f"μ: {name}", f"σ²: {name}"],
                    [*values, factor.mean, factor.variance],
                )
            else:
                terms, values = (
                    [*terms, *(f"{name} = {v}" for v in factor.levels)],
                    [*values, *factor.probabilities],
                )
        return by_term(terms, data.classes, np.array(values))

    return Trained(_("Naive Bayes"), lambda _X, frame: model.predict_proba(frame), weights)


def words(spam: Filter) -> Trained:
    """Naive Bayes on messages."""
    model, terms = spam.model, [_("prior"), *sorted(spam.columns, key=spam.columns.__getitem__)]
    values = np.vstack([model.priors_, model.probabilities_.T])
    return Trained(
        _("Spam filter"),
        lambda _X, frame: spam.posteriors(frame),
        lambda: by_term(terms, spam.data.classes, values),
    )


def winner(space: Hypotheses) -> Trained:
    """The hypothesis of least training error."""
    theta = space.thetas[space.errors.argmin()]
    return Trained(
        _("the winner"),
        lambda X, _frame: np.outer(with_ones(X[:, space.axes]) @ theta, [0, 1]),
        lambda: by_term([_("intercept"), *space.data.names], [_("weight")], theta[:, None]),
        has_probabilities=False,
    )


def coded(bench: Bench) -> Trained:
    """A code's classifiers, one column of weights each."""

    def weights() -> Sheet:
        values = np.column_stack([np.r_[c.intercept_, c.coef_[0]] for c in bench.classifiers])
        return by_term(
            [_("intercept"), *bench.terms.names],
            [f"f{j + 1}" for j in range(values.shape[1])],
            values,
        )

    return Trained(
        _(NAMES[bench.settings.code]),
        lambda X, _frame: np.eye(len(bench.code))[bench.predict(X)],
        weights,
        has_probabilities=False,
    )
