"""The browser code that plays a `Scene`, and the Python code that packs a scene for it."""

from importlib.resources import files
from pathlib import Path

STATIC = Path(__file__).parent / "static"


def plotly_file(kind: str) -> Path:
    """Return the "basic" plotly.js, which loads sooner, or the "full" one, which also draws 3D."""
    if kind == "basic":
        return STATIC / "vendor" / "plotly-basic.min.js"
    return Path(str(files("plotly"))) / "package_data" / "plotly.min.js"


def styles() -> str:
    """Return the player's style sheets as one text. A later sheet overrides an earlier one."""
    sheets = ("player", "render/card", "lessons/strip", "classroom/class", "controls/presenting")
    return "".join((STATIC / f"{name}.css").read_text("utf-8") for name in sheets)
