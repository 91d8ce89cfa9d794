"""A slow link to a local server, for tests and benchmarks.

with relayed(lab.server, delay=0.08) as server:
    far = Lab(page, server)
"""

import asyncio
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Thread
from urllib.parse import urlsplit


async def _carry(reader, writer, delay):
    """Pass bytes on in order, each piece `delay` seconds after it came."""
    loop, pieces = asyncio.get_running_loop(), asyncio.Queue()

    async def read():
        with suppress(ConnectionError):
            while piece := await reader.read(1 << 20):
                pieces.put_nowait((loop.time() + delay, piece))
        pieces.put_nowait(None)

    async def write():
        try:
            while item := await pieces.get():
                await asyncio.sleep(item[0] - loop.time())
                if not writer.is_closing():
                    writer.write(item[1])
        finally:
            writer.close()

    await asyncio.gather(read(), write())


@contextmanager
def relayed(server, delay=0.08):
    """The same server at another loopback port, where a round trip takes `delay` seconds more."""
    port, loop = urlsplit(server.url).port, asyncio.new_event_loop()
    connections = []

    async def connect(reader, writer):
        connections.append(asyncio.current_task())
        with suppress(asyncio.CancelledError, ConnectionError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                _carry(reader, far_writer, delay / 2), _carry(far_reader, writer, delay / 2)
            )

    async def stop():
        relay.close()
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections)
        await asyncio.sleep(0.05)  # for the sockets to close

    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    start = asyncio.start_server(connect, "127.0.0.1", 0)
    relay = asyncio.run_coroutine_threadsafe(start, loop).result()
    near = relay.sockets[0].getsockname()[1]
    try:
        yield replace(server, url=server.url.replace(f":{port}", f":{near}", 1))
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
