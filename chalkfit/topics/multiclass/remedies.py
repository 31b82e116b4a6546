"""What the page offers when it refuses a code or typed answers."""

from chalkfit.drawing.scene import Remedy
from chalkfit.i18n import _

from .settings import MulticlassSettings


def remedies_for(settings: MulticlassSettings, kind: str) -> list[Remedy]:
    """Return the remedies for typed answers that do not fit the code, or for a faulty code."""
    if kind == "answers":
        return [Remedy(_("Use the example's answers"), {"answers": ""})]
    faulty = kind in ("equal_rows", "one_sided_column", "code_shape") and settings.view != "design"
    return [Remedy(_("Correct it in Design"), {"view": "design"})] if faulty else []
