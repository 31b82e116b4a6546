"""Link the terms of a scene's glossary to their symbols in formulas and their marks in figures."""

import re
from collections import defaultdict
from functools import lru_cache

from chalkfit.drawing.scene import Scene, Term, Trace
from chalkfit.i18n import _

#: This matches any TeX command, and the parts of a formula in which a letter is not a symbol.
NOT_SYMBOLS = (
    r"\\(?:text|operatorname|end)\{[^}]*\}|\\begin\{\w+\}\{\w*\}|\\math(?:rm|cal) \w"
    r"|\\\\(?:\[\w+\])?|_\w|_\{[^{}]*\}|\\(?:hat|bar) ?(?:\\[a-zA-Z]+|\w)|\\[a-zA-Z]+"
)


def pack_terms(scene: Scene) -> list[dict[str, str]]:
    """Return each term in the current language, with the color of its marks."""
    colors: dict[str, set[str]] = defaultdict(set)
    for panel in scene.panels:
        for trace in panel.traces:
            if "legendgroup" in trace:
                colors[trace["legendgroup"]].add(color_of(trace))
    return [
        {
            "id": term.id,
            "name": _(term.name),
            "symbol": term.symbol,
            "definition": _(term.definition),
            # A term with a mark for each class has no single color.
            "color": colors[term.id].pop() if len(colors[term.id]) == 1 else "",
        }
        for term in scene.glossary
    ]


def color_of(trace: Trace) -> str:
    """Return a trace's color without transparency, or "" if it varies or comes from the theme."""
    look = trace.get("marker") or trace["line"]
    color = look["color"] if look.get("width", 1) else trace["fillcolor"]
    if not isinstance(color, str) or color.startswith("var"):
        return ""
    tinted = re.match(r"rgba\((\d+),(\d+),(\d+)", color)
    return f"#{bytes(map(int, tinted.groups())).hex()}" if tinted else color


@lru_cache(maxsize=512)
def mark_terms(tex: str, glossary: tuple[Term, ...]) -> str:
    """Return the formula with a mark around each symbol that the glossary defines.

    The longest symbol is tried first, so the gradient of J is not taken for J.
    """
    ids = {symbol: term.id for term in glossary for symbol in term.tex}
    symbols = [
        re.escape(symbol) + r"(?![a-zA-Z])" * bool(re.search(r"\\[a-zA-Z]+$", symbol))
        for symbol in sorted(ids, key=len, reverse=True)
    ]

    def mark(found: re.Match[str]) -> str:
        term = ids.get(found[0])
        return rf"{{\htmlData{{term={term}}}{{{found[0]}}}}}" if term else found[0]

    return re.sub("|".join([*symbols, NOT_SYMBOLS]), mark, tex)
