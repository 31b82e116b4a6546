"""Our own browser code, as a Streamlit component."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import streamlit as st

from chalkfit.player import STATIC
from chalkfit.server.routes import assets


def mounted(module: str, key: str, data: dict[str, Any], **states: Callable[[], object]) -> None:
    """Have a module render this data. Each state that it sets calls the function of that name."""
    callbacks = {f"on_{name}_change": partial(heard, then) for name, then in states.items()}
    loader()(key=key, data={"base": assets(), "module": module} | data, **callbacks)


def heard(then: Callable[[], object]) -> None:
    """A late word from a component brings an old address along, which is no press of Back."""
    st.session_state["acted"] = True
    then()


@cache
def loader() -> Any:
    """The one component. Shadow DOM would cut KaTeX off from its styles."""
    script = (STATIC / "loader.js").read_text("utf-8")
    return st.components.v2.component("chalkfit", js=script, isolate_styles=False)
