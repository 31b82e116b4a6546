"""Our own browser code, as a Streamlit component."""

import json
from functools import cache
from typing import Any

import streamlit as st

from chalkfit.i18n import _
from chalkfit.player import STATIC
from chalkfit.server.routes import assets


def show_component(
    module: str, key: str, data: dict[str, Any], scene: str = "", **callbacks: Any
) -> None:
    """Show a component: the JavaScript module renders this data, and a packed scene if it has one.

    As on the live channel, the scene follows one line of JSON. Streamlit passes bytes on as they
    are, but it would encode a dictionary twice.
    """
    failure = _("This part of the page could not be loaded. Check the connection, and reload.")
    head = json.dumps({"base": assets(), "module": module, "failure": failure} | data)
    loader()(key=key, data=f"{head}\n{scene}".encode(), **callbacks)


@cache
def loader() -> Any:
    """Register the one component. It has no shadow DOM, because KaTeX needs the page's styles."""
    script = (STATIC / "loader.js").read_text("utf-8")
    return st.components.v2.component("chalkfit", js=script, isolate_styles=False)
