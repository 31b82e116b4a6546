"""The view of a spam filter, which shows each word's evidence about one message."""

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
from .narration import describe_factors
from .pictures import table_panel, waterfall_panel
from .settings import BayesSettings


@np.errstate(divide="ignore")
def factors(spam: FittedSpamFilter, message: str) -> list[Factor]:
    """Return the prior, a factor for each known word, and for Bernoulli one for absent words."""
    model = spam.model
    columns = spam.columns
    bernoulli = isinstance(spam.model, BernoulliNB)
    times = Counter(word for word in words_in(message) if word in columns)
    result = [prior_factor(model.priors_ * len(spam.data.y[spam.training]))]
    for word, count in times.items():
        j = columns[word]
        power = 1 if bernoulli else count
        workings = [
            fraction(c, model.alpha, t)
            for c, t in zip(model.counts_[:, j], model.trials_, strict=True)
        ]
        logs = power * np.log(model.probabilities_[:, j])
        if power > 1:
            word = f"{word} × {power}"
            workings = [f"({w}){superscript(power)}" for w in workings]
        result.append(Factor(word, logs, workings))
    if bernoulli:
        absent = np.delete(model.probabilities_, [columns[word] for word in times], axis=1)
        label = _("{count:,} absent words").format(count=absent.shape[1])
        result.append(Factor(label, np.log1p(-absent).sum(axis=1)))
    return result


def typical_words(spam: FittedSpamFilter) -> ResultTable:
    """Return the table of the words that best separate each class from the others."""
    model, words = spam.model, spam.words
    # Without smoothing, some ratios would be infinite.
    logs = np.log(spam.smoothed(model.alpha or 1).model.probabilities_)
    rows = []
    for k, name in enumerate(spam.data.classes):
        ratios = np.exp(logs[k] - np.delete(logs, k, axis=0).max(axis=0))
        rows += [[name, words[j], ratios[j]] for j in np.argsort(-ratios, kind="stable")[:10]]
    note = _("How many times likelier each word is in that class, with smoothing.")
    return ResultTable(_("The most telling words"), [_("class"), _("word"), _("ratio")], rows, note)


def summary_table(spam: FittedSpamFilter, settings: BayesSettings) -> ResultTable:
    """Return the table of the filter's messages, accuracy and number of parameters."""
    tested = np.asarray(spam.test)
    n = len(spam.columns)
    full = Written(of_log(n * np.log(2)).value, f"2^{n:,} − 1 ≈ {from_log(n * np.log(2), 2)}")
    rows = [
        [_("training messages"), int((~tested).sum())],
        [_("held-out messages"), int(tested.sum())],
        [_("held-out accuracy"), as_percent(spam.accuracy)],
        [_("words in the dictionary, n"), n],
        [_("parameters per class"), n - 1 if settings.events == "multinomial" else n],
        [_("for word presence, without the independence assumption"), full],
    ]
    note = _(
        "The dictionary is drawn from all messages, and the counts from the training ones alone."
    )
    return ResultTable(_("The filter"), [_("The filter"), _("value")], rows, note)


def unknown_word_notices(spam: FittedSpamFilter, settings: BayesSettings) -> list[Notice]:
    """Return a notice if a typed message has no known word. It may be in another language."""
    if not settings.message or any(word in spam.columns for word in words_in(settings.message)):
        return []
    finding = Finding(
        "no_known_word", "The filter knows no word of this message, so its verdict means nothing."
    )
    other = {"mail": "mail-zh", "mail-zh": "mail"}.get(settings.data.id)
    label = _("Train on {data}")
    remedies = [Remedy(label.format(data=_(SETS[other].title)), {"data": other})] if other else []
    return [Notice(finding, remedies)]


def fit(data: Dataset, settings: BayesSettings) -> FittedSpamFilter:
    """Fit the spam filter with the chosen event model."""
    return FittedSpamFilter.of(data, settings.events, settings.alpha)


def scene(spam: FittedSpamFilter, settings: BayesSettings, _frames: Frames) -> Scene:
    """Draw one frame for each factor of the message's product."""
    data = spam.data
    tested = np.asarray(spam.test)
    accuracy = spam.accuracy
    message = settings.message or messages(data.frame).iloc[tested.argmax()]
    evidence = Evidence.one_by_one(data, shortened(factors(spam, message)))
    others = [Evidence(data, [shortened(factors(spam.smoothed(a), message))]) for a in USUAL_ALPHAS]
    unknown = list(dict.fromkeys(w for w in words_in(message) if w not in spam.columns))
    captions = []
    if not settings.message:
        captions.append(_("A held-out message: “{text}”").format(text=short(message, 70)))
    if unknown:
        skipped = _("Skipped, as they are not in the dictionary: {words}.")
        captions.append(skipped.format(words=in_quotes(unknown)))
    captions.append(_("Held-out accuracy: {accuracy}.").format(accuracy=percent(accuracy)))
    return Scene(
        [table_panel(evidence), waterfall_panel(evidence, others)],
        evidence.timeline(),
        evidence.formulas(),
        captions + evidence.captions(),
        split=0.6,
        notices=evidence.notices() + unknown_word_notices(spam, settings),
        narration=describe_factors(evidence),
        tables=[summary_table(spam, settings), typical_words(spam)],
        facts={
            "accuracy": accuracy,
            "words": len(spam.columns),
            "posterior": evidence.posteriors[-1, -1],
            "undecided": bool(np.isnan(evidence.posteriors[-1, -1])),
            "skipped": len(unknown),
        },
    )


EVENTS = {"multinomial": N_("Multinomial"), "bernoulli": N_("Bernoulli")}
CONTROLS = (TABLE, "message", Select("events", N_("Model"), EVENTS, buttons=True))

FACTS = {
    "accuracy": N_("the accuracy on the held-out messages"),
    "words": N_("the words in the dictionary"),
    "posterior": N_("the last class's posterior for the message"),
    "undecided": N_("whether that is 0/0"),
    "skipped": N_("the message's words that are not in the dictionary"),
}

VIEW = View("text", N_("Spam filter"), CONTROLS, fit, scene, dials=["alpha"], facts=FACTS)
