"""Tying a scene's terms to their symbols in its formulas, and to their marks in its figures."""

import re
from collections.abc import Sequence
from functools import lru_cache

from chalkfit.drawing.scene import Scene, Term, Trace
from chalkfit.i18n import _

#: Parts of TeX in which a letter is no symbol, and any command.
NOT_SYMBOLS = (
    r"\\(?:text|operatorname|end)\{[^}]*\}|\\begin\{\w+\}\{\w*\}|\\math(?:rm|cal) \w"
    r"|\\\\(?:\[\w+\])?|_\w|_\{[^{}]*\}|\\(?:hat|bar) ?(?:\\[a-zA-Z]+|\w)|\\[a-zA-Z]+"
)


def pack_terms(scene: Scene) -> list[dict[str, str]]:
    """Each in the reader's language, and in the color of its marks."""
    traces = [trace for panel in scene.panels for trace in panel.traces if "legendgroup" in trace]
    colors: dict[str, str] = {}
    for trace in traces:  # a term with a mark for each class has no one color
        color = color_of(trace)
        colors[trace["legendgroup"]] = color * (colors.get(trace["legendgroup"], color) == color)
    return [
        {
            "id": term.id,
            "name": _(term.name),
            "symbol": term.symbol,
            "definition": _(term.definition),
            "color": colors.get(term.id, ""),
        }
        for term in scene.glossary
    ]


def color_of(trace: Trace) -> str:
    """Opaque, or none if it is the theme's own or changes."""
    look = trace.get("marker") or trace["line"]
    color = look["color"] if look.get("width", 1) else trace["fillcolor"]
    if not isinstance(color, str) or color.startswith("var"):
        return ""
    tinted = re.match(r"rgba\((\d+),(\d+),(\d+)", color)
    return f"#{bytes(map(int, tinted.groups())).hex()}" if tinted else color


def with_terms(tex: str, glossary: Sequence[Term]) -> str:
    """The formula, with each symbol that has a definition marked for the player."""
    return marked(tex, tuple(glossary))


@lru_cache(maxsize=512)
def marked(tex: str, glossary: tuple[Term, ...]) -> str:
    """The longest symbol wins, so that the gradient of J is not taken for J."""
    ids = {symbol: term.id for term in glossary for symbol in term.tex}
    symbols = [
        re.escape(symbol) + r"(?![a-zA-Z])" * bool(re.search(r"\\[a-zA-Z]+$", symbol))
        for symbol in sorted(ids, key=len, reverse=True)
    ]

    def mark(found: re.Match[str]) -> str:
        term = ids.get(found[0])
        return rf"{{\htmlData{{term={term}}}{{{found[0]}}}}}" if term else found[0]

    return re.sub("|".join([*symbols, NOT_SYMBOLS]), mark, tex)
