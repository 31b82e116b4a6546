"""A session's copy of the records in the browser's database, and its unconfirmed writes.

The browser owns the records. An action writes only the records that it changes, so two tabs do not
overwrite each other. docs/formats.md lists the records.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

#: A JSON object. Under "blobs" it lists the large contents that it needs, which are stored apart.
Record = dict[str, Any]
Records = Mapping[str, Record]


class Change(NamedTuple):
    """A change to one record. `applyChange` in storage/database.js is the same as `apply`."""

    key: str
    #: The whole new record, or None to delete it.
    record: Record | None
    #: If this is given, an existing record gets only these fields. Otherwise `record` is used.
    fields: Record | None = None

    def apply(self, records: dict[str, Record]) -> None:
        """Apply the change to `records` in place."""
        if self.fields is not None and self.key in records:
            records[self.key] = records[self.key] | self.fields
        elif self.record is None:
            records.pop(self.key, None)
        else:
            records[self.key] = self.record

    def replaces(self, earlier: "Change") -> bool:
        """Return whether this change sets everything that an earlier change set."""
        if self.fields is None or earlier.fields is None:
            return self.key == earlier.key and self.fields is None
        return self.key == earlier.key and self.fields.keys() >= earlier.fields.keys()


class Write(NamedTuple):
    """The changes of one action. The browser makes all of them or none."""

    number: int
    changes: list[Change]
    blobs: Mapping[str, bytes]

    def without(self, later: "Write") -> "Write":
        """Return this write with only the changes that a later write has not replaced."""
        left = [old for old in self.changes if not any(new.replaces(old) for new in later.changes)]
        return self._replace(changes=left)


@dataclass(eq=False)
class Store:
    """The records that the browser last sent, with all unconfirmed writes applied to them."""

    records: dict[str, Record] = field(default_factory=dict)
    #: Whether the browser has sent its records at all.
    is_loaded: bool = False
    #: The writes that the browser has yet to try, and those that it could not make.
    pending: list[Write] = field(default_factory=list)
    failed: list[Write] = field(default_factory=list)
    count: int = 0

    def write(self, changes: Iterable[Change], blobs: Mapping[str, bytes] | None = None) -> None:
        """Ask the browser to make these changes."""
        if changes := [self.with_failed_fields(change) for change in changes]:
            self.count += 1
            self.pending = [*self.pending, Write(self.count, changes, blobs or {})]
            self.records = apply_writes(self.records, self.pending[-1:])

    def with_failed_fields(self, change: Change) -> Change:
        """Return the change, extended to the whole record if the record's last write failed."""
        if change.fields is None or self.status(change.key) != "failed":
            return change
        record = self.records.get(change.key)
        return Change(change.key, record | change.fields if record else change.record)

    def update(self, records: Records, done: int, failed: Iterable[int]) -> None:
        """Take the browser's records. It has tried every write up to the number `done`."""
        failed = set(failed)
        for write in self.pending:
            if write.number in failed:
                self.failed.append(write)
            elif write.number <= done:
                self.failed = [rest for old in self.failed if (rest := old.without(write)).changes]
        self.pending = [write for write in self.pending if write.number > done]
        self.records, self.is_loaded = apply_writes(records, self.failed + self.pending), True

    def under(self, prefix: str) -> Iterator[tuple[str, Record]]:
        """Yield the records whose keys have this prefix, each with the rest of its key."""
        for key, record in self.records.items():
            if key.startswith(prefix):
                yield key.removeprefix(prefix), record

    def status(self, key: str) -> str:
        """Return "pending", "failed" or "kept" for the last write to a record."""
        writes = sorted(self.failed + self.pending, key=lambda write: -write.number)
        last = next((w for w in writes if any(change.key == key for change in w.changes)), None)
        return "kept" if last is None else "pending" if last in self.pending else "failed"

    def blob(self, name: str) -> bytes | None:
        """Return a blob of an unconfirmed write, or None."""
        return next((w.blobs[name] for w in self.pending + self.failed if name in w.blobs), None)


def apply_writes(records: Records, writes: Iterable[Write]) -> dict[str, Record]:
    """Return a copy of the records with these writes applied."""
    result = dict(records)
    for write in writes:
        for change in write.changes:
            change.apply(result)
    return result
