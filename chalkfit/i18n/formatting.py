"""Numbers and names as people read them."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

import numpy as np

from algorithms.findings import listed

from . import _


class Name(str):
    """One of several names that are shown together. `short` keeps the part in which it differs."""

    #: The index of the word in which it first differs from the most similar other name.
    differs_at = 0


def distinct_names(texts: Sequence[str]) -> list[str]:
    """Return the texts as `Name`s, which still differ from each other after `short` cuts them."""
    names = {text: Name(text) for text in texts}
    for pair in pairwise(sorted(names)):
        same = takewhile(lambda letters: letters[0] == letters[1], zip(*pair, strict=False))
        shared = "".join(letter for letter, _other in same)
        word = re.search(r"[A-Za-z0-9]{0,5}$", shared)
        for text in pair:
            names[text].differs_at = max(names[text].differs_at, word.start() if word else 0)
    return [names[text] for text in texts]


def short(text: str, most: int = 40) -> str:
    """Cut a text to at most this length. A `Name` keeps the part in which it differs."""
    if len(text) > most and (start := getattr(text, "differs_at", 0)) > most - 8 and start > 1:
        text = "…" + text[min(start, len(text) - 1) :].lstrip()
    return text if len(text) <= most else text[: most - 1] + "…"


def subscript(number: object) -> str:
    """Write a number in subscript digits, for text that cannot hold markup."""
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def superscript(number: object) -> str:
    """Write a number in superscript digits."""
    return str(number).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def plain(value: float, digits: int = 4, zeros: bool = False) -> str:
    """Write a number for a label, with a true minus sign. `zeros` keeps its trailing zeros."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    text = f"{value + 0.0:{'#' if zeros else ''}.{digits}g}".replace(".e", "e").removesuffix(".")
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{float(text):.0f}" if 0 < int(exponent) < 7 else f"{mantissa}e{int(exponent)}"
    return text.replace("-", "−")


def counted(count: float) -> str:
    """Write a whole number with all its digits."""
    return f"{count:,.0f}"


def from_log(log: float, digits: int = 4) -> str:
    """Write e to this power, even if that is too small or too large for a float."""
    if abs(log) < 700 or np.isneginf(log):
        return plain(np.exp(log), digits)
    exponent, rest = divmod(log / np.log(10), 1)
    return f"{plain(10**rest, digits)}e{plain(exponent, 9)}"


def percent(share: float, digits: int = 1) -> str:
    """Write a share as a percentage, with more digits if it would round to 0% or to 100%."""
    for places in range(digits, max(digits, 3) + 1):
        text = f"{share:.{places}%}"
        if not 0 < share < 1 or 0 < float(text[:-1]) < 100:
            return text
    return "< 0.001%" if share < 0.5 else "> 99.999%"


def whole_percent(share: float) -> str:
    """Write a share as a whole percentage. Only 0 and 1 are written as 0% and 100%."""
    return "<1%" if 0 < share <= 0.005 else f"{min(share, 0.99) if share < 1 else share:.0%}"


def proportion(share: float, digits: int = 3) -> str:
    """Write a number from 0 to 1, with more digits if it would round up to 1."""
    return next((t for n in range(digits, 17) if (t := plain(share, n)) != "1"), "1")


def apart(first: float, second: float) -> tuple[str, str]:
    """Write two numbers with enough digits to show that they differ, but at most eight."""
    digits = next((n for n in range(4, 8) if plain(first, n) != plain(second, n)), 8)
    return plain(first, digits), plain(second, digits)


def sentences(*parts: str) -> str:
    """Join sentences with spaces, or without spaces in Chinese."""
    return " ".join(filter(None, parts)).replace("。 ", "。")


def comma_separated(items: Iterable[str]) -> str:
    """Join items with the comma of the current language."""
    return _(", ").join(items)


def in_quotes(names: Sequence[str]) -> str:
    """Join names in quotation marks. A long list is shortened."""
    return listed(names, _(", "))


def rough_percent(share: float) -> str:
    """Write a share as a percentage with two digits, down to a hundredth of a percent."""
    if 0.99 < share < 1:
        return percent(share)
    return _("under 0.01%") if share < 1e-4 else f"{plain(100 * share, 2)}%"


def probability(p: float) -> str:
    """Write a probability that is never exactly 0 or 1, without rounding it to either."""
    return "> 0.9999" if p > 0.9999 else "< 1e−300" if p < 1e-300 else plain(p)
