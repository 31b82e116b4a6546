"""A teacher's Markdown as HTML. It can hold TeX and quote facts, but no markup and no image."""

import math
import re
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from chalkfit.data import DataError
from chalkfit.i18n.formatting import percent, plain

QUOTE = re.compile(r"\{([A-Za-z_]\w*)(?::([^{}]*))?\}")
#: A sign, commas between thousands, so many digits, and a style.
STYLE = re.compile(r"\+?,?(\.[0-9]|\.1[0-5])?[fge%d]?")


def quote(state: StateInline, silent: bool) -> bool:
    """The rule that finds {fact} and {fact:.2f}. Formulas and code never come here."""
    if not (found := QUOTE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("fact", "", 0)
        token.content, token.info = found[1], found[2] or ""
    state.pos = found.end()
    return True


def formula(_renderer: Any, tokens: list[Token], i: int, _options: Any, _env: Any) -> str:
    """The player typesets it."""
    kind = "cf-tex" if tokens[i].type == "math_inline" else "cf-tex cf-display"
    return f'<span class="{kind}">{escape(tokens[i].content)}</span>'


def fact(_renderer: Any, tokens: list[Token], i: int, _options: Any, env: Any) -> str:
    """Its value, as a button if another picture shows it."""
    value, picture = env["look_up"](tokens[i].content)
    text = escape(number(value, tokens[i].info))
    return (
        f'<button type="button" data-other="{escape(picture)}">{text}</button>'
        if picture
        else f"<b>{text}</b>"
    )


MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image").enable("table")
MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
MARKDOWN.inline.ruler.push("fact", quote)
MARKDOWN.add_render_rule("fact", fact)
for kind in ("math_inline", "math_inline_double", "math_block"):
    MARKDOWN.add_render_rule(kind, formula)


def number(value: Any, style: str = "") -> str:
    """A fact in a sentence. Words stand as they are."""
    if isinstance(value, str | bool):
        return str(value).lower() if isinstance(value, bool) else value
    if not math.isfinite(value) or (not style and isinstance(value, float)):
        return plain(value)
    if share := re.fullmatch(r"\.(\d+)%", style):
        return percent(value, int(share[1])).replace("-", "−")
    style = re.sub(r"(\.\d+)?d", ".0f", style) or ","
    return format(value if style[-1] in ",+" else float(value), style).replace("-", "−")


def quoted(text: str) -> Iterator[str]:
    """The names of the facts in it."""
    for token in (child for block in MARKDOWN.parse(text) for child in block.children or ()):
        if token.type == "fact" and not STYLE.fullmatch(token.info):
            raise DataError(
                "no_style", "{style} is no way to write a number. Try {examples}.",
                style=[token.info[:20]], examples=[".2f", ".3g", ".0%"],
            )  # fmt: skip
        if token.type == "fact":
            yield token.content


def as_html(text: str, look_up: Callable[[str], tuple[Any, str]]) -> str:
    """`look_up` gives a fact's value, and the name of the other picture that shows it, if any."""
    for _name in quoted(text):  # refuses any other style of number
        pass
    return str(MARKDOWN.render(text, {"look_up": look_up}))
