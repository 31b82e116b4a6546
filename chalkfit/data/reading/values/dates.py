"""Recognize and read dates. A column has one format throughout."""

import re
import warnings
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.tseries.api import guess_datetime_format

from algorithms.arrays import Array

from .numbers import MISSING

#: This format accepts every form that has the year first.
YEAR_FIRST = "ISO8601"
#: A date must match this pattern, so that a range such as 10-14 is not taken for one.
DATE = re.compile(
    r"(?P<iso>[12]\d{3}\s*[-/.年]\s*\d\d?(?!\d)(?:\s*[-/月]|$|\.\d))"
    r"|\d\d?[-/.]\d\d?[-/.][12]\d{3}\b|\d\d?/\d\d?/\d\d\b|\d\d\.\d\d\.\d\d$"
    r"|(?:\d\d?[ -])?[A-Za-z]{3,9}\.?[ -](?:\d\d?,? )?(?:[12]\d)?\d\d\b"
)
#: pandas does not guess formats with a two-digit year.
SHORT = (
    "%m/%d/%y", "%d/%m/%y", "%m/%d/%y %H:%M", "%d/%m/%y %H:%M", "%d-%b-%y", "%d.%m.%y", "%b-%y",
)  # fmt: skip
SHORT_YEAR_FIRST = "%y/%m/%d"
#: The default for the last year that two digits stand for, and the range of plausible years.
LAST_YEAR, YEARS = 2039, (1500, 2500)
#: Read as past years, 24, 25, 30 give 1930, 2024, 2025. A gap this long shows that 30 is 2030.
LONGEST_GAP = 50


def read_dates(cells: pa.Array, format: str, last_year: int = 0) -> Array:
    """Return days since 1970, or NaN. A date with the year first is accepted in any column."""
    text = pc.replace_substring_regex(cells, r"\s*[年月]\s*", "-")
    text = pc.replace_substring_regex(text, r"^(\d{4})\.(\d\d?)$", r"\1-\2")
    found = pd.Series(pc.replace_substring_regex(text, r"日|-$", ""), dtype="str")
    own = parse_exactly(found, format, last_year or LAST_YEAR)
    return (
        own
        if format == YEAR_FIRST
        else np.where(np.isnan(own), parse_exactly(found, YEAR_FIRST), own)
    )


def parse_exactly(text: pd.Series, format: str, last_year: int = LAST_YEAR) -> Array:
    """Return days since 1970, or NaN, using only this format."""
    with warnings.catch_warnings(action="ignore"):
        times = pd.to_datetime(text, format=format, errors="coerce", utc=True).dt.as_unit("s")
    if "%y" in format:
        century = pd.DateOffset(years=100)
        times = times.where(times.dt.year <= last_year, times - century)
        times = times.where(times.dt.year > last_year - 100, times + century)
    seconds = times.dt.tz_localize(None).to_numpy("datetime64[s]").astype(float)
    return np.where(times.dt.year.between(*YEARS), seconds / 86_400, np.nan)


def read_dates_like(cells: pa.Array, format: str, last_year: int) -> Array:
    """Read a second file's dates in the first file's format, unless they prove another.

    If they prove no format, a cell has a value only if all formats that can read it agree.
    """
    sample = [cell for cell in cells.unique()[:200].to_pylist() if DATE.match(cell)]
    swapped = re.sub("%[dm]", lambda code: "%m" if code[0] == "%d" else "%d", format)
    formats = dict.fromkeys([format, *[swapped] * ("%m" in format), *candidates_for(sample)])
    readings = np.array([read_dates(cells, one, last_year) for one in formats if is_format(one)])
    known = np.isfinite(readings)
    complete = (known == known.any(axis=0)).all(axis=1)
    if complete[0]:
        return readings[0]
    possible = readings[complete] if complete.any() else readings
    first, last = np.fmin.reduce(possible), np.fmax.reduce(possible)
    return np.where(first == last, first, np.nan)


