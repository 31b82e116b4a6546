"""Read numbers that have several parts: marks such as 7/10, and durations such as 1:30:00."""

import re
import unicodedata
from collections.abc import Sequence
from math import sqrt
from statistics import median

import pyarrow as pa

from algorithms.arrays import Array, Mask

from .numbers import MISSING, matching

#: "fraction": 7/10 is 0.7. "minutes": 1:30:00, or 1h 30min, is 90. "minutes_seconds": the same,
#: and 1:30 is 1.5. "hours_minutes": the same, and 1:30 is 90. "two_parts": only 1:30, which is 1.5
#: whether it means hours or minutes.
NOTATIONS = ("fraction", "minutes", "minutes_seconds", "hours_minutes", "two_parts")

NUMBER = r"\d{1,9}(?:[.,]\d{1,9})?"
MARK = re.compile(rf"({NUMBER}) ?(?:/|out of) ?([1-9]\d{{0,3}})")
MINUTES_OR_SECONDS = r"[0-5]\d(?:[.,]\d{1,9})?"
TWO_PARTS = re.compile(rf"(\d{{1,4}}):({MINUTES_OR_SECONDS})")
CLOCK = re.compile(rf"(?:(\d{{1,6}}) days?,? )?(\d{{1,6}}):([0-5]\d):({MINUTES_OR_SECONDS})")
WORDS = re.compile(
    rf"(?i)(?:PT?)?(?:({NUMBER}) ?(?:d|days?|天)T?,? ?)?"
    rf"(?:({NUMBER}) ?(?:h|hrs?|hours?|小时|时),? ?)?"
    rf"(?:({NUMBER}) ?(?:m|mins?|minutes?|分钟?),? ?)?(?:({NUMBER}) ?(?:s|secs?|seconds?|秒))?"
)
#: The minutes in a day, an hour, a minute and a second.
MINUTES = (1_440, 60, 1, 1 / 60)


def notation_of(cells: Sequence[str]) -> tuple[str, str]:
    """Return the notation that most cells have and its unit, or two empty texts."""
    known = [unicodedata.normalize("NFKC", c) for c in cells if c.lower() not in MISSING]

    def most(pattern: re.Pattern[str], *others: re.Pattern[str]) -> list[re.Match[str]]:
        found = [m for c in known for p in (pattern, *others) if (m := p.fullmatch(c))]
        return found if 4 * len(found) >= 3 * len(known) else []

    if marks := most(MARK):
        limits = {int(mark[2]) for mark in marks}
        # A blood pressure such as 120/80 is not a mark, and dates such as 3/4 and 5/6 are not
        # either.
        if sum(value_of(mark[1]) > int(mark[2]) for mark in marks) > len(marks) / 10:
            return "", ""
        if any(1900 <= limit <= 2100 for limit in limits):  # These are months, such as 06/2020.
            return "", ""
        if len(limits) == 1:
            return "", f"/{limits.pop()}"
        return ("fraction" if max(limits) > 31 or not any(n % 5 for n in limits) else ""), ""
    if len({*known}) < min(5, len(known) / 2):  # A few times of day are categories.
        return "", ""
    if times := most(CLOCK, TWO_PARTS, WORDS):
        patterns = {time.re for time in times}
        if patterns == {TWO_PARTS}:
            return "two_parts", ""
        parts = {i for time in times for i, part in enumerate(time.groups()) if part}
        if patterns != {WORDS} or len(parts) > 1:  # One word alone is only a unit.
            return (notation_of_two_parts(known) if TWO_PARTS in patterns else "minutes"), "min"
    return "", ""


def notation_of_two_parts(cells: Sequence[str]) -> str:
    """Decide what two parts mean. Beside 8h, 7:30 is in hours. Beside 1:02:10, it is in minutes."""
    short, whole = (
        median(n for cell in cells if (n := number_in(cell, notation)) is not None)
        for notation in ("two_parts", "minutes")
    )
    return "hours_minutes" if whole > sqrt(60) * short else "minutes_seconds"


def value_of(number: str | None) -> float:
    """Return the value of one part, or 0 if it is left out."""
    return float(number.replace(",", ".")) if number else 0


def number_in(cell: str, notation: str) -> float | None:
    """Return a cell's value, or None if it is not written in this notation."""
    cell = unicodedata.normalize("NFKC", cell)
    if notation == "fraction":
        return value_of(mark[1]) / int(mark[2]) if (mark := MARK.fullmatch(cell)) else None
    if notation != "minutes" and (time := TWO_PARTS.fullmatch(cell)):
        return (int(time[1]) + value_of(time[2]) / 60) * (60 if notation == "hours_minutes" else 1)
    time = CLOCK.fullmatch(cell) or WORDS.fullmatch(cell)
    if notation == "two_parts" or not time or not any(time.groups()):
        return None
    return sum(value_of(part) * size for part, size in zip(time.groups(), MINUTES, strict=True))


def as_plain_numbers(cells: pa.Array, notation: str) -> pa.Array:
    """Rewrite each cell in this notation as a number such as 9.0e+01, and keep the others."""
    if not notation:
        return cells
    encoded = cells.dictionary_encode()
    plain = [
        cell if (number := number_in(cell, notation)) is None else f"{number:.15e}"
        for cell in encoded.dictionary.to_pylist()
    ]
    return pa.array(plain, cells.type).take(encoded.indices)


def lacks_notation(cells: pa.Array, values: Array) -> Mask:
    """Return which cells are plain numbers other than 0. Beside 1:05, 59.8 has no clear unit."""
    return matching(cells, r"^[-+]?[\d.,]+$") & (values != 0)
