"""Where results come from, and which of them are shared between users.

Results on built-in data are shared, keyed by settings and language. Whatever derives from an
upload is kept in the memo of that upload, which lives in one session's state and goes with it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import TypeVar

from chalkfit.data.memo import SHARED
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.drafts import DraftRequest, draft
from chalkfit.i18n import language
from chalkfit.models.progress import report
from chalkfit.player.packing import pack
from chalkfit.player.serving import Served, serve
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, view_of

from .budget import BUDGET, bytes_to_fit
from .pool import POOL, Pace
from .waiting_line import Turns

T = TypeVar("T")

TURNS = Turns(seconds=0.5)


def served(settings: Settings, upload: Upload | None, pace: Pace | None = None) -> Served:
    """The result for these settings, in the current language."""
    settings, own = essentials(settings, upload)
    memo, job = own.source.memo if own else SHARED, partial(serve, settings, own)
    return memo.get((settings, language.get()), lambda: run_job(job, settings, own, pace or Pace()))


def drafted(settings: Settings, upload: Upload | None, on: DraftRequest, pace: Pace) -> str:
    """One frame of it, packed. Nobody will ask for it again, so it is not kept."""
    settings, own = essentials(settings, upload)
    return run_job(partial(sketch, settings, own, on), settings, own, pace, is_draft=True)


def essentials(settings: Settings, upload: Upload | None) -> tuple[Settings, Upload | None]:
    """Only what the result depends on."""
    if not view_of(settings).uses_data(settings):
        settings = replace(settings, data=type(settings).data)
    if settings.is_upload:
        source_of(settings.data, upload)  # refuses any other file
    return settings.without_lesson, upload if settings.is_upload else None


def run_job(
    job: Callable[[], T], settings: Settings, own: Upload | None, pace: Pace, is_draft: bool = False
) -> T:
    """In a worker. An upload never leaves this process, where jobs take turns."""
    if own is None and POOL.ready.is_set():
        return POOL.run(job, pace, is_draft)
    with working_on(settings, own, in_line=not is_draft):
        report(0)
        return job()


@contextmanager
def working_on(settings: Settings, upload: Upload | None, in_line: bool = True) -> Iterator[None]:
    """Wait for the memory that a fit on this upload takes, and for a turn."""
    with (
        BUDGET.job(bytes_to_fit(settings, upload)),
        TURNS.take() if in_line else nullcontext(),
    ):
        yield


def result_of(settings: Settings, upload: Upload | None) -> Result:
    """The same as `compute` gives, but shared."""
    return served(settings, upload).result


def sketch(settings: Settings, upload: Upload | None, on: DraftRequest) -> str:
    """Draft and pack."""
    return pack(draft(settings, upload, on))
