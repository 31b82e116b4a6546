"""The browser component that plays a Scene, and the packing of a Scene for it."""

from importlib.resources import files
from pathlib import Path

STATIC = Path(__file__).parent / "static"


def plotly_folder() -> Path:
    """The folder with the plotly.js that the Python package ships."""
    return Path(str(files("plotly"))) / "package_data"


def styles() -> str:
    """The player's style sheets. A later one overrules an earlier."""
    sheets = ("player", "strip", "presenting")
    return "".join((STATIC / f"{name}.css").read_text("utf-8") for name in sheets)
