"""TeX with this frame's numbers in it. Users' names stay out of TeX: captions list them."""

import re

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.update_rule import Inverse, Term
from chalkfit.i18n.formatting import plain, proportion

#: Enough for a step to check out on a calculator.
DIGITS = 5
MOST_ROWS = 4

SLOT = re.compile("⟦(.*?)⟧")


def number(value: float, digits: int = DIGITS) -> str:
    """A number in a slot, which the player can refill without typesetting the formula again."""
    value = float(value)  # NumPy's scalars are slow to compare and to format
    return slot(plain(value, digits, zeros=float(f"{value:.3g}") != value))


def slot(text: object) -> str:
    """Any short text that changes from frame to frame."""
    return f"⟦{text}⟧"


def signed(value: float, digits: int = DIGITS) -> str:
    """A term of a sum, with its sign."""
    return rf"\;{slot('−' if value < 0 else '+')}\;{number(abs(value), digits)}"


def text(words: str) -> str:
    """Our own words inside a formula."""
    return r"\text{" + re.sub(r"([%&#_$])", r"\\\1", words) + "}"


def share(name: str, part: int, whole: int) -> str:
    """A count over a count, with its value."""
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
    """A column. A long one shows its first entries."""
    return matrix(np.asarray(values).reshape(-1, 1), digits)


def matrix(values: Array, digits: int = DIGITS) -> str:
    """A matrix. A large one shows its top left corner."""
    tall, wide = (size > MOST_ROWS for size in values.shape)
    corner = values[: MOST_ROWS - 1 - tall if tall else None, : MOST_ROWS - 1 if wide else None]
    rows = [
        "&".join([number(v, digits) for v in row] + [r"\cdots"] * wide) for row in corner.tolist()
    ]
    body = r"\\".join(rows + [r"\cdots"] * tall)
    return rf"\left[\begin{{array}}{{{'r' * (corner.shape[1] + wide)}}}{body}\end{{array}}\right]"


def linear(weights: Array, symbols: list[str]) -> str:
    """Write the intercept, if any, plus weights times symbols. A long sum shows its start."""
    shown = len(symbols) if len(symbols) <= 3 else 2
    factors = [""] * (len(weights) - len(symbols)) + [rf"\,{s}" for s in symbols[:shown]]
    numbers = [number(weights[0], 4), *(signed(w, 4) for w in weights[1 : len(factors)])]
    terms = (w + factor for w, factor in zip(numbers, factors, strict=True))
    return "".join(terms) + r"+\cdots" * (shown < len(symbols))


def lines(*rows: str) -> str:
    """Formulas one above the other."""
    return "\n".join(rows)
