"""A solver is an update rule together with the conditions for stopping it."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any

from algorithms.checks import is_count, require, within

from . import rules
from .minimize import MOST_GROWTH
from .update_rule import UpdateRule


def find_rules() -> dict[str, type[UpdateRule]]:
    """Return the `RULE` of each file in `rules/`, by its name."""
    files = pkgutil.iter_modules(rules.__path__, f"{rules.__name__}.")
    found = [import_module(file.name).RULE for file in files]
    first: dict[str, tuple[Any, str]] = {}
    for rule in found:
        for field in fields(rule):
            default, module = first.setdefault(field.name, (field.default, rule.__module__))
            if default != field.default:
                raise TypeError(
                    f"{module} and {rule.__module__} have different options named {field.name}. "
                    "All rules share their option names, so rename the new one."
                )
    return {rule.name: rule for rule in sorted(found, key=lambda rule: rule.order)}


RULES = find_rules()


def option_names(solver: str) -> list[str]:
    """Return the fields of a solver's rule. The solver "exact" has none."""
    rule: Any = RULES.get(solver)
    return [field.name for field in fields(rule)] if rule else []


def make_rule(solver: str, options: Mapping[str, Any]) -> UpdateRule | None:
    """Return a solver's rule with those of the options that it has, or None for "exact"."""
    names = ("exact", *RULES)
    require(solver in names, f"solver must be one of {names}", solver)
    own = {name: options[name] for name in option_names(solver) if name in options}
    return RULES[solver](**own) if solver in RULES else None


@dataclass(frozen=True)
class Solver:
    """How to minimize. Without a rule, least squares is solved exactly."""

    rule: UpdateRule | None
    #: None stands for the rule's default.
    max_steps: int | None = None
    tol: float | None = None
    #: The run ends once its loss has grown by this factor.
    most_growth: float = MOST_GROWTH

    def __post_init__(self) -> None:
        steps = self.max_steps
        require(steps is None or is_count(steps, 0), "max_steps must be a whole number", steps)
        require(self.tol is None or within(self.tol, 0), "tol must be 0 or more", self.tol)

    @property
    def name(self) -> str:
        """The value of the estimators' option `solver`."""
        return self.rule.name if self.rule else "exact"

    @property
    def step_limit(self) -> int:
        """`max_steps`, or its default."""
        default = (self.rule or UpdateRule).default_max_steps
        return default if self.max_steps is None else self.max_steps

    @property
    def tolerance(self) -> float:
        """`tol`, or its default."""
        return (self.rule or UpdateRule).default_tol if self.tol is None else self.tol
