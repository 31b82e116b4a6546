"""The live channel: a websocket on which the player asks for scenes without a Streamlit rerun.

A message is a JSON `Request`. Each reply is one line of JSON with the request's `id`, and then the
packed scene if there is one. A request for a whole scene calls off all before it. Drafts overlap,
two at a time, and the newest replaces any that waits.
"""

import asyncio
import json
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from chalkfit import limits
from chalkfit.models.progress import watched_by

from .pool import Pace
from .requests import MALFORMED, Request, answer
from .worker import Abandoned

#: One draft is computed while the last travels and is drawn.
OVERLAP = 2
#: These mostly wait for a worker.
THREADS = ThreadPoolExecutor(OVERLAP * limits.CONNECTIONS, "channel")
#: Seconds before the first report of progress, and between reports.
PATIENCE, PULSE = 0.6, 0.2
POLICY_VIOLATION, TOO_BIG, TRY_LATER, OUTDATED = 1008, 1009, 1013, 4000


class Connection:
    """One player."""

    open = 0

    def __init__(self, socket: WebSocket) -> None:
        self.socket, self.pace, self.loop = socket, Pace(), asyncio.get_running_loop()
        self.waiting: asyncio.Queue[Request] = asyncio.Queue(1)
        self.called_off = threading.Event()

    async def listen(self) -> None:
        """Keep the newest request, until the player leaves or breaks a limit."""
        second, count = 0, 0
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            text, now = message.get("text") or "", int(time.monotonic())
            second, count = now, count + 1 if now == second else 1
            if len(message.get("bytes") or text) > limits.MESSAGE_CHARACTERS:
                return await self.socket.close(TOO_BIG, "The message is too long.")
            if count > limits.MESSAGES_A_SECOND:
                return await self.socket.close(POLICY_VIOLATION, "Too many messages.")
            try:
                self.accept(Request.read(text))
            except MALFORMED:
                await self.reply(None, {"error": "This message is malformed."})
        return None

    def accept(self, request: Request) -> None:
        """Put it first in line."""
        if not request.focus:
            self.called_off.set()
            self.called_off = threading.Event()
        if self.waiting.full():
            self.waiting.get_nowait()
        self.waiting.put_nowait(request)

    async def work(self) -> None:
        """Answer whichever request is the newest."""
        while request := await self.waiting.get():
            with suppress(Abandoned):
                job = partial(self.compute, request, self.called_off)
                await self.reply(request.id, *await self.loop.run_in_executor(THREADS, job))

    def compute(self, request: Request, called_off: threading.Event) -> tuple[dict[str, Any], str]:
        """In a thread."""
        due = time.monotonic() + PATIENCE

        def watch(share: float) -> None:
            nonlocal due
            if called_off.is_set():
                raise Abandoned
            if time.monotonic() > due:
                due = time.monotonic() + PULSE
                asyncio.run_coroutine_threadsafe(
                    self.reply(request.id, {"progress": share}), self.loop
                )

        try:
            with watched_by(watch):
                return answer(request, self.pace)
        except Abandoned:
            raise
        except Exception as error:  # a gesture that its scene cannot take must not end the channel
            if not isinstance(error, (*MALFORMED, IndexError)):
                logging.getLogger(__name__).exception("A request failed")
            return {"error": "This request cannot be answered."}, ""

    async def reply(self, id: int | None, head: dict[str, Any], scene: str = "") -> None:
        """The player may have left meanwhile."""
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.send_text(f"{json.dumps(head | {'id': id})}\n{scene}")


async def connect(socket: WebSocket, is_current: bool) -> None:
    """Serve one tab for as long as it stays. One that runs older code is told to reload."""
    if Connection.open >= limits.CONNECTIONS:
        return await socket.close(TRY_LATER)
    await socket.accept()
    if not is_current:
        return await socket.close(OUTDATED)
    connection = Connection(socket)
    working = [asyncio.create_task(connection.work()) for _job in range(OVERLAP)]
    Connection.open += 1
    try:
        return await connection.listen()
    finally:
        Connection.open -= 1
        connection.called_off.set()
        for task in working:
            task.cancel()
