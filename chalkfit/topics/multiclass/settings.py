"""The settings of /multiclass. Each is a link parameter, and the defaults give the example."""

from dataclasses import dataclass
from typing import Any, Self

from chalkfit import limits
from chalkfit.i18n import N_
from chalkfit.settings.data import COLUMNS, DataSettings, Need
from chalkfit.settings.declaring import setting
from chalkfit.settings.kinds import PLACE, ROW, Flag, Many, Text, Whole
from chalkfit.settings.models import CodeSettings
from chalkfit.settings.page import AXES, first_view

#: The noise at which the strategies differ on the example.
HARD_NOISE = 1.75


@dataclass(frozen=True)
class MulticlassSettings(CodeSettings):
    page = "multiclass"

    data: DataSettings = DataSettings("grades")
    view: str = first_view("decode")
    shade: bool = setting(False, Flag(), N_("Shade contested ground"))
    #: Decoding on paper uses no data, only a number of classes and typed answers.
    paper: bool = setting(False, Flag(), N_("On paper, without data"))
    classes: int = setting(4, Whole(3, limits.CLASSES), N_("Classes"), applies=lambda s: s.paper)
    answers: str = setting("", Text(3_000))
    #: The case to decode: a place in the picture or, if not 0, a row of the data.
    probe: tuple[float, ...] = setting((), PLACE, reset_by=AXES)
    row: int = setting(0, ROW, N_("Row, or 0 for the probe"), reset_by=COLUMNS)
    #: The columns whose answers are made wrong.
    flips: tuple[int, ...] = setting((), Many(Whole(0, 500), 500, distinct=True), reset_by=COLUMNS)

    @property
    def need(self) -> Need:
        return Need.MANY_CLASSES

    def changed(self, **changes: Any) -> Self:
        """Add noise when Compare opens on the plain example, where every strategy is perfect."""
        untouched = self.data == MulticlassSettings().data and self.view != "compare"
        if untouched and changes == {"view": "compare"}:
            changes["noise"] = HARD_NOISE
        return super().changed(**changes)
