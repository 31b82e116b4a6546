"""One budget of memory for all uploads.

Files and their tables may take half of it, and beyond that a new one is refused. The rest is for
the work on them, which waits until there is room, or is refused if there can be none.
 Results stay only in what both leave free.
"""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Condition
from weakref import WeakKeyDictionary, WeakSet

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.memo import Memo
from chalkfit.data.preparing.matrix_size import matrix_bytes
from chalkfit.data.reading.formats.workbook import is_workbook, memory_to_read
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.models.progress import report
from chalkfit.settings.page import Settings

from .allocator import return_to_system

#: Measured peaks: of reading a text, in sizes of the file; and of a fit, in sizes of its matrix.
READING_TEXT, FITTING = 12, 6
#: The frames of a picture, whatever the size of the data.
DRAWING = 2**25
#: After a job that needed this much, the system gets its memory back.
LARGE = 2**25
#: A job of this size never waits, so that a drag on a small file is held up by no one.
SMALL = 2**21

#: The room that the running code has been given.
granted: ContextVar[int] = ContextVar("granted", default=0)


class Budget:
    """It holds nothing alive: what a closed session owned stops counting once it is freed."""

    def __init__(self, megabytes: int) -> None:
        self.megabytes, self.total, self.reserved = megabytes, megabytes * 2**20, 0
        self.held: WeakKeyDictionary[object, int] = WeakKeyDictionary()
        self.memos: WeakSet[Memo] = WeakSet()
        self.change = Condition()

    def hold(self, owner: object, size: int, replaced: object = None) -> None:
        """Count so many bytes for as long as their owner lives, or refuse them."""
        if size and not self.has_room(size, owner, replaced):
            gc.collect()  # an upload and its results refer to each other
        with self.change:
            if size and not self.has_room(size, owner, replaced):
                raise DataError(
                    "server_full",
                    "The server's memory for uploads ({limit:,} MB) has no room for this file "
                    "now. Try again in a few minutes, or upload a sample of its rows.",
                    limit=self.megabytes,
                )
            self.held[owner] = size

    def has_room(self, size: int, *replaced: object) -> bool:
        """Whether so many bytes fit among the files, in place of some owners' own."""
        with self.change:
            others = sum(held for one, held in self.held.items() if one not in replaced)
        return others + size <= self.total / 2

    def admit(self, upload: Upload, made_from: object) -> Upload:
        """Hold an upload in place of what it was made from, and take charge of its results."""
        with self.change:
            self.hold(upload, len(upload.content) + upload.table_bytes, made_from)
            self.memos.add(upload.source.memo)
        return upload

    def require_room(self, need: int) -> None:
        """Refuse a job that would pass the budget even if it ran alone."""
        with self.change:
            free = self.total - sum(self.held.values())
        if need > max(free, SMALL):
            raise DataError(
                "server_full",
                "This needs about {need:,} MB, and the server has {free:,} MB free for uploads. "
                "Use fewer rows or features, or try again later.",
                need=need >> 20, free=max(free, 0) >> 20,
            )  # fmt: skip

    @contextmanager
    def room(self, need: int) -> Iterator[None]:
        """Wait until a job fits beside those that run. Inside another, it adds only the rest."""
        outer = granted.get()
        more = max(need - outer, 0)
        while not self.reserve(more, waits=not outer):
            report(0)
        token = granted.set(outer + more)
        try:
            yield
        finally:
            granted.reset(token)
            if more > LARGE:
                return_to_system()
            with self.change:
                self.reserved -= more
                self.change.notify_all()

    @contextmanager
    def job(self, need: int) -> Iterator[None]:
        """Both: refuse it, or wait for room."""
        self.require_room(need)
        with self.room(need):
            yield

    def reserve(self, need: int, waits: bool) -> bool:
        """One try, which waits for a moment if it fails."""
        with self.change:
            free = self.total - sum(self.held.values()) - self.reserved - need
            if waits and free < 0 and self.reserved and need > SMALL:
                self.change.wait(0.2)
                return False
            self.reserved += need
            memos = sorted(self.memos, key=lambda memo: -memo.bytes)
            excess = sum(memo.bytes for memo in memos) - free
        if excess > 0 and max(need, excess) > LARGE:
            for memo in memos:
                before = memo.bytes
                memo.shrink(before - excess)
                excess -= before - memo.bytes
            gc.collect()  # a result's parts refer to each other
            return_to_system()
        return True


def bytes_to_read(content: bytes) -> int:
    """The room that reading a file takes."""
    return memory_to_read(content) if is_workbook(content) else len(content) * READING_TEXT


def bytes_to_fit(settings: Settings, upload: Upload | None) -> int:
    """The room that these settings take on an upload. Built-in data does not count."""
    with suppress(DataError):  # whoever fits it will say why
        if upload and settings.is_upload:
            source = source_of(settings.data, upload)
            need = FITTING * matrix_bytes(source, settings.data, settings.need, settings.most_terms)
            return need + DRAWING if need > SMALL else need
    return 0


BUDGET = Budget(int(os.environ.get("CHALKFIT_UPLOAD_MEMORY", limits.UPLOADS_MB)))
