"""A scene as one HTML file that plays from disk, with no network and no Python."""

import base64
import json
import re
from functools import cache
from html import escape
from pathlib import Path

from chalkfit.i18n import _, language
from chalkfit.player import STATIC, plotly_folder

PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 12px 22px; font-family: system-ui, sans-serif; }}
h1 {{ font-size: 23px; }}
</style>
{libraries}
<main><h1>{title}</h1></main>
<footer><small>{note}</small></footer>
<script type="application/json" id="scene">{scene}</script>
<script type="module">
import {{ Player }} from "player.js";
const player = new Player(document.querySelector("main"), {{ Plotly, katex }});
player.load(document.querySelector("#scene").textContent);
</script>
</html>
"""


def offline_page(packed: str, title: str) -> bytes:
    """The same player and scene, without the gestures, which need Python."""
    scene = json.dumps(json.loads(packed) | {"tools": []}, ensure_ascii=False).replace(
        "<", "\\u003c"
    )
    note = _(
        "A recording from Chalkfit. It contains the plotted data, and clicks on the pictures "
        "change nothing."
    )
    fields = {"title": escape(title), "note": escape(note), "language": language.get()}
    return PAGE.format(libraries=libraries(), scene=scene, **fields).encode()


def data_url(kind: str, content: bytes) -> str:
    """A file, as an address that holds it."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def script(file: Path) -> str:
    """A script as an address. Such an address has no folder, so modules go by bare names."""
    return data_url(
        "text/javascript;charset=utf-8", file.read_bytes().replace(b'from "./', b'from "')
    )


@cache
def libraries() -> str:
    """Plotly, KaTeX with its fonts, and the player."""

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
    modules = {file.name: script(file) for file in STATIC.glob("*.js")}
    return (
        f"<!-- KaTeX:\n{(STATIC / 'vendor/katex.LICENSE').read_text('utf-8')}-->\n"
        f"<style>{katex}{(STATIC / 'player.css').read_text('utf-8')}</style>\n"
        f'<script src="{script(plotly_folder() / "plotly.min.js")}"></script>\n'
        f'<script src="{script(STATIC / "vendor/katex.min.js")}"></script>\n'
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    )
