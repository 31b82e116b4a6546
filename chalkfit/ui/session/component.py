"""Our own browser code, as a Streamlit component."""

from functools import cache
from typing import Any

import streamlit as st

from chalkfit.i18n import _
from chalkfit.player import STATIC
from chalkfit.server.routes import assets


def mounted(module: str, key: str, data: dict[str, Any], **callbacks: Any) -> None:
    """Have a module render this data."""
    failure = _("This part of the page could not be loaded. Check the connection, and reload.")
    loading = {"base": assets(), "module": module, "failure": failure}
    loader()(key=key, data=loading | data, **callbacks)


@cache
def loader() -> Any:
    """The one component. Shadow DOM would cut KaTeX off from its styles."""
    script = (STATIC / "loader.js").read_text("utf-8")
    return st.components.v2.component("chalkfit", js=script, isolate_styles=False)
