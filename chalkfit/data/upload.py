"""A user's own file."""

import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.data.reading.columns import MOST_LABELS
from chalkfit.data.reading.dates import YEAR_FIRST
from chalkfit.data.reading.doubts import about
from chalkfit.data.reading.grid import check_size
from chalkfit.data.reading.ids import is_id
from chalkfit.data.reading.labels import natural_order
from chalkfit.data.reading.layout import unique_names
from chalkfit.settings.base import UPLOAD, DataSettings

from . import DataError, read_table
from .catalog import built_in
from .deriving import with_derived
from .proposal import propose
from .source import Source, plain_type
from .table import ColumnType, Table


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
    #: The secret by which its own session, and no other, reaches it over the live channel.
    token: str = field(default_factory=secrets.token_urlsafe)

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
        with suppress(DataError):
            if (
                options != reading
                and (upload := cls.read(name, content, options)).reading == reading
            ):
                return upload
        table = read_table(content, name, **reading)
        try:
            source = propose(table)
        except DataError:  # whoever stored it has chosen its columns
            source = Source(table, table.frame.shape[1] - 1, ())
        return cls(id_of(content, reading), name, content, reading, reading, source)

    @classmethod
    def of_frame(cls, given: pd.DataFrame) -> "Upload":
        """A table that is in memory already. Its numbers stay numbers, and the rest is text."""
        notes: list[Finding] = []
        check_size(*given.shape)
        names = unique_names([str(name) for name in given], notes)
        columns = dict(zip(names, (column for _name, column in given.items()), strict=True))
        frame = pd.DataFrame({name: typed_column(c).array for name, c in columns.items()})
        for name in frame.select_dtypes(float):
            if (endless := np.isinf(frame[name]).to_numpy()).any():
                cell, row = [str(frame[name][endless].iloc[0])], int(endless.argmax()) + 1
                notes.append(about(name, "infinite", row=row, cell=cell))
                frame[name] = frame[name].mask(endless)
        ids = [n for j, n in enumerate(names) if is_id(frame[n], n, j == 0, len(names))]
        types = {n: ColumnType("id") if n in ids else type_of(columns[n], frame[n]) for n in names}
        source = propose(Table(frame, np.arange(len(frame)) + 1, notes, ids, types=types))
        return cls(UPLOAD + "frame", "DataFrame", b"", {}, {}, source)


def id_of(content: bytes, reading: dict[str, Any]) -> str:
    """A fingerprint of a file and of every choice in reading it."""
    fingerprint = hashlib.sha256(content)
    fingerprint.update(json.dumps(reading, sort_keys=True).encode())
    return UPLOAD + fingerprint.hexdigest()[:12]


def type_of(given: pd.Series, typed: pd.Series) -> ColumnType:
    """A DataFrame's dates are dates, and its categories keep their order."""
    if pd.api.types.infer_dtype(given, skipna=True) in ("datetime64", "datetime", "date"):
        return ColumnType("date", dates=YEAR_FIRST)
    if isinstance(given.dtype, pd.CategoricalDtype):
        return ColumnType("category", levels=[*map(str, given.cat.categories)])
    if (kind := plain_type(typed)).type == "category" and typed.nunique() <= MOST_LABELS:
        return ColumnType("category", levels=natural_order(typed.dropna().unique().tolist()))
    return kind


def typed_column(column: pd.Series) -> pd.Series:
    """Numbers as floats, whatever holds them, and anything else as text."""
    holds = pd.api.types.infer_dtype(column, skipna=True)
    if holds in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column).astype(float)
    return column.astype("str").replace("", None)


def source_of(settings: DataSettings, upload: Upload | None) -> Source:
    """The table that these settings name: a built-in set, or this very upload."""
    if not settings.is_upload:
        return with_derived(built_in(settings), settings.derived)
    if upload and upload.id == settings.data:
        return with_derived(upload.source, settings.derived)
    raise DataError(
        "upload_lost",
        "These settings are for an uploaded file that this browser does not have. A link does not "
        "carry its file, but a saved experiment does. Open that, or the same file again.",
    )
