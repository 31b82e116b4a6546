"""Reading the classifiers' answers from text, so that homework can be checked without data."""

import re
import string

import numpy as np

from algorithms.arrays import Array, Indices
from chalkfit.data import DataError
from chalkfit.models.codes import code_for

from .settings import MulticlassSettings
from .typed_code import with_plain_signs

#: The answers in the textbook's worked examples, for four classes.
EXAMPLES = {
    "ovo": "A A A B D C",
    "ovr": "0.9 0.8 0.7 0.6",
    "zhou": "- - + - +",
    "ternary": "- + + - + - +",
}


def class_names(settings: MulticlassSettings) -> list[str]:
    """Return A, B, C for votes or scores, as courses write them, and otherwise C1, C2, C3."""
    k = settings.classes
    if settings.code in ("ovo", "ovr") and k <= 26:
        return list(string.ascii_uppercase[:k])
    return [f"C{i + 1}" for i in range(k)]


def example_answers(settings: MulticlassSettings) -> str:
    """Return the answers that are used until the user types some."""
    if settings.classes == 4 and settings.code in EXAMPLES:
        return EXAMPLES[settings.code]
    return " ".join("+" if entry > 0 else "-" for entry in code_for(settings, settings.classes)[1])


def read_answers(text: str, code: Indices, names: list[str], scores: bool) -> Array:
    """Return the typed margins. Each is a sign, a number, or the name of the chosen class."""
    words = re.findall(r"[^\s,;、()\[\]{}]+", with_plain_signs(text).upper())
    if len(words) != code.shape[1]:
        raise DataError(
            "answers",
            "This code has {columns} columns, but {count} answers were typed. Put spaces between "
            "them.",
            columns=code.shape[1], count=len(words),
        )  # fmt: skip
    if {*words} <= {"0", "1"} and not scores:
        words = ["+" if word == "1" else "-" for word in words]
    margins = []
    for j, word in enumerate(words):
        if word in names:
            margins.append(float(code[names.index(word), j]))
        elif re.fullmatch(r"[-+]|[-+]?(\d{1,9}(\.\d*)?|\.\d+)(E[-+]?\d\d?)?", word):
            margins.append(float(word + "1" if word in "+-" else word))
        else:
            margins.append(np.nan)
        if np.isnan(margins[-1]) or not (margins[-1] or scores):
            raise DataError(
                "answers",
                "Answer {number}, {cell}, takes no side. Type + or −, a number other than 0, or a "
                "class that takes part in that column.",
                number=j + 1, cell=[word[:20]],
            )  # fmt: skip
    return np.array(margins)
