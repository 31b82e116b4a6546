"""Translation. The language belongs to one run of one session, never to the process."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from algorithms.findings import N_ as N_
from algorithms.findings import Finding

LANGUAGES = {"en": "English", "zh": "中文"}


#: The language of the current request, as a key of `LANGUAGES`.
language: ContextVar[str] = ContextVar("language", default="en")


def _(message: str) -> str:
    """Return the message in the current language."""
    return catalog(language.get()).get(message, message)


def worded(finding: Finding) -> str:
    """Return a finding, note or refusal in the current language."""
    return finding.worded(_)


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Use this language inside the block."""
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def catalog(code: str) -> dict[str, str]:
    """Return a language's translations. The source is in English, which needs none."""
    if code == "en":
        return {}
    with (Path(__file__).parent / f"{code}.po").open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}
