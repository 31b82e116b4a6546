"""A spam filter: each word's evidence about one message."""

from collections import Counter

import numpy as np

from algorithms.findings import listed
from chalkfit.data.dataset import Dataset
from chalkfit.data.words import words_in
from chalkfit.i18n import _
from chalkfit.scenes.scene import Scene, Sheet
from chalkfit.scenes.style import from_log, percent, short
from chalkfit.settings.pages import BayesSettings

from .evidence import Evidence, Factor, fraction, prior_factor, shortened
from .pictures import table_panel, waterfall_panel
from .spam import Filter, messages
from .table_views import factor_timeline


@np.errstate(divide="ignore")
def factors(spam: Filter, message: str) -> list[Factor]:
    """The prior, each dictionary word in the message, and for Bernoulli the words it lacks."""
    model, columns, bernoulli = (
        spam.model,
        spam.columns,
        spam.settings.events == "bernoulli",
    )
    times = Counter(word for word in words_in(message) if word in columns)
    found = [prior_factor(model.priors_ * (~spam.tested).sum())]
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


def telling(spam: Filter) -> Sheet:
    """For each class, the words that are most typical of it, against its closest rival."""
    model, words = spam.model, sorted(spam.columns, key=spam.columns.__getitem__)
    alpha = model.alpha or 1  # unsmoothed, a great many ratios are infinite
    outcomes = 2 if spam.settings.events == "bernoulli" else len(words)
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
        _("The most telling words"), spam.data.classes, list(zip(*columns, strict=True)), note
    )


def mail_scene(data: Dataset, settings: BayesSettings) -> Scene:
    """The product over one message's words."""
    spam = Filter(data, settings)
    tested, accuracy = spam.tested, spam.trained[1]
    message = settings.message or messages(data.frame).iloc[tested.argmax()]
    evidence, n = Evidence.one_by_one(data, shortened(factors(spam, message))), len(spam.columns)
    full = f"2^{n:,} − 1 ≈ {from_log(n * np.log(2), 2)}"
    said = (
        []
        if settings.message
        else [_("A held-out message: “{text}”").format(text=short(message, 70))]
    )
    if unknown := list(dict.fromkeys(w for w in words_in(message) if w not in spam.columns)):
        said.append(
            _("Skipped, as they are not in the dictionary: {words}.").format(words=listed(unknown))
        )
    said.append(_("Held-out accuracy: {accuracy}.").format(accuracy=percent(accuracy)))
    rows = [
        [_("training messages"), f"{(~tested).sum():,}"],
        [_("held-out messages"), f"{tested.sum():,}"],
        [_("held-out accuracy"), percent(accuracy)],
        [_("words in the dictionary, n"), f"{n:,}"],
        [_("parameters per class"), f"{n - (settings.events == 'multinomial'):,}"],
        [_("for word presence, without the independence assumption"), full],
    ]
    note = _(
        "The dictionary is drawn from all messages, and the counts from the training ones alone."
    )
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence)],
        factor_timeline(evidence),
        evidence.formulas(),
        said + evidence.captions(),
        split=0.6,
        notices=evidence.notices(),
        sheets=[Sheet(_("The filter"), ["", ""], rows, note), telling(spam)],
        facts={
            "accuracy": accuracy,
            "words": n,
            "posterior": evidence.posteriors[-1, -1],
            "undecided": bool(np.isnan(evidence.posteriors[-1, -1])),
            "skipped": unknown,
        },
    )
