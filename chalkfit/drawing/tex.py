"""Formulas in TeX, with the numbers of one frame.

A name from the user's data never appears in TeX. Captions list the names instead.
"""

import re

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.update_rule import Inverse, Term
from chalkfit.i18n.formatting import plain, proportion

#: With this many digits, a student can check a step on a calculator.
DIGITS = 5
MOST_ROWS = 4

SLOT = re.compile("⟦(.*?)⟧")


def number(value: float, digits: int = DIGITS) -> str:
    """Write a number in a slot, which the player refills without typesetting the formula again."""
    value = float(value)  # NumPy's scalars are slow to compare and to format
    return slot(plain(value, digits, zeros=float(f"{value:.3g}") != value))


def slot(text: object) -> str:
    """Mark a short text that changes from frame to frame."""
    return f"⟦{text}⟧"


def signed(value: float, digits: int = DIGITS) -> str:
    """Write a term of a sum, with its sign."""
    return rf"\;{slot('−' if value < 0 else '+')}\;{number(abs(value), digits)}"


def text(words: str) -> str:
    """Write words inside a formula. They must not come from the user."""
    return r"\text{" + re.sub(r"([%&#_$])", r"\\\1", words) + "}"


def share(name: str, part: int, whole: int) -> str:
    """Write a named fraction of two counts, and its value."""
    value = slot(proportion(part / whole) if whole else "–")
    return rf"{text(name)}=\dfrac{{{slot(part)}}}{{{slot(whole)}}}={value}"


def term(part: Term) -> str:
    """Write TeX as it is, a number in its slot, an array as a column, and an inverse."""
    if isinstance(part, Inverse):
        return inverse(part.matrix)
    if isinstance(part, str):
        return part
    return vector(part) if isinstance(part, np.ndarray) else number(part)


def inverse(values: Array) -> str:
    """Write a matrix with the sign of its inverse or, if it is singular, of its pseudo-inverse."""
    scale = np.sqrt(np.diag(values)) + 1e-150
    sign = "+" if np.linalg.cond(values / scale / scale[:, None]) > 1e14 else "-1"
    return f"{matrix(values)}^{{{sign}}}"


def vector(values: Array, digits: int = DIGITS) -> str:
    """Write a column vector. Of a long one, only the first entries are shown."""
    return matrix(np.asarray(values).reshape(-1, 1), digits)


def matrix(values: Array, digits: int = DIGITS) -> str:
    """Write a matrix. Of a large one, only the top left corner is shown."""
    tall, wide = (size > MOST_ROWS for size in values.shape)
    corner = values[: MOST_ROWS - 1 - tall if tall else None, : MOST_ROWS - 1 if wide else None]
    dots = [r"\cdots"] if wide else []
    rows = ["&".join([number(v, digits) for v in row] + dots) for row in corner.tolist()]
    body = r"\\".join([*rows, r"\cdots"] if tall else rows)
    return rf"\left[\begin{{array}}{{{'r' * (corner.shape[1] + wide)}}}{body}\end{{array}}\right]"


def linear(weights: Array, symbols: list[str], digits: int) -> str:
    """Write the intercept, if any, plus weights times symbols. A long sum shows its start."""
    shown = len(symbols) if len(symbols) <= 3 else 2
    factors = [""] * (len(weights) - len(symbols)) + [rf"\,{s}" for s in symbols[:shown]]
    numbers = [number(weights[0], digits), *(signed(w, digits) for w in weights[1 : len(factors)])]
    terms = (w + factor for w, factor in zip(numbers, factors, strict=True))
    return "".join(terms) + (r"+\cdots" if shown < len(symbols) else "")


def lines(*rows: str) -> str:
    """Put formulas one above the other."""
    return "\n".join(rows)
