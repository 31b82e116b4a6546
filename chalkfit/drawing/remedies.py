"""Remedies that serve every model."""

from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _

from .scene import Remedy


def drop_last(data: Dataset, names: list[str]) -> list[Remedy]:
    """Return the remedy that leaves out the column of the last of these features.

    There is none if no other feature would remain.
    """
    culprits = [f for f in data.features if f.name in names or f.column in names]
    kept = tuple(
        dict.fromkeys(
            f.source for f in data.features if culprits and f.source != culprits[-1].source
        )
    )
    if not kept:
        return []
    return [
        Remedy(_("Leave out “{name}”").format(name=culprits[-1].column[:24]), {"features": kept})
    ]
