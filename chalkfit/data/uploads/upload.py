"""A user's own file."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.data import DataError, read_table
from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.preparing.deriving import with_derived
from chalkfit.data.reading.column_notes import CORRECTIONS, QUESTIONS
from chalkfit.data.reading.data_frames import table_of
from chalkfit.data.source import Source
from chalkfit.data.stored_readings import completed, id_of, is_earlier
from chalkfit.data.table import Table
from chalkfit.settings.data import UPLOAD, DataSettings

from .proposal import propose


@dataclass(frozen=True, eq=False)
class Upload:
    """The file, and how it was read."""

    id: str
    name: str
    content: bytes
    #: The options of `read_table` that the user chose; and those with every guess added.
    options: dict[str, Any]
    reading: dict[str, Any]
    source: Source

    @lazy
    def table_bytes(self) -> int:
        """The memory that its table takes."""
        return int(self.source.table.frame.memory_usage(deep=True).sum())

    @lazy
    def digest(self) -> str:
        """The same for every reading of one file."""
        return hashlib.sha256(self.content).hexdigest()[:20]

    @classmethod
    def read(cls, name: str, content: bytes, options: dict[str, Any]) -> "Upload":
        """Raises `DataError` if no model could be fitted to it."""
        source = propose(read_table(content, name, **options))
        reading = source.table.options
        return cls(id_of(content, reading), name, content, options, reading, source)

    @classmethod
    def again(cls, name: str, content: bytes, options: Any, reading: Any) -> "Upload":
        """As it was once read, even if today's guesses differ."""
        id, today = id_of(content, reading), None
        with suppress(DataError):
            today = cls.read(name, content, options)
        if today and today.id == id:
            return (
                replace(today.without_blocking_questions(), reading=reading)
                if is_earlier(reading)
                else today
            )
        table = read_table(content, name, **completed(reading))
        if today:
            table.notes.extend(what_would_change(table, today.source.table))
        try:
            source = propose(table)
        except DataError:  # whoever stored it has chosen its columns
            source = Source(table, table.frame.shape[1] - 1, ())
        return cls(id, name, content, options, reading, source)

    @classmethod
    def of_frame(cls, given: pd.DataFrame, options: dict[str, Any] | None = None) -> "Upload":
        """A table that is in memory already."""
        source = propose(table_of(given, **options or {}))
        return cls(UPLOAD + "frame", "DataFrame", b"", options or {}, {}, source)

    def without_blocking_questions(self) -> "Upload":
        """For stored work, which must open: its questions are shown, but do not hold up the fit."""
        return replace(self, source=replace(self.source, waits_for_answers=False))


def what_would_change(stored: Table, today: Table) -> list[Finding]:
    """A note on the first fault that a stored reading has and today's would correct."""
    known = {(note.kind, *note.fields.get("column", ())) for note in stored.notes}
    known |= {("summary_rows",)} if stored.options["left_out"] else set()
    return [
        Finding(
            "read_as_saved",
            "This file is read as it was when it was saved. A new reading would say: {change}",
            change=note,
        )
        for note in today.notes
        if note.kind in (*CORRECTIONS, *QUESTIONS)
        and (note.kind, *note.fields.get("column", ())) not in known
    ][:1]


def source_of(settings: DataSettings, upload: Upload | None) -> Source:
    """The table that these settings name: a built-in set, or this very upload."""
    if not settings.is_upload:
        return with_derived(built_in(settings), settings.derived)
    if upload and upload.id == settings.id:
        return with_derived(upload.source, settings.derived)
    raise DataError(
        "upload_lost",
        "These settings are for an uploaded file that this browser does not have. A link does not "
        "carry its file, but a saved experiment does. Open that, or the same file again.",
    )
