"""The one value that a view's picture, tables, predictions and script all read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, TypeVar

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import folds_for_scoring, learned_from
from chalkfit.data.preparing.new_cases import Cases
from chalkfit.data.preparing.sampling import TEST_SHARE, held_out
from chalkfit.i18n import _

from .recipe import Recipe
from .result_table import ResultTable
from .scores import Prediction, Score, pooled_score, score

#: Anything with encoded rows in `X` and raw ones in `frame`.
Rows = Dataset | Cases
#: A quarter of fewer rows is too small a test, so they are cross-validated.
FEW_ROWS = 100


class Run(NamedTuple):
    """The steps of one optimizer in the picture."""

    name: str
    steps: Indices
    loss: Array
    #: The length of the gradient.
    slope: Array
    #: By term: its weight at each step, in the user's units.
    weights: Sequence[tuple[str, Array]]


@dataclass(frozen=True, eq=False)
class Fitted:
    """The protocol of every model. By itself it is what a view without a model has.

    Whoever shows or exports a model first asks for the one that a frame shows: see `at`.
    """

    #: The rows and the features that it was given.
    data: Dataset
    #: Which fit this is, and in which frame it is seen, in words. Without a model there are none.
    subject: str = field(default="", kw_only=True)
    #: The rows that it was not trained on, if it holds any out.
    test: Mask | None = field(default=None, kw_only=True)
    #: Otherwise, the seed that picks the rows to hold out of a refit.
    split: int = field(default=0, kw_only=True)

    def at(self, frame: int) -> "Fitted":
        """Another fit if the timeline sweeps models; this one if it shows the way to one."""
        return self

    @property
    def described(self) -> str:
        """The sentence above its tables and downloads."""
        return self.subject and _("The fit described here: {subject}.").format(subject=self.subject)

    @property
    def training(self) -> Mask | slice:
        """The rows that it was trained on."""
        return slice(None) if self.test is None else ~self.test

    @property
    def runs(self) -> list[Run]:
        """Every run that the view draws."""
        return []

    @property
    def findings(self) -> list[Finding]:
        """What a teacher would point out, under the user's names."""
        return []

    def weights(self) -> ResultTable:
        """What it learned, by term."""
        return ResultTable(_("Weights"), [_("term"), _("weight")], [])

    def predict(self, rows: Rows) -> Prediction:
        """Its answers."""
        raise NotImplementedError

    def recipe(self) -> Recipe:
        """What a script needs to repeat it."""
        raise NotImplementedError

    def refit(self, data: Dataset) -> "Fitted":
        """The same procedure on other rows."""
        return replace(self, data=data)

    @lazy
    def score(self) -> Score:
        """How it does on unseen rows. Unless it held some out, that takes refits."""
        data = self.data
        if self.test is not None:
            how = _("This very fit: trained on {training:,} rows and tested on the other {test:,}.")
            return score(data, self.test, self.predict(data), how)
        if len(data.y) < FEW_ROWS:
            folds = folds_for_scoring(data, self.split)
            tests = [folds == k for k in range(folds.max() + 1) if k in folds]
            return pooled_score(
                data, self.predict(data), tests, [*map(self.predict_after_refit, tests)]
            )
        test = held_out(data, TEST_SHARE, self.split)
        how = _(
            "A refit, not the fit in the picture: trained on {training:,} rows and tested on "
            "the other {test:,}."
        )
        return score(data, test, self.predict_after_refit(test), how)

    def predict_after_refit(self, test: Mask) -> Prediction:
        """The answers for all rows, by a refit that learns nothing from these."""
        data = learned_from(self.data, ~test)
        return self.refit(data.subset(~test)).predict(data)


F = TypeVar("F", bound=Fitted, covariant=True)


@dataclass(frozen=True, eq=False)
class Sweep(Fitted, Generic[F]):
    """One fit for each frame."""

    fits: Sequence[F]

    def at(self, frame: int) -> F:
        return self.fits[frame]

    @property
    def runs(self) -> list[Run]:
        return [run for fit in self.fits for run in fit.runs]


def with_classes(finding: Finding, data: Dataset) -> Finding:
    """An estimator knows classes by their places. This gives its finding their names."""
    classes = [data.classes[int(k)] for k in finding.fields.get("classes", [])]
    return Finding(finding.kind, finding.sentence, **finding.fields | {"classes": classes})
