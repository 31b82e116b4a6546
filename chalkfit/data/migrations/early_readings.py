"""Open the readings that were stored before `read_table` had all of its options.

A reading is a dict of every option of `read_table`, whether it was guessed or chosen.
"""

from typing import Any

#: The options that early readings lack, with the values under which they have no effect.
ADDED_OPTIONS = {"header_rows": 1, "left_out": []}
ADDED_COLUMN_OPTIONS = {"notation": "", "last_year": 0}


def is_early(reading: dict[str, Any]) -> bool:
    """Return whether the reading was stored before the added options existed."""
    return not ADDED_OPTIONS.keys() <= reading.keys()


def with_added_options(reading: dict[str, Any]) -> dict[str, Any]:
    """Return options that give the same table and leave nothing for the reader to guess."""
    columns = reading.get("columns") or {}
    completed = {name: ADDED_COLUMN_OPTIONS | own for name, own in columns.items()}
    return ADDED_OPTIONS | reading | {"columns": completed}


def without_added_options(reading: dict[str, Any]) -> dict[str, Any]:
    """Return the reading without those added options that have no effect."""

    def without(options: dict[str, Any], added: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in options.items() if (key, value) not in added.items()}

    rest = without(reading, ADDED_OPTIONS)
    if columns := reading.get("columns"):
        rest["columns"] = {n: without(own, ADDED_COLUMN_OPTIONS) for n, own in columns.items()}
    return rest
