"""The controls, the candidates and the words that the views of validation have in common."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import Indices
from chalkfit import limits
from chalkfit.controls.data import axis_choices, data_controls
from chalkfit.controls.kinds import (
    Context,
    Control,
    Group,
    Item,
    Select,
    declared,
)
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Remedy
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import comma_separated, percent, plain
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.glm.specification import Specification
from chalkfit.models.progress import tracked
from chalkfit.models.validation.candidates import Candidate, by_degree, by_penalty
from chalkfit.models.validation.cross_validation import simplest_best, sweep_errors, sweep_seconds
from chalkfit.settings.models import PENALTIES

from .settings import ValidationSettings

#: The folds that are played one by one. Any more are only counted.
MOST_PLAYED = 30


class Choice(NamedTuple):
    """The one model of a view, and whether it is the winner of the sweep."""

    candidate: Candidate
    validated: bool

    @property
    def name(self) -> str:
        """Its degree, and any penalty."""
        degree, l2 = self.candidate
        return comma_separated(
            [_("degree {degree}").format(degree=degree), *[f"λ = {plain(l2, 2)}"] * bool(l2)]
        )

    @property
    def caption(self) -> str:
        """Where it comes from."""
        said = _("The Sweep view chose {model}.") if self.validated else _("The model has {model}.")
        return said.format(model=self.name)


def degree_under_penalty(data: Dataset, s: ValidationSettings) -> int:
    """For a sweep of the penalty. By default the highest, on which a penalty has most effect."""
    return s.degree or by_degree(data, 0)[-1].degree


def candidates(data: Dataset, s: ValidationSettings) -> list[Candidate]:
    """The models of a sweep, the simplest first."""
    if s.sweep == "degree":
        return by_degree(data, s.l2 or 0.0)
    return by_penalty(degree_under_penalty(data, s))


def chosen(data: Dataset, s: ValidationSettings, folds: Indices) -> Choice:
    """What the user has set, or else the sweep's winner if there is time to find it."""
    if (s.degree if s.sweep == "degree" else s.l2) is None:
        tried = candidates(data, s)
        if sweep_seconds(data, tried, folds) <= limits.VALIDATION_SECONDS:
            validation = sweep_errors(data, tried, s.folds, s.split)[1]
            return Choice(tried[simplest_best(data, validation)], True)
    degree = (
        (s.degree or 1) if s.sweep == "degree" or s.l2 is None else degree_under_penalty(data, s)
    )
    return Choice(Candidate(degree, s.l2 or 0.0), False)


def name_of(candidate: Candidate, s: ValidationSettings) -> str:
    """What sets it apart in the sweep."""
    if s.sweep == "l2":
        return f"λ = {plain(candidate.l2, 2)}"
    return _("degree {degree}").format(degree=candidate.degree)


def error_name(data: Dataset) -> str:
    """What is measured."""
    return _("error rate") if data.classes else _("mean squared error")


def writer(data: Dataset) -> Callable[[float], str]:
    """How its errors are written."""
    return percent if data.classes else plain


def written(data: Dataset, error: float) -> str:
    """An error, for a sentence."""
    return writer(data)(error)


def about_the_model(data: Dataset, tried: Sequence[Candidate]) -> list[str]:
    """Which model it is, and why a sweep of the degree may end at once."""
    model = (
        _("Logistic regression on standardized terms.")
        if data.classes
        else _("Least squares on standardized terms.")
    )
    stuck = _("These features allow no higher degree; sweep λ instead.")
    return [model, *[stuck] * (len(tried) == 1)]


def about_the_folds(data: Dataset, folds: Indices) -> str:
    """How the rows are held out."""
    count = int(folds.max()) + 1
    if count == len(folds):
        return _("Leave-one-out: each of the {count:,} rows is a fold.").format(count=count)
    said = _("{count} folds.") if count > 1 else _("Hold-out: {held:,} of {total:,} rows.")
    said = said.format(count=count, held=np.count_nonzero(folds == 0), total=len(folds))
    return f"{said} {_('Each class is split in proportion.')}" if data.classes else said


