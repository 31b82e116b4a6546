"""Read numbers as people write them, with thousands marks, decimal commas, signs and units."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Array

#: Among numbers, these cells mean a missing value. They are compared in lower case.
MISSING = frozenset(
    {"", "?", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "nan", "null", "none", "<na>", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv", "缺失"}
)

INFINITE = r"(?i)^[-+]?(inf|infinity|∞|[\d.]+e\+?(30[89]|3[1-9]\d|[4-9]\d\d))$"
#: This matches a number and the unit that follows it.
MEASURE = re.compile(r"([-+−(]?[\d.,' ]*\d\)?) ?([^\W\d_][^\d]{0,11}[23]?|[°℃℉‰].{0,3})")

CURRENCY = r"(?:US\$|R\$|[$€£¥₹₩元]|USD|EUR|GBP|CNY|RMB|CHF)"
#: Other ways to write one currency.
SAME_MONEY = {"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "元": "¥", "CNY": "¥", "RMB": "¥"}
#: These units multiply the number, so a number without one is on another scale.
MULTIPLIER = re.compile(r"[kKMBw]|(?i:mn|bn|mio\.?|thousand|million|billion)|[十百千万亿].*")
#: Each pair is a pattern and its replacement. They are applied in order.
REPLACEMENTS = [
    ("[−–]", "-"),
    (rf"^'|\s*{CURRENCY}\s*|\s*%$", ""),
    (r'^="(.*)"$', r"\1"),
    (r"^\(([\d.,' ]+)\)$", r"-\1"),
    (r"^([\d.,' ]+)-$", r"-\1"),
    (r"^\+", ""),
]


def number_pattern(point: str, thousands: str) -> str:
    """Return the pattern of a number with these marks. Spaces and apostrophes also group digits."""
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}})"
    return rf"^-?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?$"


PATTERNS = {".": number_pattern(".", ","), ",": number_pattern(",", ".")}


def looks_numeric(cell: str) -> bool:
    """Return whether a cell is a number with either decimal mark."""
    if len(cell) > 60:
        return False
    cell = unicodedata.normalize("NFKC", cell)
    for pattern, replacement in REPLACEMENTS:
        cell = re.sub(pattern, replacement, cell)
    return any(re.match(pattern, cell) for pattern in PATTERNS.values())


@dataclass(frozen=True, eq=False)
class ParsedNumbers:
    """A column read with each decimal mark. A value is NaN where its cell is not such a number."""

    values: dict[str, Array]
    missing: np.ndarray
    percent: np.ndarray
    infinite: np.ndarray
    #: The cells without the unit or a percent sign.
    bare: np.ndarray

    @classmethod
    def of(cls, cells: pa.Array, unit: str = "") -> "ParsedNumbers":
        """Read every cell with both marks, with or without the unit.

        Repeated cells are read once.
        """
        encoded = cells.dictionary_encode()
        index, text = encoded.indices.to_numpy(), pc.utf8_normalize(encoded.dictionary, "NFKC")
        missing = as_numpy(pc.is_in(pc.utf8_lower(text), pa.array(MISSING, text.type)))
        percent = as_numpy(pc.ends_with(text, "%"))
        infinite = matching(text, INFINITE)
        whole = text
        if unit:
            text = pc.replace_substring_regex(text, rf"([\d)]) ?{unit_pattern(unit)}$", r"\1")
        bare = as_numpy(pc.equal(text, whole)) & ~percent
        for pattern, replacement in REPLACEMENTS:
            text = pc.replace_substring_regex(text, pattern, replacement)
        values = {}
        for mark, pattern in PATTERNS.items():
            number = pc.if_else(pc.match_substring_regex(text, pattern), text, None)
            number = pc.replace_substring_regex(number, rf"[^-+\deE{mark}]", "")
            value = as_numpy(pc.cast(pc.replace_substring(number, ",", "."), pa.float64()))
            values[mark] = np.where(np.isfinite(value), value, np.nan)[index]
        return cls(values, missing[index], percent[index], infinite[index], bare[index])

    def under(self, mark: str) -> Array:
        """Return the numbers with this decimal mark, which is a point by default."""
        values = self.values[mark or "."]
        return np.where(self.percent, values / 100, values)

    @property
    def likeliest(self) -> Array:
        """Return each number with the mark that the cells prove, or else with the other mark."""
        first, second = map(self.under, ",." if self.proven == {","} else ".,")
        return np.where(np.isnan(first), second, first)

    @property
    def proven(self) -> set[str]:
        """Return the decimal marks that at least one cell needs."""
        return {mark for mark in ".," if self.only(mark).any()}

    def only(self, mark: str) -> np.ndarray:
        """Return which cells are numbers with this decimal mark but not with the other."""
        other = "," if mark == "." else "."
        return ~np.isnan(self.values[mark]) & np.isnan(self.values[other])

    @property
    def words(self) -> np.ndarray:
        """Return which cells are neither numbers nor marks of a missing value."""
        return np.isnan(self.values["."]) & np.isnan(self.values[","]) & ~self.missing

    @property
    def ambiguous(self) -> np.ndarray:
        """Return which cells, such as 1,234, are a different number with each mark."""
        return np.abs(self.values["."] - self.values[","]) > 0


def unit_pattern(unit: str) -> str:
    """Return a pattern for any spelling of a unit. mW is not MW, and ms is not the plural of m."""
    if unit.startswith("/"):
        return rf"(?:/|out of) ?{re.escape(unit[1:])}"
    cased = int(unit[0] in "mM" and len(unit) < 3)
    plural = "s?" * (len(unit) > 1)
    return rf"{unit[:cased]}(?i:{re.escape(unit[cased:])}{plural})"


def largest_bare_number(unit: str, percent: bool) -> float:
    """Return how large a number may be without the column's unit before its scale is unclear."""
    return 1 if percent else 0 if MULTIPLIER.fullmatch(unit) else np.inf


