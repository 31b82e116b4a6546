"""Turning answers wrong at random, for a short code and a long one."""

import math

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.multiclass import codes
from algorithms.multiclass.decoding import bits
from chalkfit.i18n import _
from chalkfit.scenes import marks, style
from chalkfit.scenes.scene import Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import percent
from chalkfit.scenes.tex import slot, text

from .bench import Bench
from .decoding import distances_of, flip
from .table import NARROW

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


def actual(bench: Bench) -> Array:
    """From the trained classifiers' answers on the training rows."""
    rows = np.random.default_rng(0).integers(len(bench.data.y), size=TRIALS)
    return accuracies(bench.code, bits(bench.margins(bench.data.X[rows])), bench.data.index[rows])


def single_flips(code: Indices) -> dict[str, int]:
    """What becomes of each code word with one of its signs turned."""
    classes, columns = np.nonzero(code)
    words = code[classes].copy()
    words[np.arange(len(words)), columns] *= -1
    earned = credit(code, words, classes)
    fixed, lost = int((earned == 1).sum()), int((earned == 0).sum())
    return {"flips": len(earned), "fixed": fixed, "tied": len(earned) - fixed - lost, "lost": lost}


def breaking_scene(bench: Bench) -> Scene:
    """Accuracy against the rate of flips, beside one case whose answers can be flipped by hand."""
    short = bench.with_settings(code="dense", length=math.ceil(math.log2(len(bench.code)))).code
    long = bench.with_settings(code="auto").code
    entries = [(_("this code"), bench.code, style.RED), (_("short"), short, style.VIOLET)]
    entries += [(_("long"), long, style.GREEN)] * (not np.array_equal(long, bench.code))
    names = [f"{name} ({code.shape[1]})" for name, code, _color in entries] + [_("as trained")]
    curves = bench.data.memo.get(
        ("flips", bench.key), lambda: [*(ideal(e[1]) for e in entries), actual(bench)]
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
    table, outcome = distances_of(bench, len(RATES)), single_flips(bench.code)
    panels, wide = (
        [Panel(traces, style.layout(title, *axes, True), title), table.panel()],
        bench.code.shape[1] > NARROW,
    )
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
        notices=bench.notices(),
        sheets=[
            Sheet(
                title,
                [_("share of the answers flipped"), *names],
                [
                    [f"{r:.0%}", *map(percent, row)]
                    for r, row in zip(RATES[::5], np.array(curves).T[::5], strict=True)
                ],
            )
        ],
        facts=outcome,
    )
