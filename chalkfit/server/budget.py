"""One budget of memory for all uploads.

Files and their tables may take half of it, and beyond that a new one is refused. The rest is for
the work on them, which waits until there is room. Results stay only in what both leave free.
"""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from weakref import WeakKeyDictionary, WeakSet

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.memo import Memo
from chalkfit.data.reading.workbook import is_workbook
from chalkfit.data.upload import Upload
from chalkfit.models.progress import report

from .allocator import return_to_system

#: Measured peaks: of reading, in sizes of the file; and of a fit, in sizes of the table.
READING_TEXT, READING_WORKBOOK, FITTING = 12, 40, 8
#: After a job that needed this much, the system gets its memory back.
LARGE = 2**25
#: A job of this size never waits, so that a drag on a small file is held up by no one.
SMALL = 2**21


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

    @contextmanager
    def room(self, need: int) -> Iterator[None]:
        """Wait until a job fits beside those that run. Alone, any may run."""
        while not self.reserve(need):
            report(0)
        try:
            yield
        finally:
            if need > LARGE:
                return_to_system()
            with self.change:
                self.reserved -= need
                self.change.notify_all()

    def reserve(self, need: int) -> bool:
        """One try, which waits for a moment if it fails."""
        with self.change:
            free = self.total - sum(self.held.values()) - self.reserved - need
            if free < 0 and self.reserved and need > SMALL:
                self.change.wait(0.2)
                return False
            self.reserved += need
            memos = sorted(self.memos, key=lambda memo: -memo.bytes)
            excess = sum(memo.bytes for memo in memos) - free
        for memo in memos if need > LARGE or excess > LARGE else ():
            before = memo.bytes
            memo.shrink(before - excess)
            excess -= before - memo.bytes
        return True


def to_read(content: bytes) -> int:
    """The room that reading a file takes."""
    return len(content) * (READING_WORKBOOK if is_workbook(content) else READING_TEXT)


BUDGET = Budget(int(os.environ.get("CHALKFIT_UPLOAD_MEMORY", limits.UPLOADS_MB)))
