"""What the browser may ask over the live channel, and the answer."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.drafts import DraftRequest
from chalkfit.drawing.scene import Gesture, Scene
from chalkfit.i18n import speaking, worded
from chalkfit.player.serving import Served
from chalkfit.settings.kinds import Number

from . import uploads
from .pool import Pace
from .results import drafted, served
from .tab_state import Action, TabState

MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError)


class Request(NamedTuple):
    """A tab's state and every action since. It is complete, so any may replace any other."""

    id: int
    tab: dict[str, Any]
    actions: list[Action]
    #: With a focus, the answer is a draft.
    focus: DraftRequest | None
    #: The secret by which the browser reaches its own uploads.
    browser: str

    @classmethod
    def read(cls, text: str) -> "Request":
        """Raises one of `MALFORMED` for anything else."""
        fields = json.loads(text)
        request = cls(
            typed(fields["id"], int), typed(fields["tab"], dict), typed(fields["actions"], list),
            None, typed(fields.get("browser", ""), str),
        )  # fmt: skip
        if on := fields.get("focus"):
            position = None if on["position"] is None else finite(on["position"])
            timeline, hurry = typed(on["timeline"], str), typed(on["hurried_by"], str)
            focus = DraftRequest(timeline, position, hurry, on.get("wide") is True)
            return request._replace(focus=focus)
        return request


def typed(value: Any, kind: type) -> Any:
    """The value, if it is of this very type."""
    if type(value) is not kind:
        raise TypeError(kind)
    return value


def finite(value: Any) -> float:
    """A number that a link could hold."""
    if not Number().allows(value):
        raise DataError("too_large", "That number is too large.")
    return float(value)


def gesture_in(action: Action) -> Gesture:
    """As the player sends it."""
    value = action.get("value")
    return Gesture(
        typed(action["tool"], str), finite(action.get("x", 0)), finite(action.get("y", 0)),
        typed(action.get("mark", -1), int), None if value is None else finite(value),
    )  # fmt: skip


def answer(request: Request, pace: Pace) -> tuple[dict[str, Any], str]:
    """Where the actions lead and, if the last is a gesture, the packed scene there.

    A gesture that is refused is left out, and `error` says why. The others still count.
    """
    if len(request.actions) > limits.GESTURES:
        raise ValueError("actions")
    start, reply = TabState.from_json(request.tab), dict[str, Any]()

    def result_at(state: TabState) -> Served:
        return served(state.address.settings, upload_of(request, state), pace)

    with speaking(start.address.language or "en"):
        try:
            states = followed(start, request.actions, result_at, reply)
            if request.focus:
                settings, upload = states[-1].address.settings, upload_of(request, states[-1])
                return reply, "" if reply else drafted(settings, upload, request.focus, pace)
            for action in reversed(request.actions):
                if action["kind"] != "gesture":
                    break
                try:
                    return reply | {"tab": states[-1].as_json()}, result_at(states[-1]).packed
                except Refusal as refusal:
                    note(refusal, reply)
                    states.pop()
            return reply | {"tab": states[-1].as_json()}, ""
        except Refusal as refusal:
            return {
                "error": worded(refusal.finding),
                "lacks_file": refusal.kind == "upload_lost",
            }, ""


def followed(
    start: TabState,
    actions: list[Action],
    result_at: Callable[[TabState], Served],
    reply: dict[str, Any],
) -> list[TabState]:
    """The first state, and the state after each action. Gestures in a row share one scene."""
    states = [start]
    scene: Scene | None = None
    for action in actions:
        state = states[-1]
        if action["kind"] != "gesture":
            state, scene = state.after_all([action]), None
        elif action["page"] == state.page:
            try:
                scene = scene or result_at(state).result.scene
                state = state.moved(scene.apply(state.address, gesture_in(action)))
            except Refusal as refusal:
                note(refusal, reply)
        states.append(state)
    return states


def note(refusal: Refusal, reply: dict[str, Any]) -> None:
    """Say why a gesture is left out. If only the file is lacking, the browser must ask again."""
    if refusal.kind == "upload_lost":
        raise refusal
    reply.setdefault("error", worded(refusal.finding))


def upload_of(request: Request, state: TabState) -> Upload | None:
    """The asking browser's own."""
    return uploads.find(request.browser, state.address.settings.data.id)
