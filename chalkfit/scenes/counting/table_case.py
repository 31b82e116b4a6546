"""Naive Bayes on a table: the estimates, and the factors of one case."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from algorithms.findings import Finding
from algorithms.generative.naive_bayes import Categorical, NaiveBayes, Normal
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.remedies import drop_last
from chalkfit.scenes.scene import Notice, Sheet
from chalkfit.scenes.style import plain, short
from chalkfit.settings.pages import BayesSettings

from .evidence import Factor, fraction, prior_factor

#: In a typed case, this stands for a category that the training rows do not have.
UNSEEN = -1


@dataclass(frozen=True, eq=False)
class TableCase:
    """A row of the data, with any values that the user typed over it."""

    data: Dataset
    settings: BayesSettings

    @lazy
    def model(self) -> NaiveBayes:
        """The counts do not depend on the smoothing, which is applied afterwards."""
        ddof = self.settings.ddof
        return self.data.memo.get(
            ("counts", ddof), lambda: NaiveBayes(1, ddof).fit(self.data.frame, self.data.index)
        )

    def estimates(self, alpha: float) -> list[Categorical | Normal]:
        """Each column's model, under this smoothing."""
        return [
            replace(f, alpha=alpha) if isinstance(f, Categorical) else f
            for f in self.model.factors_
        ]

    @lazy
    def position(self) -> int:
        """The chosen row. Unasked, the smoothing view takes one that meets a zero count."""
        chosen = self.data.rows == self.settings.row
        if not chosen.any() and self.settings.view == "smoothing":
            for estimate, (_name, column) in zip(
                self.estimates(0), self.data.frame.items(), strict=True
            ):
                chosen[:1_000] |= np.isneginf(estimate.log_likelihood(column[:1_000])).any(axis=1)
        return int(chosen.argmax())

    @lazy
    def values(self) -> list[object]:
        """One value per column: a number, a category, or NaN where it is missing."""
        values = list(self.data.frame.iloc[self.position])
        for j, *typed in self.settings.case:
            if 0 <= j < len(values):
                estimate = self.model.factors_[int(j)]
                value: object = typed[0] if typed else np.nan
                if typed and isinstance(estimate, Categorical):
                    known = 0 <= typed[0] < len(estimate.levels)
                    value = estimate.levels[int(typed[0])] if known else _("(a new category)")
                values[int(j)] = value
        return values

    def factors(self, alpha: float) -> list[Factor]:
        """The prior, then each column's factor."""
        found = [prior_factor(1.0 * np.bincount(self.data.index))]
        for name, value, estimate in zip(
            self.data.frame, self.values, self.estimates(alpha), strict=True
        ):
            logs, workings = estimate.log_likelihood(pd.Series([value]))[0], []
            if isinstance(estimate, Categorical) and value in estimate.levels:
                counts, totals = (
                    estimate.counts[estimate.levels.get_loc(value)],
                    estimate.counts.sum(axis=0),
                )
                workings = [
                    fraction(c, alpha, t + alpha * len(estimate.levels))
                    if t
                    else f"1/{len(estimate.levels)}"
                    for c, t in zip(counts, totals, strict=True)
                ]
            shown = (
                "?" if pd.isna(value) else plain(value, 6) if isinstance(value, float) else value
            )
            found.append(Factor(f"{short(name, 19)} = {shown}", logs, workings))
        return found

    def caption(self) -> str:
        """Where the case comes from."""
        if self.settings.case:
            return _("A typed case.")
        row, label = (
            self.data.rows[self.position],
            self.data.classes[self.data.index[self.position]],
        )
        return _("Row {row} is “{name}”.").format(row=row, name=label)

    def notices(self) -> list[Notice]:
        """The fit's findings, and the values of this case that give no factor."""
        found = []
        for finding in self.model.findings_[:3]:
            classes = [self.data.classes[int(k)] for k in finding.fields.get("classes", [])]
            named = Finding(finding.kind, finding.sentence, **finding.fields | {"classes": classes})
            drop = drop_last(self.data, finding.fields["columns"])
            found.append(Notice(named, drop * (finding.kind == "zero_variance")))
        pairs = zip(self.data.frame, self.values, self.model.factors_, strict=True)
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

    def sheets(self, alpha: float) -> list[Sheet]:
        """The counts and conditional probabilities, and the means and standard deviations."""
        counted, averaged = [], []
        for name, estimate in zip(self.data.frame, self.estimates(alpha), strict=True):
            if isinstance(estimate, Normal):
                cells = [
                    f"{plain(mu)} ± {plain(sd)}"
                    for mu, sd in zip(estimate.mean, np.sqrt(estimate.variance), strict=True)
                ]
                averaged.append([name, *cells])
                continue
            totals = estimate.counts.sum(axis=0) + alpha * len(estimate.levels)
            for level, counts, shares in zip(
                estimate.levels[:40], estimate.counts, estimate.probabilities, strict=False
            ):
                cells = [
                    f"{fraction(c, alpha, t)} = {plain(p, 3)}" if t else plain(p, 3)
                    for c, t, p in zip(counts, totals, shares, strict=True)
                ]
                counted.append([name, level, *cells])
        classes = self.data.classes
        sheets = [
            Sheet(
                _("Conditional probabilities p(x | y)"),
                [_("feature"), _("value"), *classes],
                counted,
            ),
            Sheet(_("Gaussians: mean ± standard deviation"), [_("feature"), *classes], averaged),
        ]
        return [sheet for sheet in sheets if sheet.rows]
