"""Turning answers wrong at random, for a short code and a long one."""

import math

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.multiclass import codes
from algorithms.multiclass.decoding import bits
from chalkfit.controls.data import DATA
from chalkfit.controls.kinds import Group
from chalkfit.drawing import marks, style
from chalkfit.drawing.scene import Scene, Timeline
from chalkfit.drawing.tex import slot, text
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent, sentences
from chalkfit.models.codes import code_for
from chalkfit.models.frames import Frames
from chalkfit.models.multiclass import FittedCode
from chalkfit.models.result_table import ResultTable, as_percent
from chalkfit.topics.declaration import View

from .code_table import NARROW
from .distance_table import distances_of, distances_on_paper, flip, missing_row
from .settings import MulticlassSettings
from .shared import (
    CASE,
    DATA_OR_PAPER,
    answers,
    fit_code,
    learner,
    strategy,
    training_notices,
    uses_data,
    with_data,
)

RATES = np.arange(26) / 50
TRIALS = 3_000


def credit(code: Indices, words: Indices, truth: Indices) -> Array:
    """1 where the true class is nearest, shared out among a tie, and 0 where it loses."""
    distance = codes.distances(code, words)
    nearest = distance == distance.min(axis=1, keepdims=True)
    return nearest[np.arange(len(truth)), truth] / nearest.sum(axis=1)


def accuracies(code: Indices, words: Indices, truth: Indices) -> Array:
    """At each rate. The same random numbers serve every rate, so the curve is smooth."""
    luck = np.random.default_rng(1).random(words.shape)
    return np.array([credit(code, np.where(luck < r, -words, words), truth).mean() for r in RATES])


def ideal(code: Indices) -> Array:
    """If every classifier were right before the flips. One that sat out tosses a coin."""
    truth = np.arange(TRIALS) % len(code)
    coins = np.random.default_rng(0).choice([-1, 1], (TRIALS, code.shape[1]))
    return accuracies(code, np.where(code[truth] == 0, coins, code[truth]), truth)


def actual(fitted: FittedCode) -> Array:
    """From the trained classifiers' answers on the training rows."""
    rows = np.random.default_rng(0).integers(len(fitted.data.y), size=TRIALS)
    return accuracies(
        fitted.code, bits(fitted.margins(fitted.data.X[rows])), fitted.data.index[rows]
    )


def single_flips(code: Indices) -> dict[str, int]:
    """What becomes of each code word with one of its signs turned."""
    classes, columns = np.nonzero(code)
    words = code[classes].copy()
    words[np.arange(len(words)), columns] *= -1
    earned = credit(code, words, classes)
    fixed, lost = int((earned == 1).sum()), int((earned == 0).sum())
    return {"flips": len(earned), "fixed": fixed, "tied": len(earned) - fixed - lost, "lost": lost}


def story(length: int, rate: float, own: float, brief: float) -> str:
    """This code against the shortest possible one."""
    result = _(
        "With {rate:.0%} of the answers flipped, this code finds the class in {own} of cases."
    )
    lesson = _("A code of only {length} columns manages {brief}.")
    if rate == 0.5:
        lesson = _("The answers are now coin tosses, and no code can help.")
    facts = {"own": percent(own), "brief": percent(brief)}
    return sentences(result, lesson).format(rate=rate, length=length, **facts)


def scene(fitted: FittedCode, s: MulticlassSettings, _frames: Frames) -> Scene:
    """Accuracy against the rate of flips, beside one case whose answers can be flipped by hand."""
    trained = uses_data(s)
    table = distances_of(fitted, s, len(RATES)) if trained else distances_on_paper(s, len(RATES))
    code, K = table.code, len(table.code)
    brief = code_for(s.with_values(code="dense", length=math.ceil(math.log2(K))), K)
    long = code_for(s.with_values(code="auto"), K)
    entries = [(_("this code"), code, style.RED), (_("short"), brief, style.VIOLET)]
    entries += [(_("long"), long, style.GREEN)] * (not np.array_equal(long, code))
    names = [f"{name} ({matrix.shape[1]})" for name, matrix, _color in entries]
    curves = fitted.data.cache.get(
        ("flips", K, code.tobytes(), s.draw), lambda: [ideal(entry[1]) for entry in entries]
    )
    colors = [entry[2] for entry in entries]
    if trained:
        curves = [*curves, fitted.data.cache.get(("flipped", fitted.key), lambda: actual(fitted))]
        names, colors = [*names, _("as trained")], [*colors, "#8c8c8c"]
    traces = [
        t
        for line in zip(curves, colors, names, strict=True)
        for t in marks.curve_with_dot(RATES, *line)
    ]
    title = _("Accuracy under random flips")
    axes = (
        style.axis(_("share of the answers flipped"), (-0.01, 0.51), tickformat=".0%"),
        style.axis("", (0, 1.04), tickformat=".0%"),
    )
    outcome = single_flips(code)
    panels, wide = (
        [style.chart(title, traces, *axes, True), table.panel()],
        code.shape[1] > NARROW,
    )
    rows = [list(map(as_percent, row)) for row in np.column_stack([RATES, *curves])[::5]]
    said = _(
        "Of this code's {flips} single flips, {fixed} are corrected, {tied} tie and {lost} lose."
    )
    return Scene(
        panels[::-1] if wide else panels,
        Timeline.sweep(
            "flips", [_("{share:.0%} flipped").format(share=rate) for rate in RATES], RATES, 5
        ),
        [
            [
                rf"{text(name)}:\;{slot(percent(curve[i]))}"
                for name, curve in zip(names, curves, strict=True)
            ]
            for i in range(len(RATES))
        ],
        [
            table.verdict(),
            said.format(**outcome),
            _(
                "The colored curves start from perfect answers, with each code's length in the "
                "legend. All use Hamming distance and split ties evenly."
            ),
        ],
        split=0.72 if wide else 0.42,
        handlers={"flip": flip},
        notices=(missing_row(fitted.data, s) + training_notices(fitted, s)) if trained else [],
        narration=[story(brief.shape[1], *at) for at in zip(RATES, *curves[:2], strict=True)],
        in_play=Trends(
            [_("{share:.0%} flipped").format(share=rate) for rate in RATES],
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
