"""The winner's score flatters it, so a test set is kept apart and used once."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array, Indices
from chalkfit.data import DataError
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import folds_of
from chalkfit.drawing import marks, regions, style, tex
from chalkfit.drawing.points import left_out
from chalkfit.drawing.scene import Moving, Panel, Scene, Timeline, Trace
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.result_table import ResultTable
from chalkfit.models.validation.candidates import Candidate, Trainer, require_time
from chalkfit.models.validation.cross_validation import three_way_errors
from chalkfit.topics.declaration import View

from . import pictures, shared
from .pictures import TEST, VALIDATION, ErrorAxis
from .settings import ValidationSettings
from .shared import written

SPLITS = 30
STAGES = (N_("three parts"), N_("validate each"), N_("choose"), N_("test once"), N_("other splits"))


@dataclass(frozen=True, eq=False)
class Contest(Sweep[FittedGLM]):
    """The first split is the one in the picture. Its winner is every frame's fit."""

    tried: list[Candidate]
    #: Each row's quarter of that split: 0 tests, 1 validates, and the other two train.
    quarters: Indices
    #: The validation errors, indexed [split, candidate]; and each split's winner's test error.
    validation: Array
    tested: Array

    def at(self, frame: int) -> FittedGLM:
        return self.fits[0]


def fit(data: Dataset, s: ValidationSettings) -> Contest:
    """The winner is not trained again, so only its having been chosen sets its two errors apart."""
    tried, splits = (
        shared.candidates(data, s),
        [folds_of(data, "4", s.split + i) for i in range(SPLITS)],
    )
    if data.classes and np.bincount(data.index).min() < 3:
        raise DataError("too_few_rows", "Each class needs three rows, to be split in three parts.")
    require_time(sum(Trainer(data, one).seconds(SPLITS) for one in tried))
    errors = three_way_errors(data, tried, splits)
    winners, first = errors[..., 1].argmin(axis=1), splits[0]
    subject = _("the winner, {model}, with its training and test rows alone")
    subject = subject.format(model=shared.name_of(tried[winners[0]], s))
    winner = tried[winners[0]].fitted(data.subset(first != 1), subject, first[first != 1] == 0)
    return Contest(data, [winner], tried, first, errors[..., 1], errors[range(SPLITS), winners, 0])


def narration(contest: Contest, s: ValidationSettings) -> list[str]:
    """One split may go either way, so the verdict rests on all."""
    data, (test, validation, *training) = contest.data, np.bincount(contest.quarters).tolist()
    claimed, tested = contest.validation.min(axis=1), contest.tested
    model, worse = (
        shared.name_of(contest.tried[contest.validation[0].argmin()], s),
        int((tested > claimed).sum()),
    )
    here = _("That is worse than its validation error of {claimed}.")
    if tested[0] <= claimed[0]:
        here = _("This time that is no worse than its validation error of {claimed}.")
    ties = int((contest.validation[0] == claimed[0]).sum())
    better = int((tested < claimed).sum())
    told = [
        sentences(
            _(
                "The rows are split: {training:,} to train on, {validation:,} to validate, and "
                "{test:,} for the test set."
            ),
            _("Nobody looks at the test set yet."),
        ),
        _("Each candidate is trained, and gets a validation error on the green rows."),
        _("The winner is {model}, with the lowest: {claimed}.")
        if ties == 1
        else _(
            "{ties} candidates tie for the lowest, {claimed}, and the simplest of them wins: "
            "{model}."
        ),
        sentences(_("The test set is used once, on the winner alone, and gives {tested}."), here),
        sentences(
            _(
                "Of {splits} splits, the winner tests worse than it validated in {worse}, better "
                "in {better}, and the same in {same}."
            ),
            _("Its median error is {later} in the test, against {earlier} in validation."),
        ),
    ]
    numbers = {
        "claimed": claimed[0],
        "tested": tested[0],
        "later": np.median(tested),
        "earlier": np.median(claimed),
    }
    counts = {
        "training": sum(training),
        "validation": validation,
        "test": test,
        "worse": worse,
        "better": better,
        "same": SPLITS - worse - better,
        "splits": SPLITS,
        "ties": ties,
    }
    return [
        one.format(model=model, **counts, **{k: written(data, v) for k, v in numbers.items()})
        for one in told
    ]


def from_stage(first: int, places: Array) -> tuple[Moving, Moving]:
    """Places that are drawn from this stage on."""
    return regions.moving([places[: len(places) * (i >= first)] for i in range(len(STAGES))])


