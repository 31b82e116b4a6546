"""A `reading` holds every option of `read_table`. An earlier release stored fewer."""

import hashlib
import json
from typing import Any

from chalkfit.settings.data import UPLOAD

#: The options that came later, with the values under which they change nothing.
LATER = {"header_rows": 1, "left_out": []}
LATER_BY_COLUMN = {"notation": "", "last_year": 0}


def is_earlier(reading: dict[str, Any]) -> bool:
    """Whether it was stored before those options existed."""
    return not LATER.keys() <= reading.keys()


def completed(reading: dict[str, Any]) -> dict[str, Any]:
    """The options that give the same table today, with nothing left to guess."""
    columns = {name: LATER_BY_COLUMN | own for name, own in (reading.get("columns") or {}).items()}
    return LATER | reading | {"columns": columns}


def id_of(content: bytes, reading: dict[str, Any]) -> str:
    """A fingerprint of a file and of every choice in reading it.

    A later option counts only where it changes something, so old links still fit their files.
    """

    def without(options: dict[str, Any], idle: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in options.items() if (key, value) not in idle.items()}

    choices = without(reading, LATER)
    if columns := reading.get("columns"):
        choices["columns"] = {name: without(own, LATER_BY_COLUMN) for name, own in columns.items()}
    fingerprint = hashlib.sha256(content)
    fingerprint.update(json.dumps(choices, sort_keys=True).encode())
    return UPLOAD + fingerprint.hexdigest()[:12]
