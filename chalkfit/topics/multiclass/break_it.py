"""Turning answers wrong at random, for a short code and a long one."""

import math
from dataclasses import replace

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.multiclass import codes
from algorithms.multiclass.decoding import bits
from chalkfit.controls.data import DATA
from chalkfit.drawing import marks, style
from chalkfit.drawing.scene import Scene, Timeline
from chalkfit.drawing.tex import slot, text
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import percent
from chalkfit.models.codes import code_for
from chalkfit.models.multiclass import FittedCode
from chalkfit.models.sheet import Sheet, as_percent
from chalkfit.topics.declaration import View

from .code_table import NARROW
from .distance_table import distances_of, flip
from .settings import MulticlassSettings
from .shared import CASE, DECODING, fit_code, learner, strategy, training_notices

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


def scene(fitted: FittedCode, s: MulticlassSettings) -> Scene:
    """Accuracy against the rate of flips, beside one case whose answers can be flipped by hand."""
    K = len(fitted.code)
    brief = code_for(replace(s, code="dense", length=math.ceil(math.log2(K))), K)
    long = code_for(replace(s, code="auto"), K)
    entries = [(_("this code"), fitted.code, style.RED), (_("short"), brief, style.VIOLET)]
    entries += [(_("long"), long, style.GREEN)] * (not np.array_equal(long, fitted.code))
    names = [f"{name} ({matrix.shape[1]})" for name, matrix, _color in entries] + [_("as trained")]
    curves = fitted.data.memo.get(
        ("flips", fitted.key, s.draw), lambda: [*(ideal(e[1]) for e in entries), actual(fitted)]
    )
    colors = [e[2] for e in entries] + ["#8c8c8c"]
    traces = [
        t for line in zip(curves, colors, names, strict=True) for t in marks.followed(RATES, *line)
    ]
    title = _("Accuracy under random flips")
    axes = (
        style.axis(_("share of the answers flipped"), (-0.01, 0.51), tickformat=".0%"),
        style.axis("", (0, 1.04), tickformat=".0%"),
    )
    table, outcome = distances_of(fitted, s, len(RATES)), single_flips(fitted.code)
    panels, wide = (
        [style.chart(title, traces, *axes, True), table.panel()],
        fitted.code.shape[1] > NARROW,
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
        notices=training_notices(fitted, s),
        sheets=[Sheet(title, [_("share of the answers flipped"), *names], rows)],
        facts=outcome,
    )


VIEW = View("break", N_("Break it"), (DATA, strategy, DECODING, learner(), CASE), fit_code, scene)
