"""Files on their way between a browser and its session. None is ever written to disk.

Each request needs the session's secret ticket. It travels in a header, so it is in no log, and no
other site's page can send it.
"""

import asyncio
import io
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.reading.formats import workbook
from chalkfit.data.reading.formats.files import too_large

from .budget import BUDGET

NO_CONTENT, GONE = 204, 410
#: A transfer ends if nothing comes for so many seconds, or if it falls that far behind this speed.
PATIENCE, BYTES_A_SECOND = 20, 30_000
#: The browser's records. They are small, and answers must be kept even when the budget is full.
RECORDS, MOST_RECORD_BYTES = "records", 2**23
MOST_BOXES = 300


@dataclass(eq=False)
class ReceivedFile:
    """A file as it arrived, or why it did not."""

    name: str
    content: bytes = b""
    refusal: Finding | None = None
    #: What was last made of it, and for what.
    made: tuple[Any, Any] = (None, None)

    def opened(self) -> bytes:
        """The content, or a `DataError` that says why there is none."""
        if self.refusal:
            raise DataError(self.refusal.kind, self.refusal.sentence, **self.refusal.fields)
        return self.content

    @lazy
    def sheets(self) -> list[str]:
        """Those of a workbook."""
        return workbook.sheet_names(self.content) if workbook.is_workbook(self.content) else []

    def unbundled(self) -> Iterator[tuple[str, bytes]]:
        """The files from a box that takes several."""
        line, _break, rest = self.opened().partition(b"\n")
        contents = io.BytesIO(rest)
        return ((name, contents.read(size)) for name, size in json.loads(line))


@dataclass(eq=False)
class Transfers:
    """One session's files, in and out."""

    #: Gives the content that the browser may fetch under a name, if there is one.
    outgoing: Callable[[str], bytes | None]
    ticket: str = field(default_factory=secrets.token_urlsafe)
    #: The latest file for each box, and how many are still in transit.
    received: dict[str, ReceivedFile] = field(default_factory=dict)
    in_transit: int = 0

    def __post_init__(self) -> None:
        TRANSFERS[self.ticket] = self

    def remove(self, box: str, done: object) -> None:
        """Let go of a file, unless a newer one has taken its place."""
        if self.received.get(box) is done:
            self.received.pop(box, None)


#: By ticket, for as long as their sessions keep them.
TRANSFERS: WeakValueDictionary[str, Transfers] = WeakValueDictionary()


async def receive(request: Request) -> Response:
    """Take a file in. The session's next run says what became of it."""
    headers, transfers = request.headers, TRANSFERS.get(request.headers.get("x-ticket", ""))
    size, box = headers.get("x-size", ""), headers.get("x-box", "")[:100]
    is_size = size.isascii() and size.isdigit() and len(size) < 20
    if transfers is None or not is_size or len(transfers.received) > MOST_BOXES:
        await read_body(request, 0)  # a browser hears no answer until it has finished
        return Response(status_code=GONE)
    file = ReceivedFile(unquote(headers.get("x-name", ""))[:200])
    transfers.in_transit += 1
    try:
        await fill(file, request, int(size), box == RECORDS and int(size) <= MOST_RECORD_BYTES)
    finally:
        transfers.received[box] = file
        transfers.in_transit -= 1
    return Response(status_code=NO_CONTENT)


async def fill(file: ReceivedFile, request: Request, size: int, is_uncounted: bool) -> None:
    """Keep no more than was announced, and nothing of a file that is refused or cut short."""
    try:
        if size > limits.EXPERIMENT_MB * 2**20:
            raise too_large(file.name, limits.UPLOAD_MB)
        await asyncio.to_thread(BUDGET.hold, file, 0 if is_uncounted else size)
    except DataError as error:
        file.refusal = error.finding
    content, received = await read_body(request, 0 if file.refusal else size)
    if received == size and not file.refusal:
        file.content = content
        return
    BUDGET.hold(file, 0)
    file.refusal = file.refusal or Finding(
        "cut", "The transfer broke off after {share:.0%} of the file. Choose it again.",
        share=min(received / max(size, 1), 1),
    )  # fmt: skip


async def read_body(request: Request, most: int) -> tuple[bytes, int]:
    """Up to so many bytes of it, and how many came before it ended or stalled."""
    kept, received, now = io.BytesIO(), 0, asyncio.get_running_loop().time
    start = now()
    with suppress(ClientDisconnect, TimeoutError):
        async with asyncio.timeout(PATIENCE) as limit:
            async for chunk in request.stream():
                if (received := received + len(chunk)) > limits.EXPERIMENT_MB * 2**20:
                    break
                kept.write(chunk if received <= most else b"")
                limit.reschedule(min(now(), start + received / BYTES_A_SECOND) + PATIENCE)
    return kept.getvalue(), received


async def hand_back(request: Request) -> Response:
    """A download, or a blob for the browser to store."""
    transfers = TRANSFERS.get(request.headers.get("x-ticket", ""))
    content = transfers.outgoing(request.query_params.get("name", "")) if transfers else None
    if content is None:
        return Response(status_code=GONE)
    return Response(
        content, headers={"Cache-Control": "no-store"}, media_type="application/octet-stream"
    )
