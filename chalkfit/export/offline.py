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
from chalkfit.player import STATIC, plotly_file, styles
from chalkfit.settings.address import Address

from .templates import TEMPLATES

JAVASCRIPT = "text/javascript;charset=utf-8"
#: This matches an import statement. The first group ends where the module's path begins.
IMPORT = re.compile(r'^(import [^";]*")([^"]+)', re.MULTILINE)
#: This matches the sources of one font in KaTeX's style sheet. The group is its WOFF2 file.
FONT_SOURCES = re.compile(r"src:url\((fonts/[\w-]+\.woff2)\)[^}]*")
#: A scene is stored in pieces that begin at these keys. Many scenes have equal pieces.
PIECE = re.compile(r'(?="(?:traces|tracks|layout|timeline|terms|words)":)')
#: A packed scene holds this if it has a picture in three dimensions.
SURFACE = '"type":"surface"'


class Picture(NamedTuple):
    """A packed scene, and the address that gives the frame and the zoom to show it at."""

    packed: str
    address: Address


class RecordedLesson(NamedTuple):
    """A slide and its pictures, of which the main one is named ""."""

    slide: dict[str, Any] | None
    pictures: Mapping[str, Picture]
    #: For each setting of the dials: their values, the packed scene, and its link.
    variants: Sequence[tuple[dict[str, Any], str, str]] = ()
    #: This is HTML.
    mathematics: str = ""


def offline_page(
    title: str, lessons: Sequence[RecordedLesson], more: Mapping[str, Any] | None = None
) -> str:
    """Return the HTML. `more` has the other parts of the `Deck` that types.d.ts describes."""
    texts: dict[str, int] = {}

    def stored(text: str) -> int:
        return texts.setdefault(text, len(texts))

    def stored_scene(packed: str) -> list[int]:
        return [*map(stored, PIECE.split(packed))]

    deck = [
        {
            "slide": slide and slide | {"cover": ""},
            "cover": stored_scene((slide or {}).get("cover", "")),
            "pictures": {
                name: [stored_scene(packed), urlencode(address.position)]
                for name, (packed, address) in pictures.items()
            },
            "variants": [[values, stored_scene(packed), link] for values, packed, link in variants],
            "mathematics": stored(mathematics),
        }
        for slide, pictures, variants, mathematics in lessons
    ]
    return TEMPLATES.get_template("offline.html.jinja").render(
        embedded_files("full" if any(SURFACE in text for text in texts) else "basic"),
        language=language.get(),
        title=title,
        note=_("A recording from Chalkfit. It contains the plotted data."),
        deck={"lessons": deck, "texts": [compress(one.encode()) for one in texts], **(more or {})},
    )


@cache
def embedded_files(plotly: str) -> dict[str, Any]:
    """Return the scripts, styles and fonts of an offline page, with this kind of Plotly."""
    vendor = STATIC / "vendor"
    katex_styles = FONT_SOURCES.sub(embed_font, (vendor / "katex.min.css").read_text("utf-8"))
    return {
        "katex_license": (vendor / "katex.LICENSE").read_text("utf-8"),
        "plotly_license": (vendor / "plotly.LICENSE").read_text("utf-8"),
        "katex": data_url(JAVASCRIPT, (vendor / "katex.min.js").read_bytes()),
        "styles": katex_styles + styles(),
        "plotly": compress(plotly_file(plotly).read_bytes()),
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
