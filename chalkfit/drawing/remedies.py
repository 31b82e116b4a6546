"""Remedies that serve every model."""

from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _

from .scene import Remedy


def drop_last(data: Dataset, names: list[str]) -> list[Remedy]:
    """Return the remedy that leaves out the column of the last of these features.

    There is none if no other feature would remain.
    """
    named = [f for f in data.features if f.name in names or f.column in names]
    others = [f.source for f in data.features if named and f.source != named[-1].source]
    if not others:
        return []
    label = _("Leave out “{name}”").format(name=named[-1].column[:24])
    return [Remedy(label, {"features": tuple(dict.fromkeys(others))})]
