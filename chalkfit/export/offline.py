"""Scenes as one HTML file that plays from disk, with no network and no Python."""

import base64
import gzip
import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from chalkfit.i18n import _, language
from chalkfit.player import STATIC, plotly_folder, styles
from chalkfit.settings.address import Address

PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 8px 22px; font-family: system-ui, sans-serif; color: #1c2330; background: #fff; }}
header {{ display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center; }}
header select {{ max-width: 100%; padding: 4px; font: inherit; }}
h1 {{ margin: 0 0 4px; font-size: 23px; }}
@media (min-width: 701px) {{ .cf-framed .cf-stage {{ height: 430px; }} }}
</style>
{libraries}
<main><header id="head"><h1>{title}</h1></header><div id="player"></div></main>
<footer><small>{note}</small></footer>
<script type="application/json" id="deck">{deck}</script>
<script type="module">
import {{ open }} from "offline.js";
open();
</script>
</html>
"""


class Stop(NamedTuple):
    """A packed scene, and the frame and zoom to show it at."""

    packed: str
    address: Address


def offline_page(
    title: str, lessons: Sequence[tuple[dict[str, Any] | None, Mapping[str, Stop]]]
) -> str:
    """Each lesson has a slide, its own picture under "", and perhaps others. No gesture works."""
    scenes: dict[str, int] = {}
    deck = [
        {
            "slide": slide,
            "stops": {
                name: [scenes.setdefault(packed, len(scenes)), urlencode(address.position)]
                for name, (packed, address) in stops.items()
            },
        }
        for slide, stops in lessons
    ]
    whole = {"lessons": deck, "scenes": [compressed(scene.encode()) for scene in scenes]}
    return PAGE.format(
        language=language.get(),
        title=escape(title),
        libraries=libraries(),
        note=escape(_("A recording from Chalkfit. It contains the plotted data.")),
        deck=json.dumps(whole, ensure_ascii=False).replace("<", "\\u003c"),
    )


def compressed(content: bytes) -> str:
    """As text, which the browser unpacks."""
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def data_url(kind: str, content: bytes) -> str:
    """A file, as an address that holds it."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def as_module(file: Path) -> str:
    """A script as an address. Such an address has no folder, so modules go by bare names."""
    return data_url(
        "text/javascript;charset=utf-8", file.read_bytes().replace(b'from "./', b'from "')
    )


@cache
def libraries() -> str:
    """Plotly, which is large and so compressed; KaTeX with its fonts; and the player."""

    def font(face: re.Match[str]) -> str:
        file = STATIC / "vendor" / face[1]
        return (
            f"src:url({data_url('font/woff2', file.read_bytes())})"
            if file.exists()
            else "src:local(none)"
        )

    katex = re.sub(
        r"src:url\((fonts/[\w-]+\.woff2)\)[^}]*",
        font,
        (STATIC / "vendor/katex.min.css").read_text("utf-8"),
    )
    plotly = compressed((plotly_folder() / "plotly.min.js").read_bytes())
    modules = {file.name: as_module(file) for file in STATIC.glob("*.js")}
    return (
        f"<!-- KaTeX:\n{(STATIC / 'vendor/katex.LICENSE').read_text('utf-8')}-->\n"
        f"<style>{katex}{styles()}</style>\n"
        f'<script type="application/gzip" id="plotly">{plotly}</script>\n'
        f'<script src="{as_module(STATIC / "vendor/katex.min.js")}"></script>\n'
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    )
