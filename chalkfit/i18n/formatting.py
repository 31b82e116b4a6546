"""Numbers and names as people read them."""

import math

import numpy as np


def short(text: str, most: int = 40) -> str:
    """Text cut to a length that a figure has room for."""
    return text if len(text) <= most else text[: most - 1] + "…"


def subscript(number: object) -> str:
    """Digits set low, for text that cannot hold markup."""
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def plain(value: float, digits: int = 4, zeros: bool = False) -> str:
    """A number for a label, with a true minus sign, and with its trailing zeros if asked."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    text = f"{value + 0.0:{'#' if zeros else ''}.{digits}g}".replace(".e", "e").removesuffix(".")
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{float(text):.0f}" if 0 < int(exponent) < 7 else f"{mantissa}e{int(exponent)}"
    return text.replace("-", "−")


def from_log(log: float, digits: int = 4) -> str:
    """e to this power, also where that is too small or too large for floating point."""
    if abs(log) < 700 or np.isneginf(log):
        return plain(np.exp(log), digits)
    exponent, rest = divmod(log / np.log(10), 1)
    return f"{plain(10**rest, digits)}e{plain(exponent, 9)}"


def percent(share: float) -> str:
    """A share, to a tenth of a percent."""
    return f"{share:.1%}"
