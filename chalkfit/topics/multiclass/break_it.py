"""The view that flips answers at random, to compare a short code with a long one."""

import math

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.multiclass import codes
from algorithms.multiclass.decoding import bits
from chalkfit.controls.data import DATA
from chalkfit.controls.kinds import Group
from chalkfit.drawing import marks, style
from chalkfit.drawing.per_frame import labeled_values
from chalkfit.drawing.scene import Scene, Timeline
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.codes import code_for
from chalkfit.models.frames import Frames
from chalkfit.models.multiclass import FittedCode
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.topics.declaration import View

from .code_table import MOST_NARROW_COLUMNS
from .controls import CASE, DATA_OR_PAPER, answers, learner, strategy, with_data
from .distance_table import distances_of, distances_on_paper, flip, missing_row
from .fitting import fit_code, training_notices, uses_data
from .settings import MulticlassSettings

RATES = np.arange(26) / 50
TRIALS = 3_000
#: The accuracy at each rate, a color and a name.
Curve = tuple[Array, str, str]


def shortest_length(n_classes: int) -> int:
    """Return the fewest columns that give each class its own code word."""
    return math.ceil(math.log2(n_classes))


def case_scores(code: Indices, words: Indices, truth: Indices) -> Array:
    """Return each case's score: 1 if its true class is nearest, 1/n in a tie of n, or else 0."""
    distance = codes.distances(code, words)
    nearest = distance == distance.min(axis=1, keepdims=True)
    return nearest[np.arange(len(truth)), truth] / nearest.sum(axis=1)


def accuracies(code: Indices, words: Indices, truth: Indices) -> Array:
    """Return the accuracy at each flip rate. All rates share their random numbers."""
    draws = np.random.default_rng(1).random(words.shape)
    return np.array(
        [case_scores(code, np.where(draws < r, -words, words), truth).mean() for r in RATES]
    )


def ideal_accuracies(code: Indices) -> Array:
    """Return the accuracies if every classifier is right at first. A 0 answers at random."""
    truth = np.arange(TRIALS) % len(code)
    coins = np.random.default_rng(0).choice([-1, 1], (TRIALS, code.shape[1]))
    return accuracies(code, np.where(code[truth] == 0, coins, code[truth]), truth)


def trained_accuracies(fitted: FittedCode) -> Array:
    """Return the accuracies for the trained classifiers' answers on the training rows."""
    rows = np.random.default_rng(0).integers(len(fitted.data.y), size=TRIALS)
    return accuracies(
        fitted.code, bits(fitted.margins(fitted.data.X[rows])), fitted.data.index[rows]
    )


def single_flips(code: Indices) -> dict[str, int]:
    """Flip each sign of each code word in turn, and count the outcomes."""
    classes, columns = np.nonzero(code)
    words = code[classes].copy()
    words[np.arange(len(words)), columns] *= -1
    scores = case_scores(code, words, classes)
    fixed = int((scores == 1).sum())
    lost = int((scores == 0).sum())
    return {"flips": len(scores), "fixed": fixed, "tied": len(scores) - fixed - lost, "lost": lost}


def describe_rate(length: int, rate: float, accuracy: float, short_accuracy: float) -> str:
    """Compare this code's accuracy with that of the shortest possible code."""
    result = _(
        "With {rate:.0%} of the answers flipped, this code finds the class in {own} of cases."
    )
    comment = _("A code of only {length} columns manages {brief}.")
    if rate == 0.5:
        comment = _("The answers are now coin tosses, and no code can help.")
    facts = {"own": percent(accuracy), "brief": percent(short_accuracy)}
    return sentences(result, comment).format(rate=rate, length=length, **facts)


def accuracy_curves(fitted: FittedCode, s: MulticlassSettings, code: Indices) -> list[Curve]:
    """Return the curves of this code, a short code, a long code and the trained classifiers."""
    K = len(code)
    cache = fitted.data.cache
    short = code_for(s.with_values(code="dense", length=shortest_length(K)), K)
    long = code_for(s.with_values(code="auto"), K)
    entries = [(_("this code"), code, style.RED), (_("short"), short, style.VIOLET)]
    if not np.array_equal(long, code):
        entries.append((_("long"), long, style.GREEN))
    key = ("flips", K, code.tobytes(), s.draw)
    results = cache.get(key, lambda: [ideal_accuracies(entry[1]) for entry in entries])
    curves = [
        (values, color, f"{name} ({matrix.shape[1]})")
        for values, (name, matrix, color) in zip(results, entries, strict=True)
    ]
    if uses_data(s):
        values = cache.get(("flipped", fitted.key), lambda: trained_accuracies(fitted))
        curves.append((values, "#8c8c8c", _("as trained")))
    return curves


def scene(fitted: FittedCode, s: MulticlassSettings, _frames: Frames) -> Scene:
    """Draw the accuracy against the flip rate, beside one case that the user can flip by hand."""
    trained = uses_data(s)
    table = distances_of(fitted, s, len(RATES)) if trained else distances_on_paper(s, len(RATES))
    code = table.code
    lines = accuracy_curves(fitted, s, code)
    curves, _colors, names = zip(*lines, strict=True)
    traces = [trace for line in lines for trace in marks.curve_with_dot(RATES, *line)]
    labels = [_("{share:.0%} flipped").format(share=rate) for rate in RATES]
    shortest = shortest_length(len(code))
    title = _("Accuracy under random flips")
    axes = (
        style.axis(_("share of the answers flipped"), (-0.01, 0.51), tickformat=".0%"),
        style.axis("", (0, 1.04), tickformat=".0%"),
    )
    outcome = single_flips(code)
    panels = [style.chart(title, traces, *axes, True), table.panel()]
    wide = code.shape[1] > MOST_NARROW_COLUMNS
    rows = [list(map(as_percent, row)) for row in np.column_stack([RATES, *curves])[::5]]
    template = _(
        "Of this code's {flips} single flips, {fixed} are corrected, {tied} tie and {lost} lose."
    )
    return Scene(
        panels[::-1] if wide else panels,
        Timeline.sweep("flips", labels, RATES, 5),
        [labeled_values(names, map(percent, row)) for row in np.transpose(curves)],
        [
            table.verdict(),
            template.format(**outcome),
            _(
                "The colored curves start from perfect answers, with each code's length in the "
                "legend. All use Hamming distance and split ties evenly."
            ),
        ],
        split=0.72 if wide else 0.42,
        handlers={"flip": flip},
        notices=(missing_row(fitted.data, s) + training_notices(fitted, s)) if trained else [],
        narration=[describe_rate(shortest, *at) for at in zip(RATES, *curves[:2], strict=True)],
        in_play=Trends(
            labels,
            Quantity(_("this code's accuracy"), curves[0], percent),
            Quantity(_("the short code's"), curves[1], percent),
        ),
        tables=[ResultTable(title, [_("share of the answers flipped"), *names], rows)],
        facts=outcome,
    )


CONTROLS = (
    Group("", DATA_OR_PAPER, when=lambda now: not uses_data(now.settings)),
    with_data(DATA),
    strategy,
    "decoding",
    answers,
    with_data(learner()),
    CASE,
)

FACTS = {
    "flips": N_("the ways to flip one sign of a code word"),
    "fixed": N_("how many of them are corrected"),
    "tied": N_("how many end in a tie"),
    "lost": N_("how many give another class"),
}

VIEW = View("break", N_("Break it"), CONTROLS, fit_code, scene, uses_data, facts=FACTS)
