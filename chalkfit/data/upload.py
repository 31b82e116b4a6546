"""A user's own file."""

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from algorithms.findings import Finding
from chalkfit.data.reading.grid import check_size
from chalkfit.data.reading.layout import unique_names
from chalkfit.data.reading.tables import is_id
from chalkfit.settings.base import UPLOAD, DataSettings

from . import DataError, read_table
from .catalog import built_in
from .source import Source, propose
from .table import Table


@dataclass(frozen=True, eq=False)
class Upload:
    """The file, and how it was read."""

    id: str
    name: str
    content: bytes
    options: dict[str, Any]
    source: Source
    #: The secret by which its own session, and no other, reaches it over the live channel.
    token: str = field(default_factory=secrets.token_urlsafe)

    @classmethod
    def read(cls, name: str, content: bytes, options: dict[str, Any]) -> "Upload":
        """Raises `DataError` if no model could be fitted to it."""
        source = propose(read_table(content, name, **options))
        fingerprint = hashlib.sha256(content)
        fingerprint.update(repr(sorted((k, str(v)) for k, v in options.items())).encode())
        return cls(UPLOAD + fingerprint.hexdigest()[:10], name, content, options, source)

    @classmethod
    def of_frame(cls, given: pd.DataFrame) -> "Upload":
        """A table that is in memory already. Its numbers stay numbers, and the rest is text."""
        notes: list[Finding] = []
        check_size(*given.shape)
        names = unique_names([str(name) for name in given], notes)
        columns = [typed_column(column) for _name, column in given.items()]
        frame = pd.DataFrame(dict(zip(names, (c.array for c in columns), strict=True)))
        ids = [name for name in names if is_id(frame, name, name)]
        source = propose(Table(frame, np.arange(len(frame)) + 1, notes, ids))
        return cls(UPLOAD + "frame", "DataFrame", b"", {}, source)


def typed_column(column: pd.Series) -> pd.Series:
    """Numbers as floats, whatever holds them, and anything else as text."""
    holds = pd.api.types.infer_dtype(column, skipna=True)
    if holds in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column).astype(float)
    return column.astype("str").replace("", None)


def source_of(settings: DataSettings, upload: Upload | None) -> Source:
    """The table that these settings name: a built-in set, or this very upload."""
    if not settings.is_upload:
        return built_in(settings)
    if upload and upload.id == settings.data:
        return upload.source
    raise DataError(
        "upload_lost",
        "These settings are for an uploaded file that this session does not have. An upload is "
        "kept only in memory, so a reload, a shared link or a restart of the server leaves it "
        "behind. Upload it again on the Data page.",
    )
