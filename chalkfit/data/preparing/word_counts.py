"""From messages to counts of words."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer

from chalkfit import limits
from chalkfit.data.table import DataError

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
RUN = re.compile(rf"([{UNSPACED}]+)|([^\W{UNSPACED}]+(?:'[a-z]+)?)")


def words_in(message: str) -> list[str]:
    """Words in lower case. Chinese has no spaces, so there each pair of characters counts."""
    found = []
    for run, word in RUN.findall(unicodedata.normalize("NFKC", message).lower()):
        found += [run[i : i + 2] for i in range(max(len(run) - 1, 1))] if run else [word]
    return found


def count_words(messages: Iterable[str]) -> tuple[CountVectorizer, Any]:
    """A dictionary of the commonest words, and each message's counts as a sparse matrix."""
    dictionary = CountVectorizer(analyzer=words_in, max_features=limits.WORDS)
    try:
        return dictionary, dictionary.fit_transform(messages)
    except ValueError as error:
        raise DataError("no_words", "The text column holds no words.") from error
