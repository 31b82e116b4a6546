"""Drawing the product as a table of factors, and as a waterfall chart of log-odds."""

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
    """Return the vertical axis. Both panels use it, so that a bar is level with its factor."""
    return style.bare((max(evidence.rows + 1.7, 8), -1.6))


def table_panel(evidence: Evidence) -> Panel:
    """Draw a row for each factor, followed by the products and the posteriors."""
    narrow = optional("phone", lambda: table(evidence, True))
    return replace(table(evidence, False), on_a_phone=narrow)


def table(evidence: Evidence, narrow: bool) -> Panel:
    """Draw the table for one width of screen.

    On a narrow screen, each label is above its row, and three classes are shown without fractions.
    """
    n, names = evidence.rows, evidence.data.classes
    heights = np.r_[np.arange(n), n + 0.2, n + 1.15]
    size = 15 if n < 10 and len(evidence.leaders) < 3 and not narrow else 13

    def column(cells: list[list[str]], ends: list[list[str]]) -> Staged:
        return Staged(
            [[*c, *[""] * (n - len(c)), *end] for c, end in zip(cells, ends, strict=True)]
        )

    labels = [[literal(f.label, 28) for f in factors] for factors in evidence.frames]
    # If each frame adds a factor, the newest one is highlighted.
    newest = [len(factors) - 1 for factors in evidence.frames if len(evidence.frames[0]) < n]
    bands = [np.column_stack(marks.boxes([0], 1, i - 0.47, i + 0.47)) for i in newest]
    highlight = style.tint(style.GREEN, 0.16)
    traces = [marks.for_term("factor", marks.area(*moving(bands), highlight))] if bands else []
    texts = column(labels, [[_("product"), _("posterior")]] * len(labels))
    offset = 0.21 if narrow else 0
    traces += [
        marks.line([0, 1, None, 0, 1], [-0.5, -0.5, None, n - 0.4, n - 0.4], style.MUTED, 1),
        marks.words(np.zeros(n + 2), heights - offset, texts, size=size, at="middle right"),
    ]
    if narrow:
        between = np.arange(1, n) - 0.5
        rules = marks.segments(0 * between, 1), marks.segments(between, between)
        traces.insert(0, marks.line(*rules, style.FAINT, 1))
    start = 0 if narrow else 0.3
    for i, k in enumerate(evidence.leaders):
        x = start + (0.99 - start) * (i + 1) / len(evidence.leaders)
        style_index = evidence.data.styles[k]
        with_fraction = not narrow or len(evidence.leaders) < 3
        cells = [[f.cell(k, with_fraction) for f in factors] for factors in evidence.frames]
        ends = [
            [f"<b>{from_log(j[k], 3)}</b>", f"<b>{evidence.share(frame, k)}</b>"]
            for frame, j in enumerate(evidence.joints)
        ]
        head = f"<b>{style.glyph(style_index)} {literal(names[k], 14)}</b>"
        traces.append(marks.words([x], [-1], [head], style.color(style_index), 15, "middle left"))
        texts = column(cells, ends)
        traces.append(
            marks.words(np.full(n + 2, x), heights + offset, texts, size=size, at="middle left")
        )
    title = _("The product, factor by factor")
    frame = style.layout(title, style.bare((0, 1)), y_axis(evidence))
    frame["margin"] |= {"l": 4, "b": 4} if narrow else {"l": 4}
    frame["meta"] = {"height": 30 + 40 * (max(n + 1.7, 8) + 1.6)}
    return Panel(traces, frame, evidence.verdict(-1))


def axis_span(sums: list[Array]) -> Span:
    """Return an axis range with room for these running sums and their labels."""
    finite = [value for values in sums for value in values[np.isfinite(values)]]
    return padded(min([*finite, -1]), max([*finite, 1]), 0.28)


@np.errstate(invalid="ignore")
def waterfall_panel(evidence: Evidence, others: Sequence[Evidence], named: bool = False) -> Panel:
    """Draw how each factor changes the log-odds between the two likeliest classes.

    The axis also has room for `others`, which is the same case under other smoothing. So it does
    not move when α changes.
    """
    a, b = evidence.rivals
    n = evidence.rows
    names = evidence.data.classes
    log_ratios = [np.array([f.logs[b] - f.logs[a] for f in factors]) for factors in evidence.frames]
    ends = [np.r_[0, np.cumsum(log_ratio)] for log_ratio in log_ratios]
    usual = [np.cumsum([f.logs[b] - f.logs[a] for f in other.frames[-1]]) for other in others]
    low, high = axis_span(usual or ends)
    if not all(low < value < high for end in ends for value in end[np.isfinite(end)]):
        low, high = axis_span(usual + ends)
    ends = [np.clip(end, low, high) for end in ends]

    def bars(sign: int) -> list[Array]:
        chosen = [np.flatnonzero(sign * log_ratio > 0) for log_ratio in log_ratios]
        return [
            np.column_stack(marks.boxes(e[i], e[i + 1], i - 0.33, i + 0.33))
            for e, i in zip(ends, chosen, strict=True)
        ]

    def label(log_ratio: float, factor: Factor, named: bool) -> str:
        sign = "+" if log_ratio > 0 else ""
        value = (
            "0/0"
            if np.isnan(log_ratio)
            else sign + plain(log_ratio, 3 if abs(log_ratio) >= 1 else 2)
        )
        return f" {value} {literal(factor.label, 22) if named else ''}"

    def label_places(sums: Array) -> Array:
        """Put each label at its bar's right end, or near its start if the bar is infinite."""
        right = np.maximum(sums[:-1], sums[1:])
        return np.nan_to_num(np.where(right < high, right, np.minimum(sums[:-1], 0)))

    x = [label_places(sums) for sums in ends]
    y = [np.arange(len(log_ratio)) for log_ratio in log_ratios]
    texts = [
        list(map(label, log_ratio, factors, (named and i < 2 for i in range(n))))
        for log_ratio, factors in zip(log_ratios, evidence.frames, strict=True)
    ]
    totals = [np.column_stack(marks.boxes(0, e[-1:], n - 0.15, n + 0.55)) for e in ends]
    traces = [
        marks.line([0, 0], [-0.5, n + 0.55], style.MUTED, 1, dash="dot"),
        marks.area(*moving(bars(-1)), style.color(evidence.data.styles[a])),
        marks.area(*moving(bars(1)), style.color(evidence.data.styles[b])),
        marks.area(*moving(totals), style.MUTED),
        marks.words(Staged(x), Staged(y), Staged(texts), at="middle right"),
        marks.words([0], [n + 1.15], [_("the sum")]),
    ]
    title = _("The same in logs: evidence adds up")
    toward = f"← {literal(names[a], 14)}   {_('log-odds')}   {literal(names[b], 14)} →"
    frame = style.layout(title, style.axis(toward, (low, high)), y_axis(evidence))
    frame["margin"]["l"] = 10
    frame["meta"] = {"height": 70 + 21 * (max(n + 1.7, 8) + 1.6)}
    return Panel(traces, frame, title)
