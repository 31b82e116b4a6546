"""The settings of /multiclass. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from chalkfit import limits
from chalkfit.settings.base import DataId, Need, ViewId
from chalkfit.settings.kinds import Flag, Many, Text, Whole
from chalkfit.settings.models import CodeSettings, Place, Row

#: The noise at which the strategies differ on the example.
HARD = 1.75


@dataclass(frozen=True)
class MulticlassSettings(CodeSettings):
    page = "multiclass"
    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": (), "probe": (), "row": 0, "flips": ()}

    data: DataId = "grades"
    view: ViewId = "decode"
    shade: Annotated[bool, Flag()] = False
    #: Decoding on paper: no data, so many classes, and typed answers.
    paper: Annotated[bool, Flag()] = False
    classes: Annotated[int, Whole(3, limits.CLASSES)] = 4
    answers: Annotated[str, Text(3_000)] = ""
    #: The case to decode: a place in the picture or, if not 0, a row of the data.
    probe: Place = ()
    row: Row = 0
    #: The columns whose answers are turned wrong.
    flips: Annotated[tuple[int, ...], Many(Whole(0, 500), 500, distinct=True)] = ()

    @property
    def need(self) -> Need:
        return Need.MANY_CLASSES

    def changed(self, **changes: Any) -> Self:
        """On the untouched example every strategy is perfect, so Compare adds noise."""
        untouched = self.selection == MulticlassSettings().selection and self.view != "compare"
        if untouched and changes == {"view": "compare"}:
            changes["noise"] = HARD
        return super().changed(**changes)
