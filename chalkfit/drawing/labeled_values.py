"""Formulas that only give a name and a value, such as "accuracy: 93%"."""

from collections.abc import Iterable

from .tex import slot, text


def labeled_values(names: Iterable[str], values: Iterable[object]) -> list[str]:
    """Return one piece of TeX for each name and its value."""
    return [rf"{text(name)}:\;{slot(value)}" for name, value in zip(names, values, strict=True)]
