"""A code and its trained classifiers. Only the code, the base learner or the data retrain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms import GDA, LogisticRegression
from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from algorithms.lazy import lazy
from algorithms.multiclass.code_design import require_valid
from algorithms.multiclass.decoding import Decision, decode
from algorithms.multiclass.strategies import column_findings, margins_of, train_columns
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.sampling import held_out
from chalkfit.data.terms import Terms
from chalkfit.i18n import _
from chalkfit.scenes.probe import probe_place
from chalkfit.scenes.progress import tracked
from chalkfit.scenes.scene import Notice, Remedy
from chalkfit.scenes.window import Window
from chalkfit.settings.pages import MulticlassSettings

from .presets import code_for, decoding_for

TEST_SHARE = 0.3
MOST_WORK = 6e10
MOST_ANSWERS = 2_000_000


@dataclass(frozen=True, eq=False)
class Bench:
    """Row k of the code is `data.classes[k]`."""

    data: Dataset
    settings: MulticlassSettings
    #: Whether some rows are held out for testing.
    holds_out: bool = False

    @lazy
    def window(self) -> Window:
        """The features in the picture."""
        return Window.on(self.data, self.settings.axes)

    @lazy
    def code(self) -> Indices:
        """The code matrix."""
        return code_for(self.settings, len(self.data.classes))

    @property
    def decoding(self) -> str:
        """How answers become a class."""
        return decoding_for(self.settings)

    @lazy
    def terms(self) -> Terms:
        """What the classifiers see."""
        return Terms(self.data, self.settings.degree if self.settings.base == "logistic" else 1)

    def with_settings(self, **changes: Any) -> "Bench":
        """The same data under other settings."""
        return replace(self, settings=replace(self.settings, **changes))

    @property
    def learner(self) -> Any:
        """The untrained binary classifier."""
        return GDA() if self.settings.base == "gda" else LogisticRegression(l2=self.settings.l2)

    @property
    def key(self) -> tuple[Any, ...]:
        """All that training depends on, besides the data."""
        s = self.settings
        return self.code.tobytes(), s.base, s.l2, s.degree, self.holds_out and s.split + 1

    @lazy
    def training(self) -> Mask:
        """The rows to train on."""
        if self.holds_out:
            return ~held_out(self.data, TEST_SHARE, self.settings.split)
        return np.ones(len(self.data.y), dtype=bool)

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
            return list(tracked(trained, self.code.shape[1], _("Training the classifiers")))

        return self.data.memo.get(("classifiers", self.key), train)

    def margins(self, X: Array) -> Array:
        """Each classifier's signed confidence about these rows."""
        return margins_of(self.classifiers, self.terms.of(X))

    def decide(self, margins: Array) -> Decision:
        """Decode some answers."""
        return decode(self.code, margins, self.decoding)

    def predict(self, X: Array) -> Indices:
        """Each row's class. A long code's answers to all rows at once would fill the memory."""
        parts = np.array_split(X, 1 + len(X) * self.code.shape[1] // MOST_ANSWERS)
        return np.concatenate([self.decide(self.margins(part)).winner for part in parts])

    @lazy
    def case(self) -> Array:
        """The features of the case to decode: the chosen row's, or the probe's."""
        chosen = self.data.X[self.data.rows == self.settings.row]
        return (
            chosen
            if len(chosen)
            else self.window.lift(probe_place(self.window, self.settings.probe))
        )

    def notices(self) -> list[Notice]:
        """What the classifiers found in training."""
        penalize = [Remedy(_("Add an L2 penalty"), {"l2": 0.01})] * (
            self.settings.base == "logistic"
        )
        return [
            Notice(self.named(finding), penalize) for finding in column_findings(self.classifiers)
        ]

    def named(self, finding: Finding) -> Finding:
        """A finding under the user's column names."""
        inner = finding.fields["finding"].renamed(self.terms.names)
        return Finding(finding.kind, finding.sentence, **finding.fields | {"finding": inner})


def require_affordable(benches: Sequence[Bench]) -> None:
    """Refuse before training any of these, rather than after the first few."""
    if sum(b.rows_seen * (len(b.terms.names) + 30) ** 2 for b in benches) > MOST_WORK:
        raise DataError(
            "limit",
            "{columns} classifiers on this much data would take minutes to train. Choose a "
            "shorter code, or fewer features.",
            columns=sum(bench.code.shape[1] for bench in benches),
        )
