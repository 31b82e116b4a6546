"""The view in which the user edits a code and sees its distances. Nothing is trained here."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.multiclass import code_design, codes
from chalkfit.controls.kinds import Context, Control, Group, TextBox
from chalkfit.drawing import marks, style
from chalkfit.drawing.class_grid import class_grid
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Gesture, Handler, Notice, Panel, Remedy, Scene, Timeline, Tool
from chalkfit.drawing.tex import number, slot, text
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences, short
from chalkfit.models.codes import code_for
from chalkfit.models.fitted import Fitted
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable
from chalkfit.settings.declaring import Changes
from chalkfit.topics.declaration import View

from .code_table import CodeTable
from .controls import DATA_OR_PAPER, n_classes, strategy
from .fitting import fit_code, uses_data
from .settings import MulticlassSettings
from .typed_answers import class_names
from .typed_code import as_changes, as_text, from_text

MOST_PAIRS = 45


def handlers(k: int) -> dict[str, Handler]:
    """Return the click handlers. Each reads the latest code, as clicks can arrive in a batch."""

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
        "grow": lambda now, _gesture: as_changes(with_new_column(code_for(now, k))),
    }


def with_new_column(code: Indices) -> Indices:
    """Return the code with the most helpful new column, or with a repeat if none is left."""
    pool = code_design.candidates(len(code), 300, bool((code == 0).any()), np.random.default_rng(0))
    grown = code_design.grown(code_design.oriented(code.T), pool, code.shape[1] + 1)
    return np.column_stack([code, grown[:, -1]])


def scene(fitted: Fitted, settings: MulticlassSettings, _frames: Frames) -> Scene:
    """Draw one frame for each pair of classes, the closest pair first."""
    classes = fitted.data.classes or class_names(settings)
    styles = fitted.data.styles or range(len(classes))
    code = code_for(settings, len(classes))
    K, n = code.shape
    distance = codes.distances(code, code)
    pairs = sorted(combinations(range(K), 2), key=lambda pair: distance[pair])[:MOST_PAIRS]
    table = CodeTable(code, classes, styles, extra_rows=1)
    title = _("Hamming distances")
    draw = partial(code_panel, pairs)
    grid: Array = np.where(np.eye(K, dtype=bool), np.nan, distance)
    pair_cells = [
        np.column_stack(marks.boxes([b - 0.5], b + 0.5, a - 0.5, a + 0.5)) for a, b in pairs
    ]
    outline = marks.area(*moving(pair_cells), "rgba(0,0,0,0)", edge=style.RED, width=3)
    side = class_grid(title, classes, [grid], over=[outline])
    corrects = code_design.corrects(code)
    least = distance[pairs[0]]
    findings = code_design.defects(code, list(classes)) + code_design.redundancies(code)
    remedies = [Remedy(_("Add a column"), as_changes(with_new_column(code)))] if n < 400 else []
    names = [short(name, 12) for name in classes]
    labels = [f"{names[a]} – {names[b]}: {plain(distance[a, b])}" for a, b in pairs]
    cells = [[name, *row] for name, row in zip(classes, grid.tolist(), strict=True)]
    return Scene(
        [draw(table) if table.wide else table.drawn(draw), side],
        Timeline.sweep("pairs", labels, range(len(pairs)), 0, min(1.3 * len(pairs), 25)),
        [formulas(code, least, corrects)] * len(pairs),
        captions(code, corrects),
        split=0.73 if table.wide else 0.6,
        tools=[Tool("grow", _("Add a column"), "button")],
        handlers=handlers(K),
        narration=[describe_pair(code, pair, names, distance[pair], least) for pair in pairs],
        in_play=_(
            "The red frames show where two classes have opposite signs. The closest pairs come "
            "first."
        ),
        notices=[Notice(f, remedies if f.kind == "equal_rows" else []) for f in findings[:4]],
        tables=[ResultTable(title, ["", *classes], cells)],
        facts={"distance": least, "corrects": corrects, "columns": n},
    )


def formulas(code: Indices, least: float, corrects: int) -> list[str]:
    """Return the formulas for the least distance, and for the errors that it corrects."""
    rule = "" if (code == 0).any() or corrects < 0 else r"\lfloor(d_{\min}-1)/2\rfloor="
    count = rf"{text(_('wrong answers surely corrected'))}:\;{rule}{slot(max(corrects, 0))}"
    return [rf"d_{{\min}}={number(least)}", count]


def code_panel(pairs: list[tuple[int, int]], table: CodeTable) -> Panel:
    """Draw the clickable code, and outline the cells in which each pair has opposite signs."""
    code = table.code
    K, n = table.code.shape
    columns, rows = np.indices((n, K)).reshape(2, -1)
    opposed = [
        table.where(
            np.isin(np.arange(K), pair)[:, None] & (code[pair[0]] * code[pair[1]] == -1), 0.1
        )
        for pair in pairs
    ]
    traces = [
        *table.matrix(),
        marks.for_term("hamming", table.frames(opposed)),
        table.handles(rows, columns, np.arange(n * K), "cell"),
    ]
    if table.cell >= 9:
        traces.append(
            marks.words(table.x(np.arange(n)), np.full(n, K), ["×"] * n, style.MUTED, table.font)
        )
        traces.append(table.handles(np.full(n, K), np.arange(n), np.arange(n), "drop"))
    title = _("The code")
    invitation = _("Click a cell for +1, −1 or 0, or × to remove a column")
    return replace(table.panel(traces, title, title), invitation=invitation)


def describe_pair(
    code: Indices, pair: tuple[int, int], names: list[str], distance: float, least: float
) -> str:
    """Say how far apart the code words of two classes are."""
    a, b = code[list(pair)]
    template = _(
        "“{a}” and “{b}” have opposite signs in {count} of {total} columns: the red frames."
    )
    opposite = (a * b == -1).sum()
    more = ""
    if distance == least:
        more = _("No pair is closer, so this one limits what the code can correct.")
    if (a == b).all():
        template = _("“{a}” and “{b}” have the same code word, so no answer can part them.")
        more = ""
    if distance > opposite and more:
        more = _("Each column with a 0 adds ½, making a Hamming distance of {apart}: the least.")
    elif distance > opposite:
        more = _("Each column with a 0 adds ½, which makes their Hamming distance {apart}.")
    return sentences(template, more).format(
        a=names[pair[0]], b=names[pair[1]], count=opposite, total=len(a), apart=plain(distance)
    )


def captions(code: Indices, corrects: int) -> list[str]:
    """Return the captions that say how many errors the code is sure to correct."""
    texts = []
    if (code == 0).any():
        texts.append(
            _(
                "A 0 counts ½ in the distances, but the guarantee assumes that a classifier may "
                "answer anything about a class it never saw."
            )
        )
    if corrects < 0:
        texts.append(_("A class can tie or lose even when no answer is wrong."))
    elif corrects == 0:
        texts.append(_("This code guarantees no correction."))
    return texts


def code_box(now: Context) -> Iterator[Control]:
    """Yield the text box for the whole code. Rows of unequal length are kept as they were typed."""
    s = now.settings
    rows = "\n".join(" ".join(row) for row in now.settings.matrix)
    lines = rows.translate(str.maketrans("pn", "+-"))
    if s.code != "edited":
        lines = as_text(code_for(s, n_classes(now)))
    yield TextBox("typed", _("One line per class"), value=lines, to=from_text)


CONTROLS = (*DATA_OR_PAPER, strategy, Group(N_("Type the code"), [code_box]))

FACTS = {
    "distance": N_("the least distance between two code words"),
    "corrects": N_("how many wrong answers are surely corrected"),
    "columns": N_("the length of the code"),
}

VIEW = View("design", N_("Design"), CONTROLS, fit_code, scene, uses_data, facts=FACTS)
