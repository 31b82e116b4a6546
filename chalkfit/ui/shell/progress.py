"""A progress bar that appears only once a computation turns out to be slow."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from chalkfit.i18n import _
from chalkfit.models.progress import watched_by

PATIENCE = 0.4


@contextmanager
def progress_bar(container: Any) -> Iterator[None]:
    """Watch what runs in the block. Each update also lets Streamlit abandon an outdated run."""
    slot, due = None, time.monotonic() + PATIENCE

    def show(share: float) -> None:
        nonlocal slot, due
        if time.monotonic() >= due:
            slot, due = slot or container.empty(), time.monotonic() + PATIENCE / 2
            slot.progress(min(share, 1.0), _("Fitting"))

    with watched_by(show):
        yield
    if slot:
        slot.empty()
