"""What the player may ask over the live channel, and the answer."""

import json
from functools import lru_cache, reduce
from typing import Any, NamedTuple
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data.upload import Upload
from chalkfit.drawing.scene import Gesture
from chalkfit.i18n import _, speaking, worded
from chalkfit.models.focus import Focus
from chalkfit.settings.address import Address
from chalkfit.settings.kinds import Number
from chalkfit.topics.catalog import split_link

from .pool import Pace
from .results import drafted, served

#: By token, for as long as their sessions keep them.
UPLOADS: WeakValueDictionary[str, Upload] = WeakValueDictionary()


class Request(NamedTuple):
    """An address and gestures. It is complete in itself, so any may replace any other."""

    id: int
    #: A link from its page on.
    address: str
    gestures: list[Gesture]
    #: With a focus, the answer is a draft.
    focus: Focus | None
    token: str

    @classmethod
    def read(cls, text: str) -> "Request":
        """Raises one of `MALFORMED` for anything else."""
        fields = json.loads(text)
        request = cls(
            typed(fields["id"], int), typed(fields["address"], str),
            gestures_in(fields["gestures"]), None, typed(fields.get("token", ""), str),
        )  # fmt: skip
        if on := fields.get("focus"):
            position = None if on["position"] is None else finite(on["position"])
            timeline, hurry = typed(on["timeline"], str), typed(on["hurried_by"], str)
            focus = Focus(timeline, position, hurry, on.get("wide") is True)
            return request._replace(focus=focus)
        return request


MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError)


def typed(value: Any, kind: type) -> Any:
    """The value, if it is of this very type."""
    if type(value) is not kind:
        raise TypeError(kind)
    return value


def finite(value: Any) -> float:
    """A number that a link could hold."""
    if not Number().allows(value):
        raise ValueError(value)
    return float(value)


def gestures_in(given: Any) -> list[Gesture]:
    """Gestures as the player sends them."""
    if len(typed(given, list)) > limits.GESTURES:
        raise ValueError("gestures")
    return [
        Gesture(
            typed(g["tool"], str), finite(g.get("x", 0)), finite(g.get("y", 0)),
            typed(g.get("mark", -1), int), bool(g.get("again")),
            None if g.get("value") is None else finite(g["value"]),
        )
        for g in given
    ]  # fmt: skip


@lru_cache(maxsize=256)
def address_in(link: str) -> Address:
    """Every request of a drag has the same one. What a link would ignore is refused here."""
    topic, pairs = split_link(link)
    address, ignored = topic.read(pairs)
    if ignored or not topic.views:
        raise ValueError(link[:40])
    return address


def answer(request: Request, pace: Pace) -> tuple[dict[str, Any], str]:
    """Where the gestures lead, and the packed scene there; or why they lead nowhere."""
    address, upload = address_in(request.address), UPLOADS.get(request.token)
    with speaking(address.language or "en"):
        try:
            if request.gestures:
                scene = served(address.settings, upload, pace).result.scene
                address = reduce(scene.apply, request.gestures, address)
            if request.focus:
                return {}, drafted(address.settings, upload, request.focus, pace)
            return {"link": link_to(address)}, served(address.settings, upload, pace).packed
        except Refusal as refusal:
            return {"error": worded(refusal.finding)}, ""


def link_to(address: Address) -> dict[str, str]:
    """An address's parameters, and why "Copy link" would not restore it, if it would not."""
    query = urlencode(address.query)
    refusal = _(
        "A link cannot carry an upload, or this many edits. Save the experiment from the "
        "Export tab below."
    )
    too_much = address.settings.is_upload or len(query) > limits.LINK_CHARACTERS
    return {"query": query, "refusal": refusal * too_much}
