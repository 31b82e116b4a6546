"""A code and its trained classifiers. Only the code, the base learner or the data retrain."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms import GDA, LogisticRegression, code_design, codes
from algorithms.arrays import Array, Indices
from algorithms.decoding import Decision, decode
from algorithms.findings import Finding
from algorithms.lazy import lazy
from algorithms.multiclass import column_findings, margins_of, train_columns
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.probe import probe_place
from chalkfit.scenes.progress import tracked
from chalkfit.scenes.scene import Notice, Remedy
from chalkfit.scenes.window import Window
from chalkfit.settings.pages import MulticlassSettings


def code_for(settings: MulticlassSettings, k: int) -> Indices:
    """The code that the settings name, for k classes."""
    if k <= 7:
        return codes.exhaustive(k)
    return code_design.random_code(k, None, False, np.random.default_rng(0))


@dataclass(frozen=True, eq=False)
class Bench:
    """Row k of the code is `data.classes[k]`."""

    data: Dataset
    settings: MulticlassSettings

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
        return self.settings.decoding

    @property
    def learner(self) -> Any:
        """The untrained binary classifier."""
        return GDA() if self.settings.base == "gda" else LogisticRegression(l2=self.settings.l2)

    @property
    def key(self) -> tuple[Any, ...]:
        """All that training depends on, besides the data."""
        return self.code.tobytes(), self.settings.base, self.settings.l2

    @lazy
    def classifiers(self) -> list[Any]:
        """One trained classifier per column."""

        def train() -> list[Any]:
            trained = train_columns(self.learner, self.code, self.data.X, self.data.index)
            return list(tracked(trained, self.code.shape[1], _("Training the classifiers")))

        return self.data.memo.get(("classifiers", self.key), train)

    def margins(self, X: Array) -> Array:
        """Each classifier's signed confidence about these rows."""
        return margins_of(self.classifiers, X)

    def decide(self, margins: Array) -> Decision:
        """Decode some answers."""
        return decode(self.code, margins, self.decoding)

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
        inner = finding.fields["finding"].renamed(self.data.names)
        return Finding(finding.kind, finding.sentence, **finding.fields | {"finding": inner})
