"""One case to classify, and its factors under naive Bayes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from algorithms.findings import Finding
from algorithms.generative.naive_bayes import Categorical, Normal
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.remedies import drop_last
from chalkfit.drawing.scene import Notice
from chalkfit.i18n import _
from chalkfit.i18n.formatting import distinct_names, plain, short
from chalkfit.models.naive_bayes import FittedNaiveBayes
from chalkfit.models.result_table import ResultTable, Written

from .evidence import Factor, fraction, prior_factor
from .settings import BayesSettings

#: In a typed case, this stands for a category that the training rows do not have.
UNSEEN = -1


@dataclass(frozen=True, eq=False)
class Case:
    """A row of the data, with any values that the user typed over it."""

    fitted: FittedNaiveBayes
    settings: BayesSettings

    @property
    def data(self) -> Dataset:
        """The training rows."""
        return self.fitted.data

    @lazy
    def position(self) -> int:
        """The chosen row. Unasked, the smoothing view takes one that meets a zero count."""
        chosen = self.data.rows == self.settings.row
        if not chosen.any() and self.settings.view == "smoothing":
            for estimate, (_name, column) in zip(
                replace(self.fitted, alpha=0).estimates, self.data.frame.items(), strict=True
            ):
                chosen[:1_000] |= np.isneginf(estimate.log_likelihood(column[:1_000])).any(axis=1)
        return int(chosen.argmax())

    @lazy
    def values(self) -> list[object]:
        """One value per column: a number, a category, or NaN where it is missing."""
        values = list(self.data.frame.iloc[self.position])
        for j, *typed in self.settings.case:
            if 0 <= j < len(values):
                estimate = self.fitted.estimates[int(j)]
                value: object = typed[0] if typed else np.nan
                if typed and isinstance(estimate, Categorical):
                    known = 0 <= typed[0] < len(estimate.levels)
                    value = estimate.levels[int(typed[0])] if known else _("(a new category)")
                values[int(j)] = value
        return values

    def factors(self, fitted: FittedNaiveBayes) -> list[Factor]:
        """The prior, then each column's factor under this fit's smoothing."""
        found = [prior_factor(1.0 * np.bincount(self.data.index), fitted.prior_alpha)]
        for name, value, estimate in zip(
            self.data.names, self.values, fitted.estimates, strict=True
        ):
            logs, workings = estimate.log_likelihood(pd.Series([value]))[0], []
            if isinstance(estimate, Categorical) and value in estimate.levels:
                workings = fractions(estimate, estimate.levels.get_loc(value))
            shown = (
                "?" if pd.isna(value) else plain(value, 6) if isinstance(value, float) else value
            )
            if workings and isinstance(estimate, Categorical):  # keep what sets a long one apart
                shown = short(distinct_names([str(value), *map(str, estimate.levels[:200])])[0], 14)
            found.append(Factor(f"{short(name, 19)} = {shown}", logs, workings))
        return found

    def caption(self) -> str:
        """Where the case comes from."""
        if self.settings.case:
            return _("A typed case.")
        label = self.data.classes[self.data.index[self.position]]
        return _("Row {row} is “{name}”.").format(row=self.data.rows[self.position], name=label)

    def notices(self) -> list[Notice]:
        """The fit's findings, and the values of this case that give no factor."""
        found = []
        for finding in self.fitted.findings[:3]:
            drop = drop_last(self.data, finding.fields["columns"])
            found.append(Notice(finding, drop * (finding.kind == "zero_variance")))
        pairs = zip(self.data.frame, self.values, self.fitted.estimates, strict=True)
        if silent := [
            n
            for n, v, f in pairs
            if pd.isna(v) or (isinstance(f, Categorical) and v not in f.levels)
        ]:
            skipped = Finding(
                "skipped",
                "This case's value of {columns} is missing or was never seen in training, so that "
                "factor is 1 for every class.",
                columns=silent,
            )
            found.insert(0, Notice(skipped))
        return found


def fractions(estimate: Categorical, level: int) -> list[str]:
    """How each class's probability of a level is counted."""
    alpha, V = estimate.alpha, len(estimate.levels)
    pairs = zip(estimate.counts[level], estimate.counts.sum(axis=0), strict=True)
    return [
        fraction(count, alpha, total + alpha * V) if total else f"1/{V}" for count, total in pairs
    ]


def estimate_sheets(fitted: FittedNaiveBayes) -> list[ResultTable]:
    """The conditional probabilities with their counts, and the Gaussians."""
    classes, counted, averaged = fitted.data.classes, [], []
    for name, estimate in zip(fitted.data.names, fitted.estimates, strict=True):
        if isinstance(estimate, Normal):
            moments = {"μ": estimate.mean, "σ²": estimate.variance, "σ": estimate.variance**0.5}
            averaged += [[name, symbol, *values] for symbol, values in moments.items()]
            continue
        for i, level in enumerate(estimate.levels[:40]):
            shares = zip(estimate.probabilities[i], fractions(estimate, i), strict=True)
            counted.append(
                [name, level, *(Written(p, f"{how} = {plain(p, 3)}") for p, how in shares)]
            )
    heads, note = [_("feature"), _("value"), *classes], f"α = {plain(fitted.alpha)}"
    sheets = [
        ResultTable(_("Conditional probabilities p(x | y)"), heads, counted, note),
        ResultTable(_("The Gaussians"), [_("feature"), "", *classes], averaged),
    ]
    return [sheet for sheet in sheets if sheet.rows]
