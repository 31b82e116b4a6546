"""A file that the user uploaded, and the table that was read from it."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.data import DataError, read_table
from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.migrations import early_readings
from chalkfit.data.preparing.deriving import with_derived
from chalkfit.data.reading.column_notes import CORRECTIONS, QUESTIONS
from chalkfit.data.reading.data_frames import read_data_frame
from chalkfit.data.source import Source
from chalkfit.data.table import Table
from chalkfit.settings.data import UPLOAD, DataSettings

from .proposal import propose


@dataclass(frozen=True, eq=False)
class Upload:
    """An uploaded file, with the options that it was read with."""

    id: str
    name: str
    content: bytes
    #: `options` holds the options of `read_table` that the user chose. `reading` adds every guess.
    options: dict[str, Any]
    reading: dict[str, Any]
    source: Source

    @lazy
    def table_bytes(self) -> int:
        """Return the memory that the table takes."""
        return int(self.source.table.frame.memory_usage(deep=True).sum())

    @lazy
    def digest(self) -> str:
        """Return a hash of the content, which is the same for every reading of one file."""
        return hashlib.sha256(self.content).hexdigest()[:20]

    @classmethod
    def read(cls, name: str, content: bytes, options: dict[str, Any]) -> "Upload":
        """Read a file. Raise a `DataError` if no model could be fitted to it."""
        source = propose(read_table(content, name, **options))
        reading = source.table.options
        return cls(id_of(content, reading), name, content, options, reading, source)

    @classmethod
    def read_as_stored(cls, name: str, content: bytes, options: Any, reading: Any) -> "Upload":
        """Read a file with its stored `reading`, even if the reader would guess otherwise."""
        id, today = id_of(content, reading), None
        with suppress(DataError):
            today = cls.read(name, content, options)
        if today and today.id == id:
            if early_readings.is_early(reading):
                return replace(today.without_blocking_questions(), reading=reading)
            return today
        table = read_table(content, name, **early_readings.with_added_options(reading))
        if today:
            table.notes.extend(outdated_reading_notes(table, today.source.table))
        try:
            source = propose(table)
        except DataError:  # The stored settings name their own columns.
            source = Source(table, table.frame.shape[1] - 1, ())
        return cls(id, name, content, options, reading, source)

    @classmethod
    def of_frame(cls, given: pd.DataFrame, options: dict[str, Any] | None = None) -> "Upload":
        """Return an upload for a DataFrame."""
        source = propose(read_data_frame(given, **options or {}))
        return cls(UPLOAD + "frame", "DataFrame", b"", options or {}, {}, source)

    def without_blocking_questions(self) -> "Upload":
        """Return a copy whose questions are shown but do not stop the fit, as stored work needs."""
        return replace(self, source=replace(self.source, waits_for_answers=False))


def id_of(content: bytes, reading: dict[str, Any]) -> str:
    """Return a fingerprint of a file and of every choice in reading it.

    An option that early readings lack counts only if it has an effect, so their links stay valid.
    """
    choices = early_readings.without_added_options(reading)
    fingerprint = hashlib.sha256(content)
    fingerprint.update(json.dumps(choices, sort_keys=True).encode())
    return UPLOAD + fingerprint.hexdigest()[:12]


def outdated_reading_notes(stored: Table, today: Table) -> list[Finding]:
    """Return a note on the first fault of a stored reading that a new reading would report."""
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
    """Return the table that the settings name, which is a built-in set or this upload."""
    if not settings.is_upload:
        return with_derived(built_in(settings), settings.derived)
    if upload and upload.id == settings.id:
        return with_derived(upload.source, settings.derived)
    raise DataError(
        "upload_lost",
        "These settings are for an uploaded file that this browser does not have. A link does not "
        "carry its file, but a saved experiment does. Open that, or the same file again.",
    )
