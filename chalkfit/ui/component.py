"""Our own browser code, as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from chalkfit.player import STATIC
from chalkfit.server.routes import assets


def mounted(module: str, key: str, data: dict[str, Any], **states: Callable[[], object]) -> None:
    """Have a module render this data. Each state that it sets calls the function of that name."""
    callbacks = {f"on_{name}_change": callback for name, callback in states.items()}
    loader()(key=key, data={"base": assets(), "module": module} | data, **callbacks)


@cache
def loader() -> Any:
    """The one component. Shadow DOM would cut KaTeX off from its styles."""
    script = (STATIC / "loader.js").read_text("utf-8")
    return st.components.v2.component("chalkfit", js=script, isolate_styles=False)
