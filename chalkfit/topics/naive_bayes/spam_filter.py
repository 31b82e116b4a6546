"""A spam filter: each word's evidence about one message."""

from collections import Counter

import numpy as np

from algorithms.findings import Finding
from algorithms.generative.word_models import BernoulliNB
from chalkfit.controls.kinds import Select
from chalkfit.data.builtin.catalog import SETS
from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.word_counts import words_in
from chalkfit.drawing.scene import Notice, Remedy, Scene
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import from_log, in_quotes, percent, short, superscript
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable, Written, as_percent, of_log
from chalkfit.models.spam_filter import FittedSpamFilter, messages
from chalkfit.topics.declaration import View

from .controls import TABLE
from .evidence import USUAL_ALPHAS, Evidence, Factor, fraction, prior_factor, shortened
from .pictures import table_panel, waterfall_panel
from .settings import BayesSettings
from .story import factor_by_factor


@np.errstate(divide="ignore")
def factors(spam: FittedSpamFilter, message: str) -> list[Factor]:
    """The prior, each dictionary word in the message, and for Bernoulli the words it lacks."""
    model, columns, bernoulli = spam.model, spam.columns, isinstance(spam.model, BernoulliNB)
    times = Counter(word for word in words_in(message) if word in columns)
    found = [prior_factor(model.priors_ * len(spam.data.y[spam.training]))]
    for word, count in times.items():
        j, power = columns[word], 1 if bernoulli else count
        workings = [
            fraction(c, model.alpha, t)
            for c, t in zip(model.counts_[:, j], model.trials_, strict=True)
        ]
        logs = power * np.log(model.probabilities_[:, j])
        if power > 1:
            word, workings = f"{word} × {power}", [f"({w}){superscript(power)}" for w in workings]
        found.append(Factor(word, logs, workings))
    if bernoulli:
        absent = np.delete(model.probabilities_, [columns[word] for word in times], axis=1)
        label = _("{count:,} absent words").format(count=absent.shape[1])
        found.append(Factor(label, np.log1p(-absent).sum(axis=1)))
    return found


def telling(spam: FittedSpamFilter) -> ResultTable:
    """For each class, the words that are most typical of it, against its closest rival."""
    model, words = spam.model, spam.words
    logs = np.log(spam.smoothed(model.alpha or 1).model.probabilities_)  # or ratios are infinite
    rows = []
    for k, name in enumerate(spam.data.classes):
        ratios = np.exp(logs[k] - np.delete(logs, k, axis=0).max(axis=0))
        rows += [[name, words[j], ratios[j]] for j in np.argsort(-ratios, kind="stable")[:10]]
    note = _("How many times likelier each word is in that class, with smoothing.")
    return ResultTable(_("The most telling words"), [_("class"), _("word"), _("ratio")], rows, note)


def strangers(spam: FittedSpamFilter, settings: BayesSettings) -> list[Notice]:
    """For a typed message without one known word. It may be in the other set's language."""
    if not settings.message or any(word in spam.columns for word in words_in(settings.message)):
        return []
    finding = Finding(
        "no_known_word", "The filter knows no word of this message, so its verdict means nothing."
    )
    other = {"mail": "mail-zh", "mail-zh": "mail"}.get(settings.data.id)
    label = _("Train on {data}")
    ways = [Remedy(label.format(data=_(SETS[other].title)), {"data": other})] if other else []
    return [Notice(finding, ways)]


def fit(data: Dataset, settings: BayesSettings) -> FittedSpamFilter:
    """With the chosen model of events."""
    return FittedSpamFilter.of(data, settings.events, settings.alpha)


def scene(spam: FittedSpamFilter, settings: BayesSettings, _frames: Frames) -> Scene:
    """The product over one message's words."""
    data, tested, accuracy = spam.data, np.asarray(spam.test), spam.accuracy
    message = settings.message or messages(data.frame).iloc[tested.argmax()]
    evidence, n = Evidence.one_by_one(data, shortened(factors(spam, message))), len(spam.columns)
    smoothed = [spam.smoothed(alpha) for alpha in USUAL_ALPHAS]
    others = [Evidence(data, [shortened(factors(other, message))]) for other in smoothed]
    full = Written(of_log(n * np.log(2)).value, f"2^{n:,} − 1 ≈ {from_log(n * np.log(2), 2)}")
    said = [_("A held-out message: “{text}”").format(text=short(message, 70))] * (
        not settings.message
    )
    if unknown := list(dict.fromkeys(w for w in words_in(message) if w not in spam.columns)):
        said.append(
            _("Skipped, as they are not in the dictionary: {words}.").format(
                words=in_quotes(unknown)
            )
        )
    said.append(_("Held-out accuracy: {accuracy}.").format(accuracy=percent(accuracy)))
    rows = [
        [_("training messages"), int((~tested).sum())],
        [_("held-out messages"), int(tested.sum())],
        [_("held-out accuracy"), as_percent(accuracy)],
        [_("words in the dictionary, n"), n],
        [_("parameters per class"), n - (settings.events == "multinomial")],
        [_("for word presence, without the independence assumption"), full],
    ]
    note = _(
        "The dictionary is drawn from all messages, and the counts from the training ones alone."
    )
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence, others=others)],
        evidence.timeline(),
        evidence.formulas(),
        said + evidence.captions(),
        split=0.6,
        notices=evidence.notices() + strangers(spam, settings),
        narration=factor_by_factor(evidence),
        tables=[
            ResultTable(_("The filter"), [_("The filter"), _("value")], rows, note),
            telling(spam),
        ],
        facts={
            "accuracy": accuracy,
            "words": n,
            "posterior": evidence.posteriors[-1, -1],
            "undecided": bool(np.isnan(evidence.posteriors[-1, -1])),
            "skipped": len(unknown),
        },
    )


EVENTS = {"multinomial": N_("Multinomial"), "bernoulli": N_("Bernoulli")}
CONTROLS = (
    TABLE,
    "message",
    Select("events", N_("Model"), EVENTS, buttons=True),
)

FACTS = {
    "accuracy": N_("the accuracy on the held-out messages"),
    "words": N_("the words in the dictionary"),
    "posterior": N_("the last class's posterior for the message"),
    "undecided": N_("whether that is 0/0"),
    "skipped": N_("the message's words that are not in the dictionary"),
}

VIEW = View("text", N_("Spam filter"), CONTROLS, fit, scene, dials=["alpha"], facts=FACTS)