def candidates_for(cells: list[str]) -> list[str]:
    """Return the formats that these dates may have, with the month first and the day first."""
    others = [cell for cell in cells if (match := DATE.match(cell)) and not match["iso"]]
    shapes = {re.sub(r"\d", "0", cell): cell for cell in reversed(others)}
    with warnings.catch_warnings(action="ignore"):
        guesses = [
            guess_datetime_format(cell, day_first)
            for day_first in (False, True)
            for cell in [*others[:3], *shapes.values()][:8]
        ]
    return [*filter(None, guesses), *SHORT] if others else [YEAR_FIRST]


def years_of(days: Array) -> list[int]:
    """Return the different years of these days, in order."""
    whole = days[np.isfinite(days)].astype("timedelta64[D]") + np.datetime64("1970-01-01")
    return (np.unique(whole.astype("datetime64[Y]").astype(int)) + 1970).tolist()


def last_year_of(cells: pa.Array, format: str) -> int:
    """Return the last year that two digits stand for, or 0 if the default gives the same dates.

    No date is in the future, unless it continues a run of recent years.
    """
    now, distinct = date.today().year, cells.unique()
    past = years_of(read_dates(distinct, format, now))
    pauses = np.flatnonzero(np.diff(past) > LONGEST_GAP)
    last = past[pauses[0]] + 100 if len(pauses) else now
    if past and past[-1] + 100 <= now + 5:  # All dates are in the next few years.
        last = now + 5
    return (
        0
        if years_of(read_dates(distinct, format, last)) == years_of(read_dates(distinct, format))
        else last
    )


def are_months(cells: list[str]) -> bool:
    """Return whether the cells are months such as 2021.9 and 2021.10, and not numbers."""
    fits = all(re.fullmatch(r"(19|20)\d\d\.(0?[1-9]|1[0-2])", cell) for cell in cells)
    return fits and len({*cells}) > 4 and any(len(cell) == 7 for cell in cells)


def are_school_years(cells: list[str]) -> bool:
    """Return whether the cells are spans such as 2011-12, which does not mean December."""
    spans = [re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell) for cell in cells]
    return all(span and (int(span[1]) + 1) % 100 == int(span[2]) for span in spans)


def format_date(day: float) -> str:
    """Return a number of days since 1970 as the text of a date."""
    return str(pd.Timestamp(round(day * 86_400), unit="s")).removesuffix(" 00:00:00")


def has_short_year_first(cells: pa.Array) -> bool:
    """Return whether a two-digit year comes first, as in 24/01/01 to 24/01/28.

    With the day first, those dates would be spread over many more years.
    """
    year_first, day_first = (read_dates(cells, format) for format in (SHORT_YEAR_FIRST, "%d/%m/%y"))
    if np.isfinite(year_first).sum() < max(np.isfinite(day_first).sum(), 0.8 * len(cells)):
        return False
    return 3 * len(years_of(year_first)) < len(years_of(day_first))


def formats_of(cells: pa.Array) -> list[str]:
    """Return the formats that read the most cells, if they read at least four in five.

    If there are two, as for 01/02/2024, the one with the month first comes first.
    """
    sample = [cell for cell in cells[:50].to_pylist() if cell.lower() not in MISSING]
    shaped = [match for match in map(DATE.match, sample) if match]
    if not shaped or 5 * len(shaped) < 4 * len(sample) or are_school_years(sample):
        return []
    candidates, distinct = candidates_for(sample), cells.unique()
    if has_short_year_first(distinct):
        return [SHORT_YEAR_FIRST]
    read = {format: read_dates(distinct, format) for format in dict.fromkeys(candidates)}
    counts = {format: int((values == values).sum()) for format, values in read.items()}
    best = max(counts.values())
    is_missing = pc.is_in(pc.utf8_lower(distinct), pa.array(MISSING, cells.type))
    if 5 * best < 4 * (len(distinct) - pc.sum(is_missing).as_py()):
        return []
    unlike = {read[f].tobytes(): f for f in reversed(read) if counts[f] == best}
    return sorted(unlike.values(), key=lambda format: format.startswith("%d"))


def is_format(text: str) -> bool:
    """Return whether pandas can use this date format. The empty text means no format."""
    codes = re.findall("%.?", text)
    known = {*codes} <= {f"%{letter}" for letter in "YymdbBaAHIMSfpzZ"}
    is_usable = len(text) < 40 and known and 0 < len(codes) == len({*codes})
    return is_usable or text in ("", YEAR_FIRST)
