"""The settings of /naive-bayes. Each name is a link parameter, and the defaults are the example."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from chalkfit import limits
from chalkfit.i18n import language
from chalkfit.settings.base import UPLOAD, DataId, Need, Settings, ViewId
from chalkfit.settings.kinds import Flag, Many, Number, OneOf, Text, Whole
from chalkfit.settings.models import Divisor, Row


@dataclass(frozen=True)
class BayesSettings(Settings):
    page = "naive-bayes"
    tied_to_columns: ClassVar[dict[str, Any]] = {"row": 0, "case": (), "copied": 0}

    data: DataId = "melons"
    view: ViewId = "product"
    alpha: Annotated[float, Number(0, 1e4)] = 1.0
    smooth_prior: Annotated[bool, Flag()] = False
    ddof: Divisor = 0
    #: The row to classify, and values typed over it: a feature's place, then a number or a
    #: category's place, or nothing for a missing value.
    row: Row = 0
    case: Annotated[
        tuple[tuple[float, ...], ...], Many(Many(Number(), 2, 1), 100, separator="~")
    ] = ()
    copied: Annotated[int, Whole(0, limits.COLUMNS)] = 3
    events: Annotated[str, OneOf("multinomial", "bernoulli")] = "multinomial"
    message: Annotated[str, Text(1_000)] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.view, self.data) == ("text", "melons"):  # this view has its own example
            object.__setattr__(self, "data", "mail")

    @property
    def need(self) -> Need:
        return Need.TEXT if self.view == "text" else Need.TABLE

    def changed(self, **changes: Any) -> Self:
        """Mail in the reader's language goes with the spam filter, and other sets with the rest."""
        data, view = changes.get("data", self.data), changes.get("view", self.view)
        is_mail = data.startswith("mail")
        if not data.startswith(UPLOAD) and is_mail != (view == "text"):
            if "view" in changes:
                mail = "mail-zh" if language.get() == "zh" else "mail"
                changes = changes | {"data": "melons" if is_mail else mail}
            elif "data" in changes:
                changes = changes | {"view": "text" if is_mail else "product"}
        return super().changed(**changes)
