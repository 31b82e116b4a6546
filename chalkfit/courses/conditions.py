"""Conditions in claims and goals. Each compares a fact with a constant or with another fact."""

import math
import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any

from chalkfit.data import DataError

from .course import Condition
from .typed_numbers import possible_values


def is_equal(first: Any, second: Any) -> bool:
    """Return whether two values are equal. Numbers need to agree to nine digits."""
    numbers = not isinstance(first, str) and not isinstance(second, str)
    return math.isclose(first, second, rel_tol=1e-9) if numbers else first == second


RELATIONS = {
    "<=": operator.le, ">=": operator.ge, "!=": lambda first, second: not is_equal(first, second),
    "<": operator.lt, ">": operator.gt, "=": is_equal,
}  # fmt: skip


def holds(condition: Condition, facts: Mapping[str, Any]) -> bool:
    """Return whether the facts meet a condition. It fails if its fact is missing."""
    name, sign, other = condition
    if name not in facts:
        return False
    own = facts[name]
    other = facts.get(other, other) if isinstance(other, str) else other
    return isinstance(own, str) == isinstance(other, str) and bool(RELATIONS[sign](own, other))


def as_lines(conditions: Sequence[Condition]) -> str:
    """Return the conditions as a teacher types them, one on each line."""
    return "\n".join(
        f"{name} {sign} {str(other).lower() if isinstance(other, bool) else other}"
        for name, sign, other in conditions
    )


def from_lines(text: str) -> list[Condition]:
    """Parse conditions such as "steps < 500", one on each line."""
    found: list[Condition] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (parts := re.fullmatch(rf"(\w+) *({'|'.join(RELATIONS)})=? *(.+)", line)):
            raise DataError(
                "no_condition", "{line} is not a condition such as “steps < 500”.", line=[line[:60]]
            )
        word = parts[3].strip("\"'")
        other: Any = {"true": True, "false": False}.get(word, word)
        if numbers := possible_values(word):  # 1,000 is read as a thousand.
            other = int(numbers[0]) if numbers[0] % 1 == 0 and "." not in word else numbers[0]
        found.append([parts[1], parts[2], other])
    return found
