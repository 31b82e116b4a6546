"""Turn messages into counts of words."""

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
    """Return the words in lower case. In Chinese, each pair of characters counts as a word."""
    found = []
    for run, word in RUN.findall(unicodedata.normalize("NFKC", message).lower()):
        found += [run[i : i + 2] for i in range(max(len(run) - 1, 1))] if run else [word]
    return found


def count_words(messages: Iterable[str]) -> tuple[CountVectorizer, Any]:
    """Return a dictionary of the most common words, and a sparse matrix of their counts."""
    dictionary = CountVectorizer(analyzer=words_in, max_features=limits.WORDS)
    try:
        return dictionary, dictionary.fit_transform(messages)
    except ValueError as error:
        raise DataError("no_words", "The text column holds no words.") from error
