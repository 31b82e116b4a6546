"""Write scenes as one HTML file that plays from disk, without a network and without Python."""

import base64
import gzip
import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from chalkfit.i18n import _, language
from chalkfit.player import STATIC, plotly_folder, styles
from chalkfit.settings.address import Address

from .templates import TEMPLATES

JAVASCRIPT = "text/javascript;charset=utf-8"
#: This matches an import statement. The first group ends where the module's path begins.
IMPORT = re.compile(r'^(import [^";]*")([^"]+)', re.MULTILINE)
#: This matches the sources of one font in KaTeX's style sheet. The group is its WOFF2 file.
FONT_SOURCES = re.compile(r"src:url\((fonts/[\w-]+\.woff2)\)[^}]*")


class Picture(NamedTuple):
    """A packed scene, and the address that gives the frame and the zoom to show it at."""

    packed: str
    address: Address


def offline_page(
    title: str, lessons: Sequence[tuple[dict[str, Any] | None, Mapping[str, Picture]]]
) -> str:
    """Return the HTML. A lesson is a slide and its pictures, of which the main one is named ""."""
    scenes: dict[str, int] = {}
    packed_lessons = [
        {
            "slide": slide,
            "pictures": {
                name: [scenes.setdefault(packed, len(scenes)), urlencode(address.position)]
                for name, (packed, address) in pictures.items()
            },
        }
        for slide, pictures in lessons
    ]
    return TEMPLATES.get_template("offline.html.jinja").render(
        embedded_files(),
        language=language.get(),
        title=title,
        note=_("A recording from Chalkfit. It contains the plotted data."),
        deck={"lessons": packed_lessons, "scenes": [compress(one.encode()) for one in scenes]},
    )


@cache
def embedded_files() -> dict[str, Any]:
    """Return the scripts, styles and fonts that every offline page contains."""
    vendor = STATIC / "vendor"
    katex_styles = FONT_SOURCES.sub(embed_font, (vendor / "katex.min.css").read_text("utf-8"))
    return {
        "katex_license": (vendor / "katex.LICENSE").read_text("utf-8"),
        "katex": data_url(JAVASCRIPT, (vendor / "katex.min.js").read_bytes()),
        "styles": katex_styles + styles(),
        "plotly": compress((plotly_folder() / "plotly.min.js").read_bytes()),
        "import_map": {"imports": embed_modules("offline.js", {})},
    }


def embed_modules(name: str, imports: dict[str, str]) -> dict[str, str]:
    """Add a module and all that it imports to an import map, as data URLs, and return the map.

    A data URL has no folder, so a browser cannot resolve a relative path in it. Each import
    therefore gets the module's name in the map, which is its path from the static folder.
    """

    def resolve(statement: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        embed_modules(imported, imports)
        return statement[1] + imported

    if name not in imports:
        source = IMPORT.sub(resolve, (STATIC / name).read_text("utf-8"))
        imports[name] = data_url(JAVASCRIPT, source.encode())
    return imports


def embed_font(sources: re.Match[str]) -> str:
    """Return the CSS that embeds a font. Chalkfit ships only the fonts that its formulas use."""
    file = STATIC / "vendor" / sources[1]
    if not file.exists():
        return "src:local(none)"
    return f"src:url({data_url('font/woff2', file.read_bytes())})"


def compress(content: bytes) -> str:
    """Return the content compressed with gzip, as base64 text."""
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def data_url(media_type: str, content: bytes) -> str:
    """Return a URL that contains the file itself."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
