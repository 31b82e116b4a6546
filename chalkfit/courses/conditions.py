"""Claims and goals: comparisons of a fact with a constant or with another fact."""

import math
import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any

from chalkfit.data import DataError

from .course import Condition
from .typed_numbers import readings


def same(first: Any, second: Any) -> bool:
    """Numbers count as equal to nine digits, which is all that arithmetic can promise."""
    numbers = not isinstance(first, str) and not isinstance(second, str)
    return math.isclose(first, second, rel_tol=1e-9) if numbers else first == second


RELATIONS = {
    "<=": operator.le, ">=": operator.ge, "!=": lambda first, second: not same(first, second),
    "<": operator.lt, ">": operator.gt, "=": same,
}  # fmt: skip


def holds(condition: Condition, facts: Mapping[str, Any]) -> bool:
    """One about a fact that this fit lacks does not. A word is a constant only beside a word."""
    name, sign, other = condition
    if name not in facts:
        return False
    own = facts[name]
    other = facts.get(other, other) if isinstance(other, str) else other
    return isinstance(own, str) == isinstance(other, str) and bool(RELATIONS[sign](own, other))


def as_lines(conditions: Sequence[Condition]) -> str:
    """As a teacher types them."""
    return "\n".join(
        f"{name} {sign} {str(other).lower() if isinstance(other, bool) else other}"
        for name, sign, other in conditions
    )


def from_lines(text: str) -> list[Condition]:
    """One to a line, such as "steps < 500"."""
    found: list[Condition] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (parts := re.fullmatch(rf"(\w+) *({'|'.join(RELATIONS)})=? *(.+)", line)):
            raise DataError(
                "no_condition", "{line} is not a condition such as “steps < 500”.", line=[line[:60]]
            )
        word = parts[3].strip("\"'")
        other: Any = {"true": True, "false": False}.get(word, word)
        if numbers := readings(word):  # 1,000 is a thousand
            other = int(numbers[0]) if numbers[0] % 1 == 0 and "." not in word else numbers[0]
        found.append([parts[1], parts[2], other])
    return found
