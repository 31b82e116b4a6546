"""An output code and its trained binary classifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from algorithms import GDA, LogisticRegression
from algorithms.arrays import Array, Indices, blocks
from algorithms.findings import Finding
from algorithms.glm import stacked
from algorithms.glm.families import Bernoulli
from algorithms.lazy import lazy
from algorithms.multiclass.code_design import require_valid
from algorithms.multiclass.decoding import Decision, decode
from algorithms.multiclass.strategies import column_findings, margins_of, train_columns
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.polynomial_terms import Terms
from chalkfit.i18n import _
from chalkfit.settings.models import CodeSettings

from .codes import CODE_NAMES, code_for, decoding_for
from .fitted import Fitted, Rows
from .progress import tracked
from .recipe import Recipe, call, fitting
from .result_table import ResultTable, by_term
from .scores import Prediction

WEIGHTS = """values = np.array([np.r_[f.intercept_, f.coef_[0]] for f in model.estimators_]).T
weights = pd.DataFrame(values, index=terms, columns=[f"f{j + 1}" for j in range(values.shape[1])])\
"""
MOST_WORK = 6e10
MOST_ANSWERS = 2_000_000


@dataclass(frozen=True, eq=False)
class FittedCode(Fitted):
    """A model for many classes. Row k of its code is `data.classes[k]`."""

    settings: CodeSettings

    @classmethod
    def of(cls, data: Dataset, settings: CodeSettings) -> "FittedCode":
        """Return the model for all rows. Training waits until `classifiers` is first read."""
        subject = _("{code}, with all its classifiers and no answer flipped")
        subject = subject.format(code=_(CODE_NAMES[settings.code]))
        return cls(data, settings, subject=subject, split=settings.split)

    @lazy
    def code(self) -> Indices:
        """The code matrix."""
        return code_for(self.settings, len(self.data.classes))

    @property
    def decoding(self) -> str:
        """The name of the rule that turns the classifiers' answers into a class."""
        return decoding_for(self.settings)

    @lazy
    def terms(self) -> Terms:
        """The polynomial terms that the classifiers are trained on."""
        return Terms(self.data, self.settings.degree if self.settings.base == "logistic" else 1)

    @property
    def learner(self) -> Any:
        """The untrained binary classifier."""
        return GDA() if self.settings.base == "gda" else LogisticRegression(l2=self.settings.l2)

    @property
    def key(self) -> tuple[Any, ...]:
        """The cache key of the classifiers: all that training depends on, besides the data."""
        s = self.settings
        return self.code.tobytes(), s.base, s.l2, s.degree, self.test is not None and s.split + 1

    @property
    def rows_seen(self) -> int:
        """The training rows of all the classifiers, added up."""
        return int(np.bincount(self.data.index[self.training]) @ (self.code != 0).sum(axis=1))

    @lazy
    def classifiers(self) -> list[Any]:
        """One trained classifier per column."""

        def train() -> list[Any]:
            require_valid(self.code, list(self.data.classes))
            require_affordable([self])
            X, y = self.terms.of(self.data.X[self.training]), self.data.index[self.training]
            trained = train_columns(self.learner, self.code, X, y)
            return list(tracked(trained, self.code.shape[1]))

        return self.data.cache.get(("classifiers", self.key), train)

    @lazy
    def stacked_weights(self) -> Array | None:
        """The weights of `classifiers` from one array operation, if that can find them all."""

        def train() -> Array | None:
            require_valid(self.code, list(self.data.classes))
            X, y = self.data.X[self.training], self.data.index[self.training]
            if not stacked.is_worthwhile(self.code.shape[1], len(X), len(self.terms.powers)):
                return None
            sides, l2 = self.code[y].T, self.settings.l2
            found = stacked.optima(Bernoulli(), self.terms.of(X), (sides + 1) / 2, sides != 0, l2)
            return None if np.isnan(found).any() else found

        is_logistic = self.settings.base == "logistic"
        return self.data.cache.get(("stacked", self.key), train) if is_logistic else None

    @property
    def classifier_weights(self) -> Array:
        """Each classifier's intercept and weights, as a row."""
        if self.stacked_weights is not None:
            return self.stacked_weights
        return np.array([np.r_[c.intercept_, c.coef_[0]] for c in self.classifiers])

    def margins(self, X: Array) -> Array:
        """Return each classifier's signed confidence for these rows."""
        if (weights := self.stacked_weights) is None:
            return margins_of(self.classifiers, self.terms.of(X))
        return np.clip(self.terms.of(X) @ weights[:, 1:].T + weights[:, 0], -1e100, 1e100)

    def decide(self, margins: Array) -> Decision:
        """Decode the classifiers' margins into classes."""
        return decode(self.code, margins, self.decoding)

    @property
    def findings(self) -> list[Finding]:
        def named(finding: Finding) -> Finding:
            inner = finding.fields["finding"].renamed(self.terms.names)
            return Finding(finding.kind, finding.sentence, **finding.fields | {"finding": inner})

        if self.stacked_weights is not None:  # Every classifier reached its one optimum.
            return []
        return [named(finding) for finding in column_findings(self.classifiers)]

    @lazy
    def estimates(self) -> dict[str, Any]:
        return {"classifier": self.classifier_weights.tolist()}

    def weights(self) -> ResultTable:
        values = self.classifier_weights.T
        heads = [f"f{j + 1}" for j in range(values.shape[1])]
        return by_term([_("intercept"), *self.terms.names], heads, values)

    def predict(self, rows: Rows) -> Prediction:
        # A long code's answers to all rows at once would fill the memory.
        parts = blocks(len(rows.X), MOST_ANSWERS // self.code.shape[1])
        return Prediction(
            np.concatenate([self.decide(self.margins(rows.X[p])).winner for p in parts])
        )

    def recipe(self) -> Recipe:
        s, y = self.settings, self.data.index[self.training]
        base = "algorithms." + ("GDA()" if s.base == "gda" else call("LogisticRegression", l2=s.l2))
        features = pd.DataFrame(self.terms.of(self.data.X[self.training]), columns=self.terms.names)
        if name := {"ovo": "OneVsOne", "ovr": "OneVsRest"}.get(s.code):
            body, peer = fitting(f"{name}({base})", WEIGHTS), f"multiclass.{name}Classifier({base})"
            return Recipe(features, y, body, peer, ["multiclass"], "predict")
        code = "\ncode = [\n" + "".join(f"    {row},\n" for row in self.code.tolist()) + "]"
        body = code + fitting(f"ECOC({base}, code, {self.decoding!r})", WEIGHTS)
        remark = "scikit-learn's OutputCodeClassifier draws its own code."
        return Recipe(features, y, body, remark=remark)


def require_affordable(fits: Sequence[FittedCode]) -> None:
    """Raise a DataError if training all of these would take too long."""
    if sum(fit.rows_seen * (len(fit.terms.names) + 30) ** 2 for fit in fits) > MOST_WORK:
        raise DataError(
            "limit",
            "{columns} classifiers on this much data would take minutes to train. Choose a "
            "shorter code, or fewer features.",
            columns=sum(fit.code.shape[1] for fit in fits),
        )
