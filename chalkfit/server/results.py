"""Get a result from the cache, or have the scheduler compute it.

Results on built-in data are in the cache that all users share. Results on an upload are in that
upload's own cache, and are freed with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from chalkfit.data.cache import SHARED_CACHE
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.drafts import DraftRequest
from chalkfit.i18n import language
from chalkfit.player.packed_result import PackedResult, compute_packed
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, view_of

from .budget import bytes_to_fit
from .draft_job import draft_packed
from .scheduler import SCHEDULER, LastJob


def result_of(settings: Settings, upload: Upload | None) -> Result:
    """Return the result from the cache. It lacks the parts that `compute_packed` leaves out."""
    return packed_result_of(settings, upload).result


def packed_result_of(
    settings: Settings, upload: Upload | None, last_job: LastJob | None = None
) -> PackedResult:
    """Return the result for these settings in the current language, with its packed scene."""
    settings, upload = without_unused(settings, upload)

    def run() -> PackedResult:
        memory = bytes_to_fit(settings, upload) if upload else None
        job = partial(compute_packed, settings, upload)
        return SCHEDULER.run(job, last_job or LastJob(), memory)

    cache = upload.source.cache if upload else SHARED_CACHE
    return cache.get((settings, language.get()), run)


def packed_draft_of(
    settings: Settings, upload: Upload | None, focus: DraftRequest, last_job: LastJob
) -> str:
    """Return one frame of the scene, packed. Nobody asks for a draft twice, so it is not cached."""
    settings, upload = without_unused(settings, upload)
    job = partial(draft_packed, settings, upload, focus)
    memory = bytes_to_fit(settings, upload) if upload else None
    return SCHEDULER.run(job, last_job, memory, is_draft=True)


def without_unused(settings: Settings, upload: Upload | None) -> tuple[Settings, Upload | None]:
    """Remove what the result does not depend on, so that equal results have equal cache keys."""
    if not view_of(settings).uses_data(settings):
        settings = replace(settings, data=type(settings).data)
    if settings.is_upload:
        source_of(settings.data, upload)  # This raises if the settings name another file.
    return settings.without_lesson, upload if settings.is_upload else None


@contextmanager
def local_fit(settings: Settings, upload: Upload | None) -> Iterator[None]:
    """Run the block when this process has the memory and a turn for a fit with these settings."""
    with SCHEDULER.local_job(bytes_to_fit(settings, upload), takes_turn=True):
        yield
