"""A scene as one HTML file that plays from disk, with no network and no Python."""

import base64
import gzip
import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from chalkfit.drawing.scene import Notice
from chalkfit.i18n import _, language, worded
from chalkfit.player import STATIC, plotly_folder
from chalkfit.settings.address import Address
from chalkfit.topics.catalog import TOPICS

PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 8px 22px; font-family: system-ui, sans-serif; color: #1c2330; background: #fff; }}
h1 {{ margin: 0 0 4px; font-size: 23px; }}
main > p {{ margin: 4px 0; padding: 6px 12px; border-radius: 6px; background: #fbf0db; }}
main > .question {{ font-weight: 600; background: #e1eef7; }}
@media (min-width: 701px) {{ .cf-framed .cf-stage {{ height: 430px; }} }}
</style>
{libraries}
<main><h1>{title}</h1>{question}<div id="player"></div>{findings}</main>
<footer><small>{note}</small></footer>
<script type="application/json" id="scene">{scene}</script>
<script type="module">
import {{ open }} from "offline.js";
open({position});
</script>
</html>
"""


def offline_page(packed: str, address: Address, question: str, notices: Sequence[Notice]) -> str:
    """The same player and scene, at the same frame and zoom, but without any gesture."""
    note = _("A recording from Chalkfit. It contains the plotted data.")
    return PAGE.format(
        language=language.get(),
        title=escape(_(TOPICS[address.settings.page].question)),
        libraries=libraries(),
        question=f'<p class="question">{escape(question)}</p>' * bool(question),
        findings="".join(f"<p>{escape(worded(notice.finding))}</p>" for notice in notices),
        note=escape(note),
        scene=packed.replace("<", "\\u003c"),
        position=json.dumps(urlencode(address.position)),
    )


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
    plotly = base64.b64encode(
        gzip.compress((plotly_folder() / "plotly.min.js").read_bytes(), 6)
    ).decode()
    modules = {file.name: as_module(file) for file in STATIC.glob("*.js")}
    return (
        f"<!-- KaTeX:\n{(STATIC / 'vendor/katex.LICENSE').read_text('utf-8')}-->\n"
        f"<style>{katex}{(STATIC / 'player.css').read_text('utf-8')}</style>\n"
        f'<script type="application/gzip" id="plotly">{plotly}</script>\n'
        f'<script src="{as_module(STATIC / "vendor/katex.min.js")}"></script>\n'
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    )
