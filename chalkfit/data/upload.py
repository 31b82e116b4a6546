"""A user's own file."""

import hashlib
from dataclasses import dataclass
from typing import Any

from chalkfit.settings.base import UPLOAD

from .reading import read_table
from .source import Source, propose


@dataclass(frozen=True, eq=False)
class Upload:
    """The file, and how it was read."""

    id: str
    name: str
    content: bytes
    options: dict[str, Any]
    source: Source

    @classmethod
    def read(cls, name: str, content: bytes, options: dict[str, Any]) -> "Upload":
        """Raises `DataError` if no model could be fitted to it."""
        source = propose(read_table(content, name, **options))
        fingerprint = hashlib.sha256(content)
        fingerprint.update(repr(sorted((k, str(v)) for k, v in options.items())).encode())
        return cls(UPLOAD + fingerprint.hexdigest()[:10], name, content, options, source)
