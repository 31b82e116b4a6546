"""Trying out remedies, so that a page offers only those that help."""

from collections.abc import Callable, Iterator
from itertools import islice

from algorithms.findings import Finding, Refusal
from chalkfit.data.uploads.upload import Upload
from chalkfit.drawing.scene import Notice, Remedy
from chalkfit.models.progress import watched_by
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, compute

#: The type of `compute`, and of a caller's cached version of it.
Compute = Callable[[Settings, Upload | None], Result]
MOST_OFFERED = 2
#: The fields in which a finding lists what it is about.
LISTS = ("columns", "classes", "runners", "rules", "factors")
#: These findings must disappear completely. A shorter list of columns is no improvement.
ALL_OR_NOTHING = ("separation", "dropped")


def helpful(
    notice: Notice, settings: Settings, upload: Upload | None, compute: Compute = compute
) -> Iterator[Remedy]:
    """Yield the first few remedies that remove a notice's finding or shorten its list.

    A remedy that makes the run diverge does not count.
    """

    def helps(remedy: Remedy) -> bool:
        if remedy.reading is not None:  # an answer about the file, which only the user can judge
            return True
        if (changed := settings.changed(**remedy.changes)) == settings:
            return False
        try:
            after = [one.finding for one in compute(changed, upload).scene.notices]
        except Refusal:
            return False
        harms = notice.finding.kind != "diverged" and any(f.kind == "diverged" for f in after)
        return not harms and not any(remains(notice.finding, finding) for finding in after)

    distinct = {repr(remedy[1:]): remedy for remedy in notice.remedies}.values()
    return islice(filter(helps, distinct), MOST_OFFERED)


def remains(before: Finding, after: Finding) -> bool:
    """Whether a finding is of the same kind, and is still about all that it was about."""
    if before.kind != after.kind or before.kind in ALL_OR_NOTHING:
        return before.kind == after.kind
    return all({*before.fields.get(key, ())} <= {*after.fields.get(key, ())} for key in LISTS)


class Started(Exception):
    """Raised when a long computation has begun, which shows that it was not refused."""


def ends_refusal(remedy: Remedy, settings: Settings, upload: Upload | None) -> bool:
    """Whether the page accepts the settings after a remedy. This does not wait for long work."""

    def stop(share: float) -> None:
        if share > 0:
            raise Started

    try:
        with watched_by(stop):
            compute(settings.changed(**remedy.changes), upload)
    except Refusal:
        return False
    except Started:
        pass
    return True
