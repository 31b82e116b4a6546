"""The settings of /optimizers. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated

from algorithms.glm.solvers import RULES
from chalkfit.settings.base import DataId, ViewId
from chalkfit.settings.kinds import Flag, Many, Number, OneOf
from chalkfit.settings.models import FamilySettings, Steps

#: In a race, stochastic descent runs twice: with one row to a batch, and as "mini".
RUNNER_LIST = Many(OneOf("mini", *RULES), len(RULES) + 1, 1, distinct=True)


@dataclass(frozen=True)
class OptimizerSettings(FamilySettings):
    page = "optimizers"

    data: DataId = "exams"
    view: ViewId = "race"
    steps: Steps = 1_000
    runners: Annotated[tuple[str, ...], RUNNER_LIST] = ("gd", "mini", "sgd", "momentum", "newton")
    clock: Annotated[str, OneOf("steps", "passes")] = "steps"
    curve: Annotated[str, OneOf("root", "coin", "overshoot", "cycle")] = "root"
    guess: Annotated[tuple[float, ...], Many(Number(-100, 100), 1)] = ()
    epsilon: Annotated[float, Number(1e-12, 10)] = 0.001
    ascent: Annotated[bool, Flag()] = False

    @property
    def solvers(self) -> set[str]:
        racing = {"sgd" if runner == "mini" else runner for runner in self.runners}
        return {"quadratic": {"newton"}, "stopping": {"gd"}}.get(self.view, racing)
