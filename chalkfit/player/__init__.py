"""The browser component that plays a Scene, and the packing of a Scene for it."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
