"""The settings of /optimizers. Each is a link parameter, and the defaults give the example."""

from dataclasses import dataclass

from algorithms.glm.solvers import RULES
from chalkfit.i18n import N_
from chalkfit.settings.data import DataSettings
from chalkfit.settings.declaring import choice, setting
from chalkfit.settings.kinds import Flag, Many, Number, OneOf
from chalkfit.settings.models import FamilySettings
from chalkfit.settings.page import first_view
from chalkfit.settings.solver import SolverSettings

#: In a race, stochastic descent runs twice: with one row to a batch, and as "mini".
RUNNER_LIST = Many(OneOf("mini", *RULES), len(RULES) + 1, 1, distinct=True)


@dataclass(frozen=True)
class OptimizerSettings(FamilySettings):
    page = "optimizers"

    data: DataSettings = DataSettings("exams")
    view: str = first_view("race")
    solver: SolverSettings = SolverSettings(steps=1_000)
    runners: tuple[str, ...] = setting(("gd", "mini", "sgd", "momentum", "newton"), RUNNER_LIST)
    clock: str = choice(
        "steps",
        N_("Count by"),
        {"steps": N_("steps"), "passes": N_("passes")},
        resets_frame=True,
        resets_zoom=True,
    )
    #: For Newton's method in one variable: the function, and the start.
    curve: str = setting("root", OneOf("root", "coin", "overshoot", "cycle"))
    guess: tuple[float, ...] = setting((), Many(Number(-100, 100), 1))
    epsilon: float = setting(
        0.001, Number(1e-12, 10), "ε", stops=[10.0**power for power in range(-8, 0)]
    )
    ascent: bool = setting(False, Flag(), N_("Show it as ascent on ℓ"))

    @property
    def solvers(self) -> set[str]:
        racing = {"sgd" if runner == "mini" else runner for runner in self.runners}
        return {"quadratic": {"newton"}, "stopping": {"gd"}}.get(self.view, racing)
