"""Files on their way between a browser and its session. None is ever written to disk.

Each way needs a secret that only that browser has. It travels in a header, so it is in no log, and
no other site's page can send it.
"""

import asyncio
import io
import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any
from urllib.parse import unquote
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.reading.files import too_large
from chalkfit.export.experiment import description

from .budget import BUDGET
from .desk import DESKS
from .requests import UPLOADS

NO_CONTENT, GONE = 204, 410


@dataclass(eq=False)
class Parcel:
    """A file as it arrived, or why it did not."""

    name: str
    content: bytes = b""
    #: Whether it comes from the browser's own store, after a line that says how it is read.
    kept: bool = False
    refusal: Finding | None = None
    #: What was last made of it, and for what.
    made: tuple[Any, Any] = (None, None)

    def opened(self) -> bytes:
        """The content, or a `DataError` that says why there is none."""
        if self.refusal:
            raise DataError(self.refusal.kind, self.refusal.sentence, **self.refusal.fields)
        return self.content

    def unbundled(self) -> Iterator[tuple[str, bytes]]:
        """The files from a box that takes several."""
        line, _break, rest = self.opened().partition(b"\n")
        contents = io.BytesIO(rest)
        return ((name, contents.read(size)) for name, size in json.loads(line))


@dataclass(eq=False)
class Inbox:
    """Where one session's file box delivers."""

    ticket: str = field(default_factory=secrets.token_urlsafe)
    parcel: Parcel | None = None
    #: Set while a file is in transit.
    busy: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        INBOXES[self.ticket] = self

    def clear(self, done: object) -> None:
        """Let go of a parcel, unless a newer one has taken its place."""
        if self.parcel is done:
            self.parcel = None


#: By ticket, for as long as their sessions keep them.
INBOXES: WeakValueDictionary[str, Inbox] = WeakValueDictionary()


async def receive(request: Request) -> Response:
    """Take a file in. The session's next run says what became of it."""
    headers, inbox = request.headers, INBOXES.get(request.headers.get("x-ticket", ""))
    size = headers.get("x-size", "")
    if inbox is None or not (size.isascii() and size.isdigit() and len(size) < 20):
        async for _chunk in request.stream():  # a browser hears no answer until it has finished
            pass
        return Response(status_code=GONE)
    parcel = Parcel(unquote(headers.get("x-name", ""))[:200], kept="x-kept" in headers)
    inbox.busy.set()
    try:
        await fill(parcel, request, int(size))
    finally:
        inbox.parcel = parcel
        inbox.busy.clear()
    return Response(status_code=NO_CONTENT)


async def fill(parcel: Parcel, request: Request, size: int) -> None:
    """Keep no more than was announced, and nothing of a file that is refused or cut short."""
    chunks, received = [], 0
    try:
        if size > limits.EXPERIMENT_MB * 2**20:
            raise too_large(parcel.name, limits.UPLOAD_MB)
        BUDGET.hold(parcel, size)
    except DataError as error:
        parcel.refusal = error.finding
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            if (received := received + len(chunk)) > limits.EXPERIMENT_MB * 2**20:
                break
            chunks += [] if parcel.refusal or received > size else [chunk]
    if received == size and not parcel.refusal:
        parcel.content = b"".join(chunks)
        return
    BUDGET.hold(parcel, 0)
    parcel.refusal = parcel.refusal or Finding(
        "cut", "The transfer broke off after {share:.0%} of the file. Choose it again.",
        share=min(received / max(size, 1), 1),
    )  # fmt: skip


async def hand_back(request: Request) -> Response:
    """An upload or a desk, part by part, for its own browser to keep."""
    token, part = request.headers.get("x-token", ""), request.query_params.get("part")
    if upload := UPLOADS.get(token):
        content = upload.content if part == "content" else json.dumps(description(upload)).encode()
    elif desk := DESKS.get(token):
        content = await asyncio.to_thread(desk.text if part == "desk" else desk.attachments)
    else:
        return Response(status_code=GONE)
    return Response(
        content, headers={"Cache-Control": "no-store"}, media_type="application/octet-stream"
    )
