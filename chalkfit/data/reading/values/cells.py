"""One column of cells as it is written, with the ways to read it as numbers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Array, Mask
from algorithms.lazy import lazy

from . import notations
from .numbers import (
    ParsedNumbers,
    plain_numbers,
    units_in,
)


@dataclass(frozen=True, eq=False)
class Cells:
    """One column as it is written, with the fields of its `ColumnType` that the user chose."""

    name: str
    written: pa.Array
    chosen: Mapping[str, Any]

    @lazy
    def notation(self) -> tuple[str, str]:
        """Return the notation of numbers with several parts, such as 1:30, and its unit."""
        if "notation" in self.chosen or self.chosen.get("type") not in (None, "number"):
            return self.chosen.get("notation", ""), ""
        return notations.notation_of(self.written[:200].to_pylist())

    @lazy
    def text(self) -> pa.Array:
        """Return the cells, with those that the user named as missing made empty."""
        return blanked(self.written, self.chosen.get("missing", ()))

    @lazy
    def cells(self) -> pa.Array:
        """Return `text`, with each number of several parts rewritten as a plain number."""
        return notations.as_plain_numbers(self.text, self.notation[0])

    @lazy
    def plain(self) -> Array | None:
        """Return the values if all cells are plain numbers, and otherwise None."""
        return plain_numbers(self.cells)

    @lazy
    def units(self) -> list[str]:
        """Return the units that follow the numbers, with the most common first."""
        if "unit" in self.chosen or self.plain is not None or any(self.notation):
            return [*filter(None, [self.chosen.get("unit", self.notation[1])])]
        return units_in(self.cells[:200].to_pylist())

    @lazy
    def read(self) -> ParsedNumbers:
        """Return the cells as read with each decimal mark."""
        return ParsedNumbers.of(self.cells, self.units[0] if self.units else "")

    @lazy
    def words(self) -> Mask:
        """Return which cells are neither numbers nor marks of a missing value."""
        return self.read.words & ~self.read.infinite

    @property
    def marks(self) -> set[str]:
        """Return the decimal marks that the column proves, if it is numeric."""
        if self.notation[0]:
            return set()
        if self.plain is not None:
            return ParsedNumbers.of(self.cells[:200]).proven
        is_text = self.words.any() and self.chosen.get("type") != "number"
        return set() if is_text else self.read.proven


def blanked(cells: pa.Array, missing: Collection[str]) -> pa.Array:
    """Return the cells, with those in `missing` made empty."""
    if not missing:
        return cells
    return pc.if_else(pc.is_in(cells, pa.array(missing, cells.type)), "", cells)
