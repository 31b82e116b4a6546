"""One module per page. Each has `scene(dataset, settings)`."""

from importlib import import_module
from typing import Any


def view_of(page: str) -> Any:
    """The `scene` function of the page with this address."""
    return import_module(f"{__name__}.{page.replace('-', '_') or 'start'}").scene
