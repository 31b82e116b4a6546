"""Validate the choices that the option `columns` of `read_table` makes for single columns."""

from collections.abc import Mapping
from typing import Any

from chalkfit.data.table import TYPES, DataError

from . import dates, notations


def validate_choices(columns: Any) -> dict[str, dict[str, Any]]:
    """Return the user's choices by column, or raise a `DataError` if one is not valid."""
    for name, chosen in columns.items():
        if not isinstance(chosen, Mapping) or not all(is_valid(*item) for item in chosen.items()):
            raise DataError("column_type", "The choices for {column} are not valid.", column=[name])
    return dict(columns)


def is_valid(key: str, value: Any) -> bool:
    """Return whether `key` is a field of `ColumnType` that can take this value."""
    match key:
        case "missing" | "levels":
            return isinstance(value, list | tuple) and all(isinstance(v, str) for v in value)
        case "merged":
            return isinstance(value, Mapping) and is_valid("levels", [*value, *value.values()])
        case "dates":
            return isinstance(value, str) and dates.is_format(value)
        case "last_year":
            return isinstance(value, int) and (value == 0 or 1900 <= value <= 2200)
        case "notation":
            return value in ("", *notations.NOTATIONS)
        case "unit":
            return isinstance(value, str) and len(value) < 20 and "\\" not in value
    return value in {"type": TYPES, "decimal": ("", ".", ","), "percent": (0, 1)}.get(key, ())