def currencies_in(cells: Iterable[str]) -> list[str]:
    """Return the different currencies in the cells, with the most common first."""
    signs = (re.search(CURRENCY, unicodedata.normalize("NFKC", cell)) for cell in cells)
    found = Counter(SAME_MONEY.get(sign[0], sign[0]) for sign in signs if sign)
    return [sign for sign, _count in found.most_common()]


def units_in(cells: Iterable[str]) -> list[str]:
    """Return the units, most common first, if most cells are a number followed by a word."""
    known = [unicodedata.normalize("NFKC", c) for c in cells if c.lower() not in MISSING]
    words = [cell for cell in known if not looks_numeric(cell)]
    found = [m[2] for m in map(MEASURE.fullmatch, words) if m and looks_numeric(m[1].strip())]
    if 2 * len(found) <= len(words) or 2 * len(found) < len(known):
        return []
    units: list[str] = []
    for unit, _count in Counter(found).most_common():
        if not any(re.fullmatch(unit_pattern(known), unit) for known in units):
            is_plural = len(unit) > 2 and unit[-1] == "s" and unit[:-1] in found
            units.append(unit[:-1] if is_plural else unit)
    return units


def plain_numbers(cells: pa.Array) -> Array | None:
    """Return the values if all cells are plain finite numbers, and otherwise None."""
    try:
        values = as_numpy(pc.cast(cells, pa.float64()))
    except pa.ArrowInvalid:
        return None
    return values if np.isfinite(values).all() else None


@np.errstate(all="ignore")
def last_digit(values: Array) -> Array:
    """Return the place value of each number's last digit: 1 for 250, and 0.01 for 2.57."""
    places = np.full(np.shape(values), 1e-9)
    for digits in range(8, -1, -1):
        places[np.round(values, digits) == values] = 10.0**-digits
    return np.maximum(places, 1e-12 * np.abs(np.nan_to_num(values)))


def matching(cells: pa.Array, pattern: str) -> np.ndarray:
    """Return which cells contain the pattern."""
    return as_numpy(pc.match_substring_regex(cells, pattern))


def as_numpy(array: pa.Array) -> np.ndarray:
    """Return an Arrow array as a NumPy array, with NaN for null."""
    return array.to_numpy(zero_copy_only=False)
