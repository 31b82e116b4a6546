"""The player as a Streamlit component: a scene goes to it, and gestures and its position return."""

from dataclasses import replace
from functools import cache, partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from chalkfit import limits
from chalkfit.drawing.scene import Gesture, Scene
from chalkfit.i18n import _
from chalkfit.player import STATIC
from chalkfit.server.routes import assets
from chalkfit.settings.address import Address

from .session import Session

LOADER = (STATIC / "loader.js").read_text("utf-8")


def mount(session: Session, packed: str, scene: Scene, listening: bool) -> None:
    """With `listening`, something on the page depends on the frame, so the player reports it."""
    state = st.session_state
    data = {
        "base": assets(),
        "scene": packed,
        "done": state.get("batch", ""),
        "link": link(session.address),
        "position": urlencode(session.address.position),
        "visit": state["visit"],
        "listening": listening,
    }
    component()(
        key="player",
        data=data,
        on_batch_change=lambda: apply(session, scene),
        on_position_change=lambda: move(session),
    )


def link(address: Address) -> dict[str, str]:
    """The parameters for "Copy link", or why a link would not restore this page."""
    query = urlencode(address.query)
    if address.settings.is_upload or len(query) > limits.LINK_CHARACTERS:
        refusal = _(
            "A link cannot carry an upload, or this many edits. Save the experiment from the "
            "Export tab below."
        )
        return {"query": "", "refusal": refusal}
    return {"query": query, "refusal": ""}


def apply(session: Session, scene: Scene) -> None:
    """Take the player's latest gestures, once."""
    batch = st.session_state["player"].get("batch")
    if batch and batch["id"] != st.session_state.get("batch"):
        st.session_state["batch"] = batch["id"]
        for gesture in batch["gestures"]:
            session.go(partial(scene.apply, gesture=Gesture(**gesture)))


def move(session: Session) -> None:
    """Take the frame and the zoom at which the player has come to rest."""
    if reported := st.session_state["player"].get("position"):
        pairs = dict(parse_qsl(reported["query"])) | {"view": session.settings.view}
        there = session.topic.read(pairs)[0]
        session.go(lambda address: replace(address, frame=there.frame, zoom=there.zoom))


@cache
def component() -> Any:
    """The one component. Shadow DOM would cut KaTeX off from its styles."""
    return st.components.v2.component("chalkfit_player", js=LOADER, isolate_styles=False)
