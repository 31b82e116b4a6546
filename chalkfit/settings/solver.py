"""The solver's part of the settings. Every option of every update rule is a setting."""

from dataclasses import dataclass, make_dataclass
from typing import Any

from algorithms.glm.solvers import RULES
from algorithms.glm.update_rule import Option
from chalkfit import limits
from chalkfit.i18n import N_

from .data import COLUMNS
from .declaring import Part, choice, setting
from .kinds import PLACE, Auto, Flag, Kind, Number, Whole
from .page import AXES

SOLVER_TITLES = {"exact": N_("Exact solution")} | {name: rule.title for name, rule in RULES.items()}


def options_of(*solvers: str) -> dict[str, Option]:
    """Return the options of these solvers by their names in links."""
    found: dict[str, Option] = {}
    for rule in (rule for name, rule in RULES.items() if name in solvers):
        for option in rule.options:
            found.setdefault(option.link or option.field, option)
    return found


def kind_of(option: Option) -> Kind:
    """Return the kind of value that an option holds, judged from its default."""
    low, high = option.limits
    if isinstance(option.default, bool):
        return Flag()
    if isinstance(option.default, int):
        return Whole(int(low), int(high))
    return Auto(Number(low, high)) if option.default is None else Number(low, high)


def as_setting(option: Option) -> Any:
    """Declare an option. One that can be left to the data is reset with the data's columns."""
    return setting(
        option.default, kind_of(option), option.label, help=option.help, stops=option.stops,
        is_dial=option.is_dial, reset_by=COLUMNS if option.default is None else (),
    )  # fmt: skip


RuleOptions: Any = make_dataclass(
    "RuleOptions",
    [(link, Any, as_setting(option)) for link, option in options_of(*RULES).items()],
    bases=(Part,),
    frozen=True,
)


@dataclass(frozen=True)
class SolverSettings(RuleOptions):
    """Which solver runs, for how long and from where; and the rules' options, such as `rate`."""

    name: str = choice("gd", N_("Solver"), {s: SOLVER_TITLES[s] for s in RULES}, link="solver")
    steps: int = setting(
        2_000, Whole(1, limits.STEPS), N_("Step limit"),
        stops=(10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000),
    )  # fmt: skip
    #: The starting values of the two weights that the landscape shows. The others start at 0.
    start: tuple[float, ...] = setting((), PLACE, reset_by=AXES)

    def rule_options(self, solver: str) -> dict[str, Any]:
        """Return the values for the fields of a solver's rule."""
        options = options_of(solver).items()
        return {option.field: option.convert(getattr(self, link)) for link, option in options}
