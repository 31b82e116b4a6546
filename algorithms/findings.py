"""Observations about a fit or its data, and errors that carry one."""

from collections.abc import Callable, Sequence
from typing import Any

MOST_NAMES = 8


def N_(message: str) -> str:
    """Mark a text for translation, and return it unchanged. The app translates it later."""
    return message


class Finding:
    """A named observation: a kind for programs, and a sentence with fields for people.

    The sentence is filled in only when it is shown, so that it can be translated first.
    """

    def __init__(self, kind: str, sentence: str, **fields: Any) -> None:
        self.kind = kind
        self.sentence = sentence
        self.fields = fields

    def worded(self, translate: Callable[[str], str] = str) -> str:
        """The sentence with its fields, in the language that `translate` gives."""

        def shown(value: Any) -> Any:
            if isinstance(value, Finding):
                return value.worded(translate)
            return listed(value, translate(", ")) if isinstance(value, list | tuple) else value

        fields = {name: shown(value) for name, value in self.fields.items()}
        return translate(self.sentence).format(**fields)

    def renamed(self, names: Sequence[str]) -> "Finding":
        """For a model that was fitted on a bare array: its columns x0, x1, ... get these names."""
        columns = [names[int(name[1:])] for name in self.fields.get("columns", [])]
        return Finding(self.kind, self.sentence, **self.fields | {"columns": columns})

    def __str__(self) -> str:
        return self.worded()

    def __repr__(self) -> str:
        return f"Finding({self.kind!r}, {str(self)!r})"


class Refusal(ValueError):
    """An input that cannot be used, with the reason as a finding."""

    def __init__(self, kind: str, sentence: str, **fields: Any) -> None:
        super().__init__(kind, sentence)
        self.kind = kind
        self.finding = Finding(kind, sentence, **fields)

    def __str__(self) -> str:
        return str(self.finding)


def listed(items: Sequence[Any], comma: str = ", ") -> str:
    """Join names in quotes and numbers without, leaving out the rest of a long list."""
    shown = [f"“{item}”" if isinstance(item, str) else str(item) for item in items[:MOST_NAMES]]
    rest = len(items) - len(shown)
    return comma.join(shown) + (f" … (+{rest})" if rest else "")
