"""A proxy on loopback that delays everything, as a distant or crowded network does."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from .server import free_port


@dataclass
class Proxy:
    """Its address, and the seconds that a round trip through it takes. They may be changed."""

    url: str
    round_trip: float


async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, proxy: Proxy) -> None:
    """One direction of one connection. Every chunk arrives so much later, and in order."""
    loop, chunks = asyncio.get_running_loop(), asyncio.Queue[tuple[float, bytes]]()

    async def deliver() -> None:
        with suppress(OSError):
            while True:
                due, chunk = await chunks.get()
                await asyncio.sleep(due - loop.time())
                if not chunk:
                    break
                writer.write(chunk)
                await writer.drain()
        writer.close()

    delivering = asyncio.create_task(deliver())
    with suppress(OSError):
        while chunk := await reader.read(2**16):
            chunks.put_nowait((loop.time() + proxy.round_trip / 2, chunk))
    chunks.put_nowait((loop.time() + proxy.round_trip / 2, b""))
    await delivering


@contextmanager
def delayed(port: int, round_trip: float) -> Iterator[Proxy]:
    """A proxy to a local port."""
    own, started, ending = free_port(), threading.Event(), threading.Event()
    proxy = Proxy(f"http://127.0.0.1:{own}", round_trip)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            theirs = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(relay(reader, theirs[1], proxy), relay(theirs[0], writer, proxy))
        writer.close()

    async def serve() -> None:
        server = await asyncio.start_server(connect, "127.0.0.1", own)
        started.set()
        await asyncio.to_thread(ending.wait)
        server.close()

    (thread := threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)).start()
    started.wait()
    try:
        yield proxy
    finally:
        ending.set()
        thread.join()
