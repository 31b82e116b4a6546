"""The live channel is a websocket on which the player asks for scenes without a Streamlit rerun.

Each message is a `Request` in JSON. Each reply is one line of JSON with the request's `id`,
followed by the packed scene if there is one. A request for a whole scene cancels all earlier
requests. Only the newest request of a tab waits; any older one that has not started is dropped.
"""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from chalkfit import limits
from chalkfit.live.requests import MALFORMED, Request, Sources, answer
from chalkfit.models.progress import watched_by

from . import uploads
from .imports import after_both_stages
from .results import packed_draft_of, packed_result_of
from .scheduler import LastJob
from .worker import Abandoned

#: Two requests of a tab may run at once, so a draft is computed while the one before is drawn.
OVERLAP = 2
#: Every running request has a thread, so only the scheduler decides which one waits.
THREADS = ThreadPoolExecutor(OVERLAP * limits.CONNECTIONS, "channel")
#: Progress is first sent after the delay, and then once in each interval. Both are in seconds.
PROGRESS_DELAY, PROGRESS_INTERVAL = 0.6, 0.2
#: A socket is closed with this code if the tab runs older code. The tab then reloads.
OUTDATED = 4000
#: These are the standard codes with which a websocket is closed.
POLICY_VIOLATION, TOO_BIG, TRY_LATER = 1008, 1009, 1013


def sources_for(request: Request, last_job: LastJob) -> Sources:
    """Return the uploads of the browser that is asking, and scenes from the scheduler."""
    return Sources(
        partial(uploads.find, request.browser),
        partial(packed_result_of, last_job=last_job),
        partial(packed_draft_of, last_job=last_job),
    )


class Connection:
    """The socket of one browser tab, and the newest request that has not been started."""

    open_count = 0

    def __init__(self, socket: WebSocket) -> None:
        self.socket, self.loop = socket, asyncio.get_running_loop()
        self.last_job = LastJob()
        self.waiting: asyncio.Queue[Request] = asyncio.Queue(1)
        self.canceled = threading.Event()

    async def listen(self) -> None:
        """Read requests until the tab leaves or passes a limit."""
        second, count = 0, 0
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            text, now = message.get("text") or "", int(time.monotonic())
            second, count = now, count + 1 if now == second else 1
            if len(message.get("bytes") or text) > limits.MESSAGE_CHARACTERS:
                return await self.socket.close(TOO_BIG, "The message is too long.")
            if count > limits.MESSAGES_A_SECOND:
                return await self.socket.close(POLICY_VIOLATION, "Too many messages.")
            try:
                await self.take(text)
            except MALFORMED:
                await self.reply(None, {"error": "This message is malformed."})
        return None

    async def take(self, text: str) -> None:
        """Act on one message."""
        self.accept(Request.read(text))

    def sources(self, request: Request) -> Sources:
        """Return where the answer to a request gets its upload and its scenes."""
        return sources_for(request, self.last_job)

    def tasks(self) -> list[Coroutine[Any, Any, None]]:
        """Return the work that goes on beside listening, for as long as the socket is open."""
        return [self.answer_requests() for _job in range(OVERLAP)]

    def accept(self, request: Request) -> None:
        """Let this request replace the one that is waiting."""
        if not request.focus:
            self.canceled.set()
            self.canceled = threading.Event()
        if self.waiting.full():
            self.waiting.get_nowait()
        self.waiting.put_nowait(request)

    async def answer_requests(self) -> None:
        """Answer the newest request, again and again."""
        while request := await self.waiting.get():
            with suppress(Abandoned):
                job = partial(self.compute, request, self.canceled)
                await self.reply(request.id, *await self.loop.run_in_executor(THREADS, job))

    def compute(self, request: Request, canceled: threading.Event) -> tuple[dict[str, Any], str]:
        """Return the reply and the packed scene, and send progress. This runs in a thread."""
        after_both_stages(__name__)
        due = time.monotonic() + PROGRESS_DELAY

        def watch(share: float) -> None:
            nonlocal due
            if canceled.is_set():
                raise Abandoned
            if time.monotonic() > due:
                due = time.monotonic() + PROGRESS_INTERVAL
                asyncio.run_coroutine_threadsafe(
                    self.reply(request.id, {"progress": share}), self.loop
                )

        try:
            with watched_by(watch):
                return answer(request, self.sources(request))
        except Abandoned:
            raise
        except Exception as error:  # A bad gesture must not close the channel.
            if not isinstance(error, (*MALFORMED, IndexError)):
                logging.getLogger(__name__).exception("A request failed")
            return {"error": "This request cannot be answered."}, ""

    async def reply(self, id: int | None, head: dict[str, Any], scene: str = "") -> None:
        """Send a reply, unless the tab has left."""
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.send_text(f"{json.dumps(head | {'id': id})}\n{scene}")


async def connect(
    socket: WebSocket, is_current: bool, kind: Callable[[WebSocket], Connection] = Connection
) -> None:
    """Serve one tab for as long as it stays. A tab that runs older code is told to reload."""
    if Connection.open_count >= limits.CONNECTIONS:
        return await socket.close(TRY_LATER)
    await socket.accept()
    if not is_current:
        return await socket.close(OUTDATED)
    connection = kind(socket)
    working = [*map(asyncio.create_task, connection.tasks())]
    Connection.open_count += 1
    try:
        return await connection.listen()
    finally:
        Connection.open_count -= 1
        connection.canceled.set()
        for task in working:
            task.cancel()
