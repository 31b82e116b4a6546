"""Editing a code, and reading off how far apart its words are. Nothing is trained here."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.multiclass import code_design, codes
from chalkfit.i18n import _
from chalkfit.scenes import marks, style
from chalkfit.scenes.class_grid import class_grid
from chalkfit.scenes.regions import moving
from chalkfit.scenes.scene import (
    Changes,
    Gesture,
    Handler,
    Notice,
    Remedy,
    Scene,
    Sheet,
    Timeline,
    Tool,
)
from chalkfit.scenes.style import plain
from chalkfit.scenes.tex import number, slot, text
from chalkfit.settings.pages import MulticlassSettings

from .presets import as_changes, code_for
from .table import CodeTable

MOST_PAIRS = 45


def handlers(k: int) -> dict[str, Handler]:
    """Each starts from the code as it is by then, as clicks may arrive several at a time."""

    def cycle(now: MulticlassSettings, gesture: Gesture) -> Changes:
        code = code_for(now, k).copy()
        column, row = divmod(gesture.mark, k)
        if column < code.shape[1]:
            code[row, column] = {1: -1, -1: 0, 0: 1}[code[row, column]]
        return as_changes(code)

    def remove(now: MulticlassSettings, gesture: Gesture) -> Changes:
        code = code_for(now, k)
        return as_changes(code[:, np.arange(code.shape[1]) != gesture.mark])

    return {
        "cell": cycle,
        "drop": remove,
        "grow": lambda now, _gesture: as_changes(longer(code_for(now, k))),
    }


def longer(code: Indices) -> Indices:
    """The code with the new column that helps it most, or with a repeat if none is left."""
    pool = code_design.candidates(len(code), 300, bool((code == 0).any()), np.random.default_rng(0))
    grown = code_design.grown(code_design.oriented(code.T), pool, code.shape[1] + 1)
    return np.column_stack([code, grown[:, -1]])


def design_scene(
    settings: MulticlassSettings, classes: Sequence[str], styles: Sequence[int]
) -> Scene:
    """The timeline runs through the pairs of classes, the closest first."""
    code = code_for(settings, len(classes))
    (K, n), apart = code.shape, codes.distances(code, code)
    pairs = sorted(combinations(range(K), 2), key=lambda pair: apart[pair])[:MOST_PAIRS]
    table, (columns, rows) = (
        CodeTable(code, classes, styles, extra_rows=1),
        np.indices((n, K)).reshape(2, -1),
    )
    opposed = [
        table.where(
            np.isin(np.arange(K), pair)[:, None] & (code[pair[0]] * code[pair[1]] == -1), 0.1
        )
        for pair in pairs
    ]
    traces = [
        *table.matrix(),
        marks.area(
            *moving(opposed), "rgba(0,0,0,0)", edge=style.RED, width=2.5 if table.cell > 20 else 1.2
        ),
        table.handles(rows, columns, np.arange(n * K), "cell"),
    ]
    if table.cell >= 9:
        traces.append(
            marks.words(table.x(np.arange(n)), np.full(n, K), ["×"] * n, style.MUTED, table.font)
        )
        traces.append(table.handles(np.full(n, K), np.arange(n), np.arange(n), "drop"))
    title, between = (
        _("Click a cell for +1, −1 or 0, or × to remove a column"),
        _("Hamming distances"),
    )
    grid: Array = np.where(np.eye(K, dtype=bool), np.nan, apart)
    lit = [np.column_stack(marks.boxes([b - 0.5], b + 0.5, a - 0.5, a + 0.5)) for a, b in pairs]
    side = class_grid(
        between,
        classes,
        [grid],
        over=[marks.area(*moving(lit), "rgba(0,0,0,0)", edge=style.RED, width=3)],
    )

    corrects, least = code_design.corrects(code), apart[pairs[0]]
    count = rf"{text(_('wrong answers surely corrected'))}:\;"
    count += (
        slot(max(corrects, 0))
        if (code == 0).any()
        else rf"\lfloor(d_{{\min}}-1)/2\rfloor={slot(max(corrects, 0))}"
    )
    found = code_design.defects(code, list(classes)) + code_design.redundancies(code)
    mend = [Remedy(_("Add a column"), as_changes(longer(code)))] if n < 400 else []
    return Scene(
        [table.panel(traces, title, title), side],
        Timeline.sweep(
            "pairs",
            [
                f"{style.short(classes[a], 12)} – {style.short(classes[b], 12)}: "
                f"{plain(apart[a, b])}"
                for a, b in pairs
            ],
            range(len(pairs)),
            0,
            min(1.3 * len(pairs), 25),
        ),
        [[rf"d_{{\min}}={number(least)}", count]] * len(pairs),
        captions(code, corrects),
        split=0.73 if table.wide else 0.6,
        tools=[Tool("grow", _("Add a column"), "button")],
        handlers=handlers(K),
        notices=[Notice(finding, mend * (finding.kind == "equal_rows")) for finding in found[:4]],
        sheets=[
            Sheet(
                between,
                ["", *classes],
                [[name, *row] for name, row in zip(classes, grid.tolist(), strict=True)],
            )
        ],
        facts={"distance": least, "corrects": corrects},
    )


def captions(code: Indices, corrects: int) -> list[str]:
    """What the code promises."""
    said = []
    if (code == 0).any():
        said.append(
            _(
                "A 0 counts ½ in the distances, but the guarantee assumes that a classifier may "
                "answer anything about a class it never saw."
            )
        )
    if corrects < 0:
        said.append(_("A class can tie or lose even when no answer is wrong."))
    elif corrects == 0:
        said.append(_("This code guarantees no correction."))
    return said
