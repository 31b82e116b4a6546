"""The controls that the multiclass views share."""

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
from chalkfit.i18n import N_, _
from chalkfit.models.codes import CODE_NAMES, TEXTBOOK, code_for

from .fitting import uses_data
from .typed_answers import example_answers


def n_classes(now: Context) -> int:
    """Return the number of classes in the data, or the number that was chosen on paper."""
    return len(now.data.classes) if uses_data(now.settings) else now.settings.classes


def strategy(now: Context) -> Iterator[Control]:
    """Yield the controls for the strategy. Only codes that suit the classes are offered."""
    s = now.settings
    k = n_classes(now)
    suits = dict.fromkeys(TEXTBOOK, k == 4) | {"edited": len(s.matrix) == k}
    options = {c: _(name) for c, name in CODE_NAMES.items() if c == s.code or suits.get(c, True)}
    yield Select(
        "code", _("Strategy"), options, to=lambda c: {"code": c, "flips": (), "answers": ""}
    )
    if s.code in ("dense", "sparse"):
        yield NumberBox("length", _("Columns"), 1, limits.CODE_COLUMNS, _("automatic"))
        yield from declared("draw")(now)


def learner(*more: Item) -> Group:
    """Return the group of controls for the binary classifier, followed by `more`."""
    logistic = Group("", ("degree", "l2"), when=lambda now: now.settings.base == "logistic")
    return Group(N_("The binary classifier"), ("base", logistic, *more))


def flipped(now: Context) -> Iterator[Control]:
    """Yield the control that lists the flipped answers. A click on an answer also flips it."""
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
    """Yield the text box for the classifiers' answers, if the view works on paper."""
    if now.settings.paper:
        hint = _("Signs, scores, or the class that each classifier chose, with spaces between.")
        yield TextBox(
            "answers", _("Answers"), 3_000, example_answers(now.settings), help=hint,
            to=lambda typed: {"answers": typed, "flips": ()},
        )  # fmt: skip


def with_data(*items: Item) -> Group:
    """Return a group that shows these controls only if the view uses data."""
    return Group("", items, when=lambda now: uses_data(now.settings))


DATA_OR_PAPER: tuple[Item, ...] = ("paper", with_data(DATA), "classes")
CASE = Group(N_("The case to decode"), (with_data("row", probe), flipped))


LEARNER_DIALS = (
    declared("l2", when=lambda now: uses_data(now.settings) and now.settings.base == "logistic"),
    declared("noise", when=lambda now: uses_data(now.settings) and is_generated(now)),
)