def fold_labels(folds: Indices) -> list[str]:
    """A frame for each fold that is played, and one for the result."""
    count, label = int(folds.max()) + 1, _("fold {number} of {count:,}")
    played = [label.format(number=i + 1, count=count) for i in range(min(count, MOST_PLAYED))]
    return [*played, _("the result")]


def fold_names(folds: Indices) -> list[str]:
    """The same frames, as a sentence names them."""
    played = range(1, len(fold_labels(folds)))
    return [*(_("fold {number}").format(number=n) for n in played), _("the result")]


def about_the_played(folds: Indices) -> list[str]:
    """Say so, if not all folds are."""
    said = _("The first {count} are played, and the result counts all.").format(count=MOST_PLAYED)
    return [said] if folds.max() >= MOST_PLAYED else []


class FoldFits(Sequence[FittedGLM]):
    """For some frames: the fit without that fold or, in the last frame, to all rows.

    Only the runs are kept. Each fold has its own copy of the data, which is made when asked for.
    """

    def __init__(self, candidate: Candidate, data: Dataset, folds: Indices, frames: range) -> None:
        self.candidate, self.data, self.folds, self.frames = candidate, data, folds, frames
        self.runs = [self.specification(frame).best for frame in tracked(frames, len(frames))]

    def is_last(self, frame: int) -> bool:
        """Whether this is the frame of the result."""
        return bool(frame > self.folds.max() or frame == MOST_PLAYED)

    def specification(self, frame: int) -> Specification:
        """The candidate on this frame's rows."""
        test = None if self.is_last(frame) else self.folds == frame
        return self.candidate.specification(self.data, test)

    def __len__(self) -> int:
        return len(self.frames)

    def __getitem__(self, i: Any) -> Any:
        frame = self.frames[i]
        model = _("logistic regression") if self.data.classes else _("least squares")
        subject = _("this frame's {model}, trained without fold {number}")
        if self.is_last(frame):
            subject = _("this frame's {model}, trained on all rows")
        subject = subject.format(model=model, number=frame + 1)
        return FittedGLM.of(self.specification(frame), self.runs[i], subject)


def cheaper(s: ValidationSettings, kind: str) -> list[Remedy]:
    """For a validation that would take too long."""
    if kind != "too_long":
        return []
    count = {"holdout": 1, "loo": 1_000}.get(s.folds) or int(s.folds)
    folded = s.view in ("sweep", "folds", "compare")
    return [
        *[Remedy(_("Use 5 folds"), {"folds": "5"})] * (folded and count > 5),
        *[Remedy(_("Use one hold-out"), {"folds": "holdout"})] * (folded and count > 1),
        *[Remedy(_("Use degree 1"), {"degree": 1})] * ((s.degree or 1) > 1),
    ]


def folds(now: Context) -> Iterator[Control]:
    """A link may name any number of folds."""
    numbers = sorted({"2", "5", "10", "20", now.settings.folds} - {"holdout", "loo"}, key=int)
    counted = {k: _("{count} folds").format(count=k) for k in numbers}
    options = {"holdout": _("Hold out a quarter"), **counted, "loo": _("Leave one out")}
    yield Select("folds", _("Validation"), options)


def axes(now: Context) -> Iterator[Control]:
    """Classes are drawn over two features, and numbers over one."""
    return axis_choices(2 if now.data.classes else 1, now)


def controls(*own: Item) -> tuple[Item, ...]:
    """A view's own, between the data and the fold of what is seldom needed."""
    more = Group(N_("More about the model"), ["split", axes])
    return data_controls(0), *own, more


UNSWEPT_PENALTY = declared("l2", when=lambda now: now.settings.sweep == "degree", stops=PENALTIES)
