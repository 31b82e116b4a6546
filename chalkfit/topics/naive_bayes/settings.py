"""The settings of /naive-bayes. Each is a link parameter, and the defaults give the example."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from chalkfit import limits
from chalkfit.i18n import N_, language
from chalkfit.settings.data import COLUMNS, UPLOAD, DataSettings, Need
from chalkfit.settings.declaring import setting
from chalkfit.settings.kinds import ROW, Flag, Many, Number, OneOf, Text, Whole
from chalkfit.settings.models import variance_divisor
from chalkfit.settings.page import Settings, first_view


@dataclass(frozen=True)
class BayesSettings(Settings):
    page = "naive-bayes"
    own_data: ClassVar[dict[str, str]] = {"text": "mail"}

    data: DataSettings = DataSettings("melons")
    view: str = first_view("product")
    alpha: float = setting(
        1.0, Number(0, 1e4), N_("Smoothing α"), stops=(0, 0.01, 0.1, 0.5, 1, 2, 5, 10)
    )
    smooth_prior: bool = setting(False, Flag(), N_("Smooth the prior too, as in Zhou"))
    ddof: int = variance_divisor()
    #: The row to classify.
    row: int = setting(0, ROW, reset_by=COLUMNS)
    #: Values that are typed over that row. Each has a feature's index, and then a number, a
    #: category's index, or nothing for a missing value.
    case: tuple[tuple[float, ...], ...] = setting(
        (), Many(Many(Number(), 2, 1), 100, separator="~"), reset_by=COLUMNS
    )
    #: The feature that is copied. When the columns change, it becomes the first one.
    copied: int = setting(3, Whole(0, limits.COLUMNS), reset_by=COLUMNS, reset_to=0)
    events: str = setting("multinomial", OneOf("multinomial", "bernoulli"))
    message: str = setting("", Text(1_000), N_("Type a message"))

    @property
    def need(self) -> Need:
        return Need.TEXT if self.view == "text" else Need.TABLE

    def changed(self, **changes: Any) -> Self:
        """Keep the view and the data consistent: only the spam filter uses mail."""
        data = changes.get("data", self.data.id)
        view = changes.get("view", self.view)
        is_mail = data.startswith("mail")
        if not data.startswith(UPLOAD) and is_mail != (view == "text"):
            if "view" in changes:
                mail = "mail-zh" if language.get() == "zh" else "mail"
                changes = changes | {"data": "melons" if is_mail else mail}
            elif "data" in changes:
                changes = changes | {"view": "text" if is_mail else "product"}
        return super().changed(**changes)
