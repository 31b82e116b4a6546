"""Colors, shapes and layout that all figures share."""

import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.window import Span
from chalkfit.i18n.formatting import short

from .scene import Panel, Trace

# The player fills these in from the page's theme.
INK, MUTED, FAINT, PAPER = "var(--ink)", "var(--muted)", "var(--faint)", "var(--paper)"

# Okabe and Ito's color-blind-safe palette, with three of Paul Tol's, at tones that show on
# both white and near-black.
BLUE = "#2b83c6"
ORANGE = "#e69500"
GREEN = "#009e73"
PINK = "#cc79a7"
RED = "#d55e00"
SKY = "#56b4e9"
VIOLET = "#8172d5"
PALETTE = (BLUE, ORANGE, GREEN, PINK, VIOLET, RED, SKY, "#999933", "#b5506e", "#8c8c8c")
SHAPES = (
    "circle", "triangle-up", "square", "diamond", "cross", "triangle-down", "star", "x", "pentagon",
    "hexagram", "diamond-tall",
)  # fmt: skip
GLYPHS = "●▲■◆✚▼★✖⬟✶♦"


def color(style: int) -> str:
    """Return a class's color."""
    return PALETTE[style % len(PALETTE)]


def shape(style: int) -> str:
    """Return a class's marker. With 10 colors and 11 shapes, no combination repeats."""
    return SHAPES[style % len(SHAPES)]


def size(style: int, base: float) -> float:
    """Return a marker size at which this class's shape looks as large as a circle."""
    return base * {"circle": 1, "square": 0.92, "diamond": 0.95}.get(shape(style), 1.25)


def glyph(style: int) -> str:
    """Return a class's marker, as a character."""
    return GLYPHS[style % len(GLYPHS)]


def tint(color: str, opacity: float) -> str:
    """Return a transparent version of a color. `INK` depends on the theme, so it becomes gray."""
    red, green, blue = bytes.fromhex("808080" if color == INK else color[1:])
    return f"rgba({red},{green},{blue},{opacity:.3g})"


def literal(text: str, most: int = 40) -> str:
    """Shorten and escape a user's text, so that Plotly reads no tag, template or TeX in it."""
    return html.escape(short(text, most), quote=False).replace("$", "&#36;").replace("%", "&#37;")


def axis(title: str, span: Span | None, log: bool = False, **more: Any) -> dict[str, Any]:
    """Return an axis with this range, or an automatic range. `title` must already be escaped."""
    limits = {"range": [float(np.log10(v) if log else v) for v in span]} if span else {}
    return {
        "title": {"text": title, "font": {"size": 14}, "standoff": 6},
        "type": "log" if log else "linear",
        "gridcolor": FAINT, "linecolor": MUTED, "showline": True, "ticks": "", "zeroline": False,
        "automargin": True, "exponentformat": "power", "minexponent": 4, "ticklabelstandoff": 3,
    } | limits | more  # fmt: skip


def round_ticks(low: float, high: float) -> Array:
    """Return a few round numbers inside a range."""
    rough = (high - low) / 4
    step = min(s for s in 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10]) if s >= rough)
    return np.arange(np.ceil(low / step), high / step) * step


def ticks(values: Sequence[float], texts: Sequence[str]) -> dict[str, Any]:
    """Return the options that give an axis these ticks."""
    return {"tickmode": "array", "tickvals": [float(v) for v in values], "ticktext": list(texts)}


def bare(span: Span, **more: Any) -> dict[str, Any]:
    """Return an axis that is not shown, for tables and drawings."""
    return {"range": [float(v) for v in span], "visible": False, "fixedrange": True} | more


def layout(
    title: str, x: dict[str, Any], y: dict[str, Any], legend: bool = False, **more: Any
) -> dict[str, Any]:
    """Return the layout of a figure. `title` must already be escaped."""
    return {
        "title": {
            "text": f"<b>{title}</b>", "font": {"size": 14}, "x": 0, "xref": "container",
            "y": 1, "yref": "container", "yanchor": "top", "pad": {"t": 5, "l": 4},
        },
        "xaxis": x, "yaxis": y,
        "margin": {"l": 54, "r": 10, "t": 50 if legend else 26, "b": 42},
        "font": {"size": 13, "color": INK},
        "paper_bgcolor": PAPER, "plot_bgcolor": PAPER,
        "showlegend": legend,
        "legend": {
            "orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 13},
            "bgcolor": "rgba(0,0,0,0)", "itemclick": False, "itemdoubleclick": False,
            "traceorder": "normal", "itemwidth": 30,
        },
        "hovermode": "closest",
        "hoverlabel": {"font": {"size": 13}},
    } | more  # fmt: skip


def with_corner_legend(frame: dict[str, Any]) -> dict[str, Any]:
    """Return the layout with its legend on the line of the title, which saves height."""
    return frame | {"showlegend": True, "legend": frame["legend"] | {"x": 1, "xanchor": "right"}}


def retitled(frame: dict[str, Any], title: str) -> dict[str, Any]:
    """Return the layout with another title."""
    return frame | {"title": frame["title"] | {"text": f"<b>{title}</b>"}}


def chart(
    title: str,
    traces: list[Trace],
    x: dict[str, Any],
    y: dict[str, Any],
    legend: bool = False,
    **more: Any,
) -> Panel:
    """Return a panel whose title is also its description for a screen reader."""
    return Panel(traces, layout(title, x, y, legend), title, **more)


def small(panel: Panel) -> Panel:
    """Return a main picture with the layout of a side panel."""
    frame = panel.layout | {"showlegend": False, "margin": panel.layout["margin"] | {"t": 26}}
    return replace(panel, layout=frame, weight=1.15)
