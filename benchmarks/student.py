"""A student without a browser: one real websocket session, which uses the page's own widgets."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from devtools.server import Server

TIMEOUT = 90


@dataclass
class Student:
    """Each action gives the seconds until its run has finished. An error is infinite."""

    socket: ClientConnection
    page: str = ""
    query: str = ""
    #: The number boxes that the last run drew, by label.
    boxes: dict[str, Any] = field(default_factory=dict)

    async def open(self, address: str) -> float:
        """Go to a page."""
        self.page, _, self.query = address.partition("?")
        return await self.rerun(BackMsg())

    async def type(self, label: str, value: int) -> float:
        """Change a number box."""
        request = BackMsg()
        request.rerun_script.widget_states.widgets.add(id=self.boxes[label].id, double_value=value)
        seconds = await self.rerun(request)
        return seconds if f"={value}" in self.query else inf

    async def rerun(self, request: BackMsg) -> float:
        """A run counts only if it sends a scene to the player."""
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        start, seen = time.perf_counter(), set()
        await self.socket.send(request.SerializeToString())
        try:
            async with asyncio.timeout(TIMEOUT):
                while not is_last(message := await self.receive()):
                    seen.add(message.delta.new_element.WhichOneof("type"))
        except TimeoutError:
            return inf
        drawn = "bidi_component" in seen and "exception" not in seen
        return time.perf_counter() - start if drawn else inf

    async def receive(self) -> ForwardMsg:
        """The next message. Like a browser, keep track of the address and the widgets."""
        message = ForwardMsg.FromString(await self.socket.recv(decode=False))
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        if message.delta.new_element.HasField("number_input"):
            box = message.delta.new_element.number_input
            self.boxes[box.label] = box
        return message


def is_last(message: ForwardMsg) -> bool:
    """Whether a run has ended, and not just to make way for another."""
    early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return message.HasField("script_finished") and not early


@asynccontextmanager
async def seated(server: Server) -> AsyncIterator[Student]:
    """A new session."""
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(
        url, max_size=None, ping_interval=None, open_timeout=TIMEOUT, proxy=None
    ) as socket:
        yield Student(socket)
