"""The spam filter.

Its dictionary comes from all messages and its counts from the training ones alone. So a word can
be in the dictionary and yet never counted, which is the case that smoothing is for.
"""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from algorithms.arrays import Array, Mask
from algorithms.generative.word_models import BernoulliNB, MultinomialNB, WordModel
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.data.sampling import TEST_SHARE, held_out
from chalkfit.data.words import count_words
from chalkfit.settings.pages import BayesSettings

MODELS: dict[str, type[WordModel]] = {"bernoulli": BernoulliNB, "multinomial": MultinomialNB}


def messages(frame: pd.DataFrame) -> pd.Series:
    """A missing message is an empty one."""
    return frame.iloc[:, 0].astype(object).fillna("")


@dataclass(frozen=True, eq=False)
class Filter:
    """The picture, the tabs and the exported script all show this one model."""

    data: Dataset
    settings: BayesSettings

    @lazy
    def tested(self) -> Mask:
        """The held-out messages."""
        return held_out(self.data, TEST_SHARE, 0)

    @lazy
    def counted(self) -> tuple[Any, Any]:
        """The dictionary, and every message's counts."""
        return self.data.memo.get("words", lambda: count_words(messages(self.data.frame)))

    @property
    def columns(self) -> dict[str, int]:
        """Each dictionary word's place."""
        return self.counted[0].vocabulary_

    @lazy
    def trained(self) -> tuple[WordModel, float]:
        """The model, and its accuracy on the held-out messages."""
        s, counts, y = self.settings, self.counted[1], self.data.index

        def train() -> tuple[WordModel, float]:
            model = MODELS[s.events](s.alpha).fit(counts[~self.tested], y[~self.tested])
            return model, model.score(counts[self.tested], y[self.tested])

        return self.data.memo.get(("filter", s.events, s.alpha), train)

    @property
    def model(self) -> WordModel:
        """The fitted model."""
        return self.trained[0]

    def posteriors(self, frame: pd.DataFrame) -> Array:
        """Each class's probability for these messages."""
        return self.model.predict_proba(self.counted[0].transform(messages(frame)))
