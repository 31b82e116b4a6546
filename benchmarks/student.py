"""A student without a browser: a Streamlit session and a live channel, used as the player does."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from chalkfit.server.routes import version
from devtools.server import Server

TIMEOUT = 90
#: As in the player: the least time between two drafts, and the lag below which two overlap.
SPACING, BRISK = 0.014, 0.13


@dataclass
class Student:
    """Each action gives the seconds until its scene has arrived. An error is infinite."""

    server: Server
    socket: ClientConnection
    channel: ClientConnection | None = None
    page: str = ""
    query: str = ""
    #: The number boxes that the last run drew, by label; the bridge's id, and what it was given.
    boxes: dict[str, Any] = field(default_factory=dict)
    bridge: str = ""
    given: dict[str, Any] = field(default_factory=dict)
    timeline: str = ""
    count: int = 0
    #: The seconds that each draft took, and that the tabs took to follow each release.
    drafts: list[float] = field(default_factory=list)
    tabs: list[float] = field(default_factory=list)

    async def open(self, address: str) -> float:
        """Go to a page: by a link at first, and later as Back does."""
        if self.channel:
            page, _, query = address.partition("?")
            tab = {"page": page, "query": query, "position": "", "visit": f"{self.count}"}
            return await self.report(self.given["tab"] | tab, has_scene=False)
        self.page, _, self.query = address.partition("?")
        seconds = await self.rerun(BackMsg())
        self.channel = await socket_to(self.server, f"/_stcore/stream?live={version()}")
        return seconds

    async def hang_up(self) -> None:
        """Close the channel."""
        if self.channel:
            await self.channel.close()

    async def type(self, label: str, value: int) -> float:
        """Change a number box in the sidebar."""
        request = BackMsg()
        request.rerun_script.widget_states.widgets.add(id=self.boxes[label].id, int_value=value)
        seconds = await self.rerun(request)
        return seconds if f"={value}" in self.query else inf

    async def drag(self, gesture: Callable[[float], dict[str, Any]], seconds: float) -> float:
        """Hold a gesture, which is a function of the time, and let go. The wait begins there."""
        start, lag, sent = time.perf_counter(), BRISK, 0.0
        asked: dict[int, float] = {}
        while (now := time.perf_counter()) < start + seconds or not sent:
            room = len(asked) < 1 + (lag < BRISK)
            early = sent + max(SPACING, lag / 2 * bool(asked)) - now
            if room and early <= 0:
                asked[await self.ask(gesture(now - start), held=True)] = sent = now
            elif head := await self.answer(min(early if room else inf, start + seconds - now)):
                if "error" in head:
                    return inf
                if head["id"] in asked:
                    self.drafts.append(time.perf_counter() - asked[head["id"]])
                    lag += (self.drafts[-1] - lag) / 2
                    asked = {id: at for id, at in asked.items() if id > head["id"]}
        return await self.release(gesture(seconds))

    async def release(self, gesture: dict[str, Any]) -> float:
        """Get the whole scene, and then have Streamlit bring the tabs up to date."""
        start, id = time.perf_counter(), await self.ask(gesture, held=False)
        while (head := await self.answer(TIMEOUT)) and head["id"] != id:
            pass
        seconds = time.perf_counter() - start
        if "tab" not in head or head["tab"]["query"] == self.query:
            return inf
        self.tabs.append(await self.report(head["tab"], has_scene=True))
        return seconds if self.tabs[-1] < inf and self.query == head["tab"]["query"] else inf

    async def report(self, tab: dict[str, Any], has_scene: bool) -> float:
        """Tell the session where the tab is."""
        self.count += 1
        given, request = self.given, BackMsg()
        report = {
            "id": f"{self.count}", "session": given["session"], "revision": self.count, "tab": tab,
            "applied": max((action["number"] for action in given["actions"]), default=0),
            "shown": f"{tab['page']}?{tab['query']}" if has_scene else "",
            "commands": [], "drawn_page": self.page,
        }  # fmt: skip
        state = json.dumps({"report": report})
        request.rerun_script.widget_states.widgets.add(id=self.bridge, json_value=state)
        return await self.rerun(request)

    async def ask(self, gesture: dict[str, Any], held: bool) -> int:
        """Send a request, and give its id."""
        assert self.channel
        self.count += 1
        hurry = gesture["tool"] * bool(self.count % 3)
        focus = {"timeline": self.timeline, "position": None, "gesture": hurry}
        action = gesture | {"kind": "gesture", "page": self.page}
        request = {"id": self.count, "tab": self.given["tab"], "actions": [action]}
        await self.channel.send(json.dumps(request | {"focus": focus if held else None}))
        return self.count

    async def answer(self, patience: float) -> dict[str, Any]:
        """The head of the next reply that is more than progress; nothing if none comes in time."""
        assert self.channel
        try:
            async with asyncio.timeout(patience):
                while True:
                    line = (await self.channel.recv(decode=False)).partition(b"\n")[0]
                    if "progress" not in (head := json.loads(line)):
                        return head
        except TimeoutError:
            return {}

    async def rerun(self, request: BackMsg) -> float:
        """A run counts only if it reaches the player, and raises nothing."""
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
        element = message.delta.new_element
        if element.HasField("number_input"):
            self.boxes[element.number_input.label] = element.number_input
        if element.HasField("bidi_component"):
            head, scene = element.bidi_component.bytes.split(b"\n")
            data = json.loads(head)
            if data.get("reports"):
                self.bridge, self.given = element.bidi_component.id, data
                self.page, self.query = data["tab"]["page"], data["tab"]["query"]
            if named := re.search(rb'"timeline":\{"name":"(.*?)"', scene):
                self.timeline = named[1].decode()
        return message


def is_last(message: ForwardMsg) -> bool:
    """Whether a run has ended, and not just to make way for another."""
    early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return message.HasField("script_finished") and not early


def socket_to(server: Server, path: str) -> connect:
    """A patient websocket."""
    url = f"ws://127.0.0.1:{server.port}{path}"
    return connect(url, max_size=None, ping_interval=None, open_timeout=TIMEOUT, proxy=None)


@asynccontextmanager
async def seated(server: Server) -> AsyncIterator[Student]:
    """A new session."""
    async with socket_to(server, "/_stcore/stream") as socket:
        yield (student := Student(server, socket))
        await student.hang_up()
