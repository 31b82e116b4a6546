"""Our own browser code, as a Streamlit component."""

from functools import cache
from typing import Any

import streamlit as st

from chalkfit.i18n import _
from chalkfit.player import STATIC
from chalkfit.server.routes import assets


def show_component(module: str, key: str, data: dict[str, Any], **callbacks: Any) -> None:
    """Show a component: the JavaScript module renders this data."""
    failure = _("This part of the page could not be loaded. Check the connection, and reload.")
    loading = {"base": assets(), "module": module, "failure": failure}
    loader()(key=key, data=loading | data, **callbacks)


@cache
def loader() -> Any:
    """Register the one component. It has no shadow DOM, because KaTeX needs the page's styles."""
    script = (STATIC / "loader.js").read_text("utf-8")
    return st.components.v2.component("chalkfit", js=script, isolate_styles=False)
