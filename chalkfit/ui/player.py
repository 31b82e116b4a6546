"""The player as a Streamlit component: a scene goes to it, and its address returns."""

from functools import lru_cache, partial
from urllib.parse import urlencode
from uuid import uuid4

import segno
import streamlit as st

from chalkfit.courses.slides import Slide
from chalkfit.drawing.scene import Scene
from chalkfit.server.network import for_students
from chalkfit.server.requests import gestures_in, link_to
from chalkfit.topics.catalog import split_link

from .component import mounted
from .lesson_strip import act
from .session import Session, upload


def mount(
    session: Session, packed: str, scene: Scene, slide: Slide | None, listening: bool
) -> None:
    """With `listening`, something on the page depends on the frame, so the player reports it."""
    state, link, file = st.session_state, link_to(session.address), upload()
    if state.get("shown") != (link["query"], state["visit"]):
        state.update(shown=(link["query"], state["visit"]), revision=uuid4().hex, has_scene=False)
    data = {
        "page": session.topic.page,
        "token": file.token if file and session.settings.is_upload else "",
        "link": link,
        "scene": "" if state["has_scene"] else packed,
        "position": urlencode(session.address.position),
        "slide": slide,
        "students": invitation(for_students(st.context.url or "")),
        "listening": listening,
        "session": state.setdefault("session", uuid4().hex),
        **{name: state.get(name, "") for name in ("visit", "revision", "done")},
    }
    mounted("streamlit", "player", data, batch=lambda: apply(session, scene))


@lru_cache(maxsize=8)
def invitation(address: str) -> dict[str, str]:
    """The address for students, and a picture of its QR code."""
    code = address and segno.make_qr(address).svg_data_uri(light="white", omitsize=True)
    return {"address": address, "code": code}


def apply(session: Session, scene: Scene) -> None:
    """Take a batch, once: an address, deeds, and gestures that found the channel blocked."""
    state, batch = st.session_state, st.session_state["player"].get("batch")
    if not batch or batch["id"] == state.get("done"):
        return
    state["done"] = batch["id"]
    # If the page has moved on meanwhile, the player is about to follow it.
    if (report := batch["report"]) and report["revision"] == state["revision"]:
        there = session.topic.read(split_link(f"?{report['query']}")[1])[0]
        session.go(lambda _here: there)
        state.update(shown=(urlencode(there.query), state["visit"]), has_scene=True)
    for gesture in gestures_in(batch["gestures"]):
        session.go(partial(scene.apply, gesture=gesture))
    for deed in batch["deeds"]:
        act(session, deed["name"], str(deed.get("value", "")))
