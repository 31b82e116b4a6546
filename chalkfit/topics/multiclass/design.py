"""Editing a code, and reading off how far apart its words are. Nothing is trained here."""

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
from .settings import MulticlassSettings
from .shared import DATA_OR_PAPER, fit_code, n_classes, strategy, uses_data
from .typed_answers import class_names
from .typed_code import as_changes, as_text, from_text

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


def scene(fitted: Fitted, settings: MulticlassSettings, _frames: Frames) -> Scene:
    """The timeline runs through the pairs of classes, the closest first."""
    classes = fitted.data.classes or class_names(settings)
    styles = fitted.data.styles or range(len(classes))
    code = code_for(settings, len(classes))
    (K, n), apart = code.shape, codes.distances(code, code)
    pairs = sorted(combinations(range(K), 2), key=lambda pair: apart[pair])[:MOST_PAIRS]
    table = CodeTable(code, classes, styles, extra_rows=1)
    between, draw = _("Hamming distances"), partial(editable, pairs)
    grid: Array = np.where(np.eye(K, dtype=bool), np.nan, apart)
    lit = [np.column_stack(marks.boxes([b - 0.5], b + 0.5, a - 0.5, a + 0.5)) for a, b in pairs]
    outline = marks.area(*moving(lit), "rgba(0,0,0,0)", edge=style.RED, width=3)
    side = class_grid(between, classes, [grid], over=[outline])
    corrects, least = code_design.corrects(code), apart[pairs[0]]
    count = rf"{text(_('wrong answers surely corrected'))}:\;"
    count += (
        slot(max(corrects, 0))
        if (code == 0).any() or corrects < 0
        else rf"\lfloor(d_{{\min}}-1)/2\rfloor={slot(max(corrects, 0))}"
    )
    found = code_design.defects(code, list(classes)) + code_design.redundancies(code)
    mend = [Remedy(_("Add a column"), as_changes(longer(code)))] if n < 400 else []
    names = [short(name, 12) for name in classes]
    labels = [f"{names[a]} – {names[b]}: {plain(apart[a, b])}" for a, b in pairs]
    cells = [[name, *row] for name, row in zip(classes, grid.tolist(), strict=True)]
    return Scene(
        [draw(table) if table.wide else table.drawn(draw), side],
        Timeline.sweep("pairs", labels, range(len(pairs)), 0, min(1.3 * len(pairs), 25)),
        [[rf"d_{{\min}}={number(least)}", count]] * len(pairs),
        captions(code, corrects),
        split=0.73 if table.wide else 0.6,
        tools=[Tool("grow", _("Add a column"), "button")],
        handlers=handlers(K),
        narration=[story(code, pair, names, apart[pair], least) for pair in pairs],
        in_play=_(
            "The red frames show where two classes have opposite signs. The closest pairs come "
            "first."
        ),
        notices=[Notice(finding, mend * (finding.kind == "equal_rows")) for finding in found[:4]],
        tables=[ResultTable(between, ["", *classes], cells)],
        facts={"distance": least, "corrects": corrects, "columns": n},
    )


def editable(pairs: list[tuple[int, int]], table: CodeTable) -> Panel:
    """The code, with frames where each pair of classes is opposed."""
    code, (K, n) = table.code, table.code.shape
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


def story(
    code: Indices, pair: tuple[int, int], names: list[str], apart: float, least: float
) -> str:
    """How far apart two classes are."""
    a, b = code[list(pair)]
    said = _("“{a}” and “{b}” have opposite signs in {count} of {total} columns: the red frames.")
    more = _("No pair is closer, so this one limits what the code can correct.") * bool(
        apart == least
    )
    if (a == b).all():
        said, more = _("“{a}” and “{b}” have the same code word, so no answer can part them."), ""
    if apart > (a * b == -1).sum() and more:
        more = _("Each column with a 0 adds ½, making a Hamming distance of {apart}: the least.")
    elif apart > (a * b == -1).sum():
        more = _("Each column with a 0 adds ½, which makes their Hamming distance {apart}.")
    return sentences(said, more).format(
        a=names[pair[0]], b=names[pair[1]], count=(a * b == -1).sum(), total=len(a),
        apart=plain(apart),
    )  # fmt: skip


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


def typed(now: Context) -> Iterator[Control]:
    """The whole matrix as text. Rows of uneven length are kept as typed, to be mended."""
    s, rows = now.settings, "\n".join(" ".join(row) for row in now.settings.matrix)
    lines = rows.translate(str.maketrans("pn", "+-"))
    if s.code != "edited":
        lines = as_text(code_for(s, n_classes(now)))
    yield TextBox("typed", _("One line per class"), value=lines, to=from_text)


CONTROLS = (*DATA_OR_PAPER, strategy, Group(N_("Type the code"), [typed]))

FACTS = {
    "distance": N_("the least distance between two code words"),
    "corrects": N_("how many wrong answers are surely corrected"),
    "columns": N_("the length of the code"),
}

VIEW = View("design", N_("Design"), CONTROLS, fit_code, scene, uses_data, facts=FACTS)
