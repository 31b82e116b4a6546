"""Read a request of a live player, and compute its answer."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.drafts import DraftRequest
from chalkfit.drawing.scene import Gesture, Scene
from chalkfit.i18n import in_language, worded
from chalkfit.player.packed_result import PackedResult
from chalkfit.settings.kinds import Number
from chalkfit.settings.page import Settings

from .tab_state import Action, TabState

#: Reading a message of the wrong shape raises one of these.
MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError)


class Request(NamedTuple):
    """A tab's state and every action since. It is complete, so it can replace any earlier one."""

    id: int
    tab: dict[str, Any]
    actions: list[Action]
    #: What the player has on screen. If it is given, the answer is a draft.
    focus: DraftRequest | None
    #: With this secret the browser reaches its own uploads.
    browser: str

    @classmethod
    def read(cls, text: str) -> "Request":
        """Parse a message. If it is not a request, raise one of the errors in `MALFORMED`."""
        fields = json.loads(text)
        focus = None
        if on := fields.get("focus"):
            position = None if on["position"] is None else require_number(on["position"])
            timeline, gesture_name = (
                require_type(on["timeline"], str),
                require_type(on["gesture"], str),
            )
            focus = DraftRequest(timeline, position, gesture_name, on.get("wide") is True)
        return cls(
            id=require_type(fields["id"], int),
            tab=require_type(fields["tab"], dict),
            actions=require_type(fields["actions"], list),
            focus=focus,
            browser=require_type(fields.get("browser", ""), str),
        )


class Sources(NamedTuple):
    """The functions from which an answer gets its upload and its scenes."""

    #: This takes the id of some data, and returns None unless it is an upload of this user.
    find_upload: Callable[[str], Upload | None]
    packed_result: Callable[[Settings, Upload | None], PackedResult]
    packed_draft: Callable[[Settings, Upload | None, DraftRequest], str]


def require_type(value: Any, kind: type) -> Any:
    """Return the value, or raise a `TypeError` if its type is not exactly `kind`."""
    if type(value) is not kind:
        raise TypeError(kind)
    return value


def require_number(value: Any) -> float:
    """Return the value as a float, or raise a `DataError` if a link could not hold it."""
    if not Number().allows(value):
        raise DataError("too_large", "That number is too large.")
    return float(value)


def read_gesture(action: Action) -> Gesture:
    """Return the gesture that an action of the player describes."""
    value = action.get("value")
    return Gesture(
        require_type(action["tool"], str),
        require_number(action.get("x", 0)),
        require_number(action.get("y", 0)),
        require_type(action.get("mark", -1), int),
        None if value is None else require_number(value),
    )


def answer(request: Request, sources: Sources) -> tuple[dict[str, Any], str]:
    """Return the state after the actions and, if the last one is a gesture, its packed scene.

    A gesture that is refused is left out, and `error` says why. The other actions still apply.
    """
    if len(request.actions) > limits.GESTURES:
        raise ValueError("actions")
    start, reply = TabState.from_json(request.tab), dict[str, Any]()

    def upload_of(state: TabState) -> Upload | None:
        return sources.find_upload(state.address.settings.data.id)

    def result_at(state: TabState) -> PackedResult:
        return sources.packed_result(state.address.settings, upload_of(state))

    with in_language(start.address.language or "en"):
        try:
            states = apply_actions(start, request.actions, result_at, reply)
            if request.focus:
                settings, upload = states[-1].address.settings, upload_of(states[-1])
                if reply:
                    return reply, ""
                return reply, sources.packed_draft(settings, upload, request.focus)
            for action in reversed(request.actions):
                if action["kind"] != "gesture":
                    break
                try:
                    return reply | {"tab": states[-1].as_json()}, result_at(states[-1]).packed
                except Refusal as refusal:
                    record_refusal(refusal, reply)
                    states.pop()
            return reply | {"tab": states[-1].as_json()}, ""
        except Refusal as refusal:
            return {
                "error": worded(refusal.finding),
                "lacks_file": refusal.kind == "upload_lost",
            }, ""


def apply_actions(
    start: TabState,
    actions: list[Action],
    result_at: Callable[[TabState], PackedResult],
    reply: dict[str, Any],
) -> list[TabState]:
    """Return the first state and the state after each action. Gestures in a row share a scene."""
    states = [start]
    scene: Scene | None = None
    for action in actions:
        state = states[-1]
        if action["kind"] != "gesture":
            state, scene = state.after_all([action]), None
        elif action["page"] == state.page:
            try:
                scene = scene or result_at(state).result.scene
                state = state.moved(scene.apply(state.address, read_gesture(action)))
            except Refusal as refusal:
                record_refusal(refusal, reply)
        states.append(state)
    return states


def record_refusal(refusal: Refusal, reply: dict[str, Any]) -> None:
    """Put the reason for a refused gesture in the reply.

    A missing upload is raised again instead, because the browser must send it and then ask again.
    """
    if refusal.kind == "upload_lost":
        raise refusal
    reply.setdefault("error", worded(refusal.finding))
