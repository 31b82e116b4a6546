"""Recognize numbers such as -999 that stand for a missing value."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Array, Indices

#: This matches 99, -999, 9999.9, 997, 88, the limits of 16 bits, 7 to 9, -1 to -9 and -200.
CODE = re.compile(
    r"-?(9{2,}(\.9+)?|9+[78]|7{2,}|8{2,}|3276[678]|65535)|[7-9]|-[1-9](0{2,})?|-9\.9+"
)
#: A column has at most this many codes at each end, such as 97, 98 and 99.
MOST_CODES = 4


class Codes(NamedTuple):
    """The codes in one column, and the range of its other values."""

    certain: list[float]
    #: These may be codes or measurements.
    doubtful: list[float]
    low: float
    high: float


def looks_like_code(value: float) -> bool:
    """Return whether a value has the digits of a code."""
    return bool(CODE.fullmatch(f"{value:.10g}"))


def find_codes(values: Array, known: Collection[float] = ()) -> Codes | None:
    """Find codes that lie apart from all other values. `known` are the other columns' codes."""
    ends = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if not any(map(looks_like_code, ends)):
        return None
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    # Try each number of codes at the two ends, the most first.
    options = [(a, b) for a in code_counts(distinct) for b in code_counts(distinct[::-1]) if a + b]
    doubtful = None
    for first, last in sorted(options, key=sum, reverse=True):
        inner = slice(first, len(distinct) - last)
        if len(distinct[inner]) < 2 or counts[inner].sum() < 5:
            continue
        parts = [part for part in (slice(first), slice(inner.stop, None)) if len(distinct[part])]
        verdicts = [
            verdict(distinct[p], counts[p].sum(), distinct[inner], counts[inner], known)
            for p in parts
        ]
        codes = np.concatenate([distinct[p] for p in parts]).tolist()
        low, high = distinct[inner][[0, -1]].tolist()
        if set(verdicts) == {"certain"}:
            return Codes(codes, [], low, high)
        if all(verdicts):
            doubtful = doubtful or Codes([], codes, low, high)
    return doubtful


def code_counts(from_the_end: Array) -> range:
    """Return the possible numbers of codes at one end of the sorted values."""
    looks = [*map(looks_like_code, from_the_end[:MOST_CODES]), False]
    return range(looks.index(False) + 1)


def verdict(
    codes: Array, count: int, rest: Array, counts: Indices, known: Collection[float]
) -> str:
    """Return "certain" or "doubtful" if the values may be codes, and otherwise "".

    `rest` holds the column's other distinct values, and `counts` says how often each occurs.
    """
    low, high = rest[0], rest[-1]
    gap = np.maximum(low - codes, codes - high).min() / (high - low)
    size = np.abs(codes).max()
    # One step of a scale, or the usual distance between neighbors, is no gap.
    apart = gap * (high - low) > 1.5 * np.median(np.diff(rest))
    wrong_sign = codes.max() < 0 <= low
    if not {*codes} - {*known} and size > 9 and (wrong_sign or gap > 0.5):
        return "certain"
    if size <= 9:
        return verdict_on_digits(codes, count, rest, counts)
    if codes.min() > 0 and np.mean([f"{v:.10g}"[-1] == "9" for v in rest[-20:]]) > 0.5:
        return ""  # These are prices.
    is_nines = any("99" in f"{code:.10g}" for code in codes)
    # Two losses of -100 among profits of thousands can be real, but hardly five.
    repeats = codes.max() < 0 and count >= (2 if gap > 0.5 else 5)
    if (gap >= 3 or wrong_sign) and (is_nines or repeats):
        return "certain"
    return "doubtful" if gap >= 3 or (count > 1 and (wrong_sign or (apart and gap > 0.5))) else ""


def verdict_on_digits(codes: Array, count: int, rest: Array, counts: Indices) -> str:
    """Judge one-digit codes such as -1 or 9. They must repeat and lie well apart."""
    if count < max(2, len(codes) + (codes.min() > 0)) or count > counts.sum() or counts.sum() < 15:
        return ""
    if codes.min() > 0:
        is_apart = codes.min() - rest[-1] > 1 and 9 - rest[-1] >= max(rest[-1] - rest[0], 3)
        return "doubtful" if is_apart and codes.max() == 9 else ""
    if rest[0] < 0 or len(rest) < 3:
        return ""
    gap, is_scale = rest[0] - codes.max(), len(rest) < 12 and (np.diff(rest) == 1).all()
    if count < 2 * len(codes) and not is_scale and gap < 99:
        return ""
    if len(codes) == 1 and len(rest) > 10 and gap > 0.3 * (rest[-1] - rest[0]) and gap > 8:
        return "certain"
    is_frequent = count > max(4 * counts[:3].max(), 5) and len(rest) > 10
    is_apart = gap > (1 if is_scale else min(3 * np.diff(rest[:6]).max(), max(rest[0], 99)))
    return "doubtful" if is_apart or is_frequent else ""


def codes_outside_range(values: Array, low: float, high: float) -> np.ndarray:
    """Return which new values are certainly codes, for a column that ranged from low to high."""
    reach = 3 * (high - low)
    far = (values < low - reach) | (values > high + reach) | ((values < 0) & (low >= 0))
    codes = [v for v in np.unique(values[far]) if looks_like_code(v) and abs(v) >= 97]
    return np.isin(values, [v for v in codes if v < 0 or "9" in f"{v:.10g}"])


def zeros_apart(values: Array) -> tuple[float, float] | None:
    """Return the range of the other values if the zeros lie far below them, and else None."""
    if np.fmin.reduce(values, initial=np.inf) != 0:
        return None
    zeros, rest = int((values == 0).sum()), values[values > 0]
    if zeros < 2 or len(rest) < max(3 * zeros, 20) or len(np.unique(rest[:2_000])) < 12:
        return None
    far = rest.mean() > 3.5 * rest.std() and rest.min() > rest.std()
    return (rest.min(), rest.max()) if far else None