def scene(contest: Contest, s: ValidationSettings, _frames: Frames) -> Scene:
    """The stages of one honest choice, and then the same on other splits."""
    data, window, stages = contest.data, pictures.window_of(contest.data, s), range(len(STAGES))
    claimed, tested, winners = (
        contest.validation.min(axis=1),
        contest.tested,
        contest.validation.argmin(axis=1),
    )
    halos = [
        pictures.lit(
            window,
            [contest.quarters == 1 for _i in stages],
            VALIDATION,
            _("validation"),
            "validation",
        ),
        pictures.lit(window, [contest.quarters == 0 for _i in stages], TEST, _("test"), "test"),
    ]
    shape = pictures.outline(window, pictures.asked(window, pictures.predictor_of(contest.at(0))))
    winner = marks.line(*from_stage(2, shape), style.RED, 3, _("the winner"))
    scale = ErrorAxis(data, np.r_[claimed, tested, contest.validation[0]])
    heads = [_("split"), _("the winner"), _("validation"), _("test")]
    table = [
        [i + 1, shared.name_of(contest.tried[j], s), claimed[i], tested[i]]
        for i, j in enumerate(winners)
    ]
    known = (
        [("–", "–")] * 2
        + [(written(data, claimed[0]), "–")]
        + [(written(data, claimed[0]), written(data, tested[0]))] * 2
    )
    return Scene(
        [
            pictures.data_panel(window, _("Training, validation and test rows"), halos, [winner]),
            choice_panel(contest, s, scale),
            splits_panel(scale, claimed, tested),
        ],
        Timeline.stages("contest", [*map(_, STAGES)]),
        [
            [
                rf"{tex.text(name)}:\;{tex.slot(value)}"
                for name, value in zip(heads[2:], pair, strict=True)
            ]
            for pair in known
        ],
        [*shared.about_the_model(data, contest.tried), *scale.captions, *left_out(window)],
        tables=[
            ResultTable(
                _("Each split's winner"), heads, table, shared.error_name(data).capitalize()
            )
        ],
        facts={
            "validation_error": claimed[0],
            "test_error": tested[0],
            "splits": SPLITS,
            "flattered": int((tested > claimed).sum()),
            "tied": int((tested == claimed).sum()),
            "median_validation": np.median(claimed),
            "median_test": np.median(tested),
        },
        narration=narration(contest, s),
    )


def choice_panel(contest: Contest, s: ValidationSettings, scale: ErrorAxis) -> Panel:
    """Every candidate's validation error, and the winner's test error."""
    (x, x_axis), errors = pictures.sweep_axis(contest.tried, s), scale.at(contest.validation[0])
    places, best = np.column_stack([x, errors]), int(contest.validation[0].argmin())
    tested = np.array([[x[best], scale.at(contest.tested[0])]])
    traces: list[Trace] = [
        marks.for_term("validation", marks.dots(*from_stage(1, places), VALIDATION)),
        marks.dots(*from_stage(2, places[[best]]), style.INK, 15, "star"),
        marks.for_term("test", marks.dots(*from_stage(3, tested), TEST, 13, "diamond")),
    ]
    return style.chart(
        shared.error_name(contest.data).capitalize(), traces, x_axis, scale.axis(), rescales=True
    )


def splits_panel(scale: ErrorAxis, claimed: Array, tested: Array) -> Panel:
    """Each split's winner, by its two errors."""
    places, ends = scale.at(np.column_stack([claimed, tested])), [scale.floor / 2, 2 * scale.top]
    traces = [
        marks.line(ends, ends, style.MUTED, 1.5),
        marks.dots(*from_stage(4, places[1:]), TEST, 7),
        marks.dots(*from_stage(3, places[:1]), TEST, 13, "diamond"),
    ]
    return style.chart(
        _("Above the line: flattered"),
        traces,
        scale.axis(_("validation")),
        scale.axis(_("test")),
        rescales=True,
    )


FACTS = {
    "validation_error": N_("the winner's validation error, in the split that is drawn"),
    "test_error": N_("its test error"),
    "splits": N_("how many splits are tried"),
    "flattered": N_("in how many the winner tests worse than it validated"),
    "tied": N_("in how many it tests exactly as it validated"),
    "median_validation": N_("the median of the winners' validation errors"),
    "median_test": N_("that of their test errors"),
}

VIEW = View(
    "winner",
    N_("Test once"),
    shared.controls("sweep", "degree", shared.UNSWEPT_PENALTY),
    fit,
    scene,
    facts=FACTS,
)
