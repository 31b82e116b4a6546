"""The controls, the fit and the findings that the views of a code have in common."""

from collections.abc import Iterator

from chalkfit import limits
from chalkfit.controls.data import DATA, is_generated, probe
from chalkfit.controls.kinds import (
    Context,
    Control,
    Group,
    Item,
    NumberBox,
    Select,
    Several,
    TextBox,
    declared,
)
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.i18n import N_, _
from chalkfit.models.codes import CODE_NAMES, TEXTBOOK, code_for
from chalkfit.models.fitted import Fitted
from chalkfit.models.multiclass import FittedCode

from .settings import MulticlassSettings
from .typed_answers import example_answers


def uses_data(settings: MulticlassSettings) -> bool:
    """Decoding, designing and breaking a code can be done on paper instead."""
    return not (settings.paper and settings.view in ("decode", "design", "break"))


def mends(settings: MulticlassSettings, kind: str) -> list[Remedy]:
    """A faulty code is mended where it is edited, and answers are not kept for another code."""
    if kind == "answers":
        return [Remedy(_("Use the example's answers"), {"answers": ""})]
    faulty = kind in ("equal_rows", "one_sided_column", "code_shape") and settings.view != "design"
    return [Remedy(_("Mend it in Design"), {"view": "design"})] * faulty


def fit_code(data: Dataset, settings: MulticlassSettings) -> Fitted:
    """On paper there is nothing to train."""
    return FittedCode.of(data, settings) if uses_data(settings) else Fitted(data)


def training_notices(fitted: Fitted, settings: MulticlassSettings) -> list[Notice]:
    """What the classifiers found in training."""
    penalize = [Remedy(_("Add an L2 penalty"), {"l2": 0.01})] * (settings.base == "logistic")
    return [Notice(finding, penalize) for finding in fitted.findings]


def n_classes(now: Context) -> int:
    """The data's classes, or so many on paper."""
    return len(now.data.classes) if uses_data(now.settings) else now.settings.classes


def strategy(now: Context) -> Iterator[Control]:
    """A strategy or a preset that suits the number of classes."""
    s, k = now.settings, n_classes(now)
    unsuited = [*TEXTBOOK] * (k != 4) + ["edited"] * (len(s.matrix) != k)
    options = {c: _(name) for c, name in CODE_NAMES.items() if c == s.code or c not in unsuited}
    yield Select(
        "code", _("Strategy"), options, to=lambda c: {"code": c, "flips": (), "answers": ""}
    )
    if s.code in ("dense", "sparse"):
        yield NumberBox("length", _("Columns"), 1, limits.CODE_COLUMNS, _("automatic"))
        yield from declared("draw")(now)


def learner(*more: Item) -> Group:
    """The binary classifier."""
    models = "base"
    options = "degree", "l2"
    logistic = Group("", options, when=lambda now: now.settings.base == "logistic")
    return Group(N_("The binary classifier"), (models, logistic, *more))


def flipped(now: Context) -> Iterator[Control]:
    """What a click on an answer does."""
    columns = {j: str(j + 1) for j in range(code_for(now.settings, n_classes(now)).shape[1])}
    chosen = tuple(j for j in now.settings.flips if j in columns)
    yield Several(
        "flips",
        _("Flipped answers"),
        columns,
        value=chosen,
        to=lambda new: {"flips": tuple(sorted(new))},
    )


def answers(now: Context) -> Iterator[Control]:
    """The classifiers' answers, on paper."""
    if now.settings.paper:
        hint = _("Signs, scores, or the class that each classifier chose, with spaces between.")
        yield TextBox(
            "answers", _("Answers"), 3_000, example_answers(now.settings), help=hint,
            to=lambda typed: {"answers": typed, "flips": ()},
        )  # fmt: skip


def with_data(*items: Item) -> Group:
    """These, unless the work is done on paper."""
    return Group("", items, when=lambda now: uses_data(now.settings))


DATA_OR_PAPER: tuple[Item, ...] = (
    "paper",
    with_data(DATA),
    "classes",
)
CASE = Group(
    N_("The case to decode"),
    (with_data("row", probe), flipped),
)


LEARNER_DIALS = (
    declared("l2", when=lambda now: uses_data(now.settings) and now.settings.base == "logistic"),
    declared("noise", when=lambda now: uses_data(now.settings) and is_generated(now)),
)
