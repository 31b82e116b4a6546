"""The product as a table of factors, and as a waterfall of log-odds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.window import Span, padded
from chalkfit.drawing import marks, style
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Panel, Staged, optional
from chalkfit.drawing.style import literal
from chalkfit.i18n import _
from chalkfit.i18n.formatting import from_log, plain

from .evidence import Evidence, Factor


def y_axis(evidence: Evidence) -> dict[str, object]:
    """Both panels share it, so that a bar is level with its factor."""
    return style.bare((max(evidence.rows + 1.7, 8), -1.6))


def table_panel(evidence: Evidence) -> Panel:
    """A row for each factor, then the products and the posteriors."""
    narrow = optional("phone", lambda: table(evidence, True))
    return replace(table(evidence, False), on_a_phone=narrow)


def table(evidence: Evidence, narrow: bool) -> Panel:
    """Where it is narrow, each label stands above its row, and three classes lose their working."""
    n, names = evidence.rows, evidence.data.classes
    heights, size = (
        np.r_[np.arange(n), n + 0.2, n + 1.15],
        15 if n < 10 and len(evidence.leaders) < 3 and not narrow else 13,
    )

    def column(cells: list[list[str]], ends: list[list[str]]) -> Staged:
        return Staged(
            [[*c, *[""] * (n - len(c)), *end] for c, end in zip(cells, ends, strict=True)]
        )

    labels = [[literal(f.label, 28) for f in factors] for factors in evidence.frames]
    # Where frames add factors, the newest is lit.
    newest = [len(factors) - 1 for factors in evidence.frames if len(evidence.frames[0]) < n]
    bands = [np.column_stack(marks.boxes([0], 1, i - 0.47, i + 0.47)) for i in newest]
    glow = style.tint(style.GREEN, 0.16)
    traces = [marks.for_term("factor", marks.area(*moving(bands), glow))] if bands else []
    traces += [
        marks.line([0, 1, None, 0, 1], [-0.5, -0.5, None, n - 0.4, n - 0.4], style.MUTED, 1),
        marks.words(
            np.zeros(n + 2),
            heights - 0.21 * narrow,
            column(labels, [[_("product"), _("posterior")]] * len(labels)),
            size=size,
            at="middle right",
        ),
    ]
    if narrow:
        between = np.arange(1, n) - 0.5
        rules = marks.segments(0 * between, 1), marks.segments(between, between)
        traces.insert(0, marks.line(*rules, style.FAINT, 1))
    start = 0 if narrow else 0.3
    for i, k in enumerate(evidence.leaders):
        x = start + (0.99 - start) * (i + 1) / len(evidence.leaders)
        look, worked = evidence.data.styles[k], not narrow or len(evidence.leaders) < 3
        cells = [[f.cell(k, worked) for f in factors] for factors in evidence.frames]
        ends = [
            [f"<b>{from_log(j[k], 3)}</b>", f"<b>{evidence.share(frame, k)}</b>"]
            for frame, j in enumerate(evidence.joints)
        ]
        head = f"<b>{style.glyph(look)} {literal(names[k], 14)}</b>"
        traces.append(marks.words([x], [-1], [head], style.color(look), 15, "middle left"))
        traces.append(
            marks.words(
                np.full(n + 2, x),
                heights + 0.21 * narrow,
                column(cells, ends),
                size=size,
                at="middle left",
            )
        )
    title = _("The product, factor by factor")
    frame = style.layout(title, style.bare((0, 1)), y_axis(evidence))
    frame["margin"] |= {"l": 4, "b": 4} if narrow else {"l": 4}
    frame["meta"] = {"height": 30 + 40 * (max(n + 1.7, 8) + 1.6)}
    return Panel(traces, frame, evidence.verdict(-1))


def reach(sums: list[Array]) -> Span:
    """An axis for these running sums and their labels."""
    finite = [value for values in sums for value in values[np.isfinite(values)]]
    return padded(min([*finite, -1]), max([*finite, 1]), 0.28)


@np.errstate(invalid="ignore")
def waterfall_panel(
    evidence: Evidence, named: bool = False, others: Sequence[Evidence] = ()
) -> Panel:
    """Each factor pushes the log-odds toward one of the two leading classes.

    The axis also has room for `others`, the same case under other smoothing, and so stays put.
    """
    (a, b), n, names = evidence.rivals, evidence.rows, evidence.data.classes
    pushes = [np.array([f.logs[b] - f.logs[a] for f in factors]) for factors in evidence.frames]
    ends = [np.r_[0, np.cumsum(push)] for push in pushes]
    usual = [np.cumsum([f.logs[b] - f.logs[a] for f in other.frames[-1]]) for other in others]
    low, high = reach(usual or ends)
    if not all(low < value < high for end in ends for value in end[np.isfinite(end)]):
        low, high = reach(usual + ends)
    ends = [np.clip(end, low, high) for end in ends]

    def bars(sign: int) -> list[Array]:
        chosen = [np.flatnonzero(sign * push > 0) for push in pushes]
        return [
            np.column_stack(marks.boxes(e[i], e[i + 1], i - 0.33, i + 0.33))
            for e, i in zip(ends, chosen, strict=True)
        ]

    def label(push: float, factor: Factor, named: bool) -> str:
        value = (
            "0/0"
            if np.isnan(push)
            else "+" * bool(push > 0) + plain(push, 3 if abs(push) >= 1 else 2)
        )
        return f" {value} {literal(factor.label, 22) * named}"

    # A bar that runs off to infinity has its label where it starts.
    x = [
        np.nan_to_num(
            np.where(
                np.maximum(e[:-1], e[1:]) < high,
                np.maximum(e[:-1], e[1:]),
                np.minimum(e[:-1], 0),
            )
        )
        for e in ends
    ]
    texts = [
        list(map(label, push, factors, (named and i < 2 for i in range(n))))
        for push, factors in zip(pushes, evidence.frames, strict=True)
    ]
    totals = [np.column_stack(marks.boxes(0, e[-1:], n - 0.15, n + 0.55)) for e in ends]
    traces = [
        marks.line([0, 0], [-0.5, n + 0.55], style.MUTED, 1, dash="dot"),
        marks.area(*moving(bars(-1)), style.color(evidence.data.styles[a])),
        marks.area(*moving(bars(1)), style.color(evidence.data.styles[b])),
        marks.area(*moving(totals), style.MUTED),
        marks.words(
            Staged(x),
            Staged([np.arange(len(t)) for t in texts]),
            Staged(texts),
            at="middle right",
        ),
        marks.words([0], [n + 1.15], [_("the sum")]),
    ]
    title = _("The same in logs: evidence adds up")
    toward = f"← {literal(names[a], 14)}   {_('log-odds')}   {literal(names[b], 14)} →"
    frame = style.layout(title, style.axis(toward, (low, high)), y_axis(evidence))
    frame["margin"]["l"] = 10
    frame["meta"] = {"height": 70 + 21 * (max(n + 1.7, 8) + 1.6)}
    return Panel(traces, frame, title)
