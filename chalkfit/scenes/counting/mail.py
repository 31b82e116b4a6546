"""A spam filter: each word's evidence about one message."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.arrays import Mask
from algorithms.findings import listed
from algorithms.lazy import lazy
from algorithms.word_models import BernoulliNB, MultinomialNB, WordModel
from chalkfit.data.dataset import Dataset
from chalkfit.data.sampling import held_out
from chalkfit.data.words import count_words, words_in
from chalkfit.i18n import _
from chalkfit.scenes.scene import Scene, Sheet
from chalkfit.scenes.style import from_log, percent, short
from chalkfit.settings.pages import BayesSettings

from .evidence import Evidence, Factor, fraction, prior_factor, shortened
from .table_views import factor_timeline

TEST_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Filter:
    """The dictionary comes from all messages; the counts come from the training ones alone."""

    data: Dataset
    settings: BayesSettings

    @lazy
    def counted(self) -> tuple[dict[str, int], Any]:
        """Each dictionary word's column, and every message's counts."""
        messages = self.data.frame.iloc[:, 0].astype(object).fillna("")
        dictionary, counts = self.data.memo.get("words", lambda: count_words(messages))
        return dictionary.vocabulary_, counts

    @lazy
    def tested(self) -> Mask:
        """The held-out messages."""
        return held_out(self.data, TEST_SHARE, 0)

    @lazy
    def trained(self) -> tuple[WordModel, float]:
        """The model, and its accuracy on the held-out messages."""
        s, y = self.settings, self.data.index
        counts = self.counted[1]

        def train() -> tuple[WordModel, float]:
            model = (BernoulliNB if s.events == "bernoulli" else MultinomialNB)(s.alpha)
            model.fit(counts[~self.tested], y[~self.tested])
            return model, model.score(counts[self.tested], y[self.tested])

        return self.data.memo.get(("filter", s.events, s.alpha), train)

    @property
    def message(self) -> str:
        """The typed message, or else a held-out one."""
        return self.settings.message or str(self.data.frame.iloc[self.tested.argmax(), 0])

    @np.errstate(divide="ignore")
    def factors(self) -> list[Factor]:
        """The prior, each dictionary word in the message, and for Bernoulli the words it lacks."""
        model, columns, bernoulli = (
            self.trained[0],
            self.counted[0],
            self.settings.events == "bernoulli",
        )
        times = Counter(word for word in words_in(self.message) if word in columns)
        found = [prior_factor(model.priors_ * (~self.tested).sum())]
        for word, count in times.items():
            j, power = columns[word], 1 if bernoulli else count
            workings = [
                fraction(c, model.alpha, t)
                for c, t in zip(model.counts_[:, j], model.trials_, strict=True)
            ]
            logs = power * np.log(model.probabilities_[:, j])
            found.append(
                Factor(word, logs, workings) if power == 1 else Factor(f"{word} × {power}", logs)
            )
        if bernoulli:
            absent = np.delete(model.probabilities_, [columns[word] for word in times], axis=1)
            found.append(
                Factor(
                    _("{count:,} absent words").format(count=absent.shape[1]),
                    np.log1p(-absent).sum(axis=1),
                )
            )
        return found

    def telling(self) -> Sheet:
        """For each class, the words that are most typical of it, against its closest rival."""
        model, words = self.trained[0], sorted(self.counted[0], key=self.counted[0].__getitem__)
        alpha = model.alpha or 1  # unsmoothed, a great many ratios are infinite
        outcomes = 2 if self.settings.events == "bernoulli" else len(words)
        logs = np.log(
            (model.counts_ + alpha) / (model.trials_[:, None] + (alpha - model.alpha) * outcomes)
        )
        columns = []
        for k in range(len(logs)):
            lead = logs[k] - np.delete(logs, k, axis=0).max(axis=0)
            columns.append(
                [
                    f"{words[j]} (× {from_log(lead[j], 2)})"
                    for j in np.argsort(-lead, kind="stable")[:10]
                ]
            )
        note = _("How many times likelier each word is in that class, with smoothing.")
        return Sheet(
            _("The most telling words"), self.data.classes, list(zip(*columns, strict=True)), note
        )


def mail_scene(data: Dataset, settings: BayesSettings) -> Scene:
    """The product over one message's words."""
    spam = Filter(data, settings)
    evidence, n = Evidence.one_by_one(data, shortened(spam.factors())), len(spam.counted[0])
    accuracy, full = spam.trained[1], f"2^{n:,} − 1 ≈ {from_log(n * np.log(2), 2)}"
    said = (
        []
        if settings.message
        else [_("A held-out message: “{text}”").format(text=short(spam.message, 70))]
    )
    if unknown := list(
        dict.fromkeys(w for w in words_in(spam.message) if w not in spam.counted[0])
    ):
        said.append(
            _("Skipped, as they are not in the dictionary: {words}.").format(words=listed(unknown))
        )
    said.append(_("Held-out accuracy: {accuracy}.").format(accuracy=percent(accuracy)))
    rows = [
        [_("training messages"), f"{(~spam.tested).sum():,}"],
        [_("held-out messages"), f"{spam.tested.sum():,}"],
        [_("held-out accuracy"), percent(accuracy)],
        [_("words in the dictionary, n"), f"{n:,}"],
        [_("parameters per class"), f"{n - (settings.events == 'multinomial'):,}"],
        [_("for word presence, without the independence assumption"), full],
    ]
    note = _(
        "The dictionary is drawn from all messages, and the counts from the training ones alone."
    )
    return Scene(
        [evidence.table_panel(), evidence.waterfall_panel()],
        factor_timeline(evidence),
        evidence.formulas(),
        said + evidence.captions(),
        split=0.6,
        notices=evidence.notices(),
        sheets=[Sheet(_("The filter"), ["", ""], rows, note), spam.telling()],
        facts={
            "accuracy": accuracy,
            "words": n,
            "posterior": evidence.posteriors[-1, -1],
            "undecided": bool(np.isnan(evidence.posteriors[-1, -1])),
            "skipped": unknown,
        },
    )
