"""Translation. The language belongs to one run of one session, never to the process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from algorithms.findings import Finding

LANGUAGES = {"en": "English", "zh": "中文"}


class Language:
    """The code of the current request's language."""

    def __init__(self) -> None:
        self.chosen: ContextVar[str] = ContextVar("language", default="")
        #: Asked where none is chosen yet, as in a callback that runs before its page.
        self.otherwise: Callable[[], str] = lambda: "en"

    def get(self) -> str:
        """A key of `LANGUAGES`."""
        return self.chosen.get() or self.otherwise()


language = Language()


def _(message: str) -> str:
    """The message in the current language."""
    return catalog(language.get()).get(message, message)


def worded(finding: Finding) -> str:
    """A finding, note or refusal in the current language."""
    return finding.worded(_)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use this language inside the block."""
    token = language.chosen.set(code)
    try:
        yield
    finally:
        language.chosen.reset(token)


@cache
def catalog(code: str) -> dict[str, str]:
    """A language's translations. English is the source, and has none."""
    if code == "en":
        return {}
    with (Path(__file__).parent / f"{code}.po").open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}


def N_(message: str) -> str:
    """Mark a message for translation where it is defined. It is translated where it is shown."""
    return message
