"""A peer that stops reading, on a real socket."""

import asyncio
import os
import socket

import pytest
import uvicorn
from websockets.asyncio.client import connect

from petteia.server import limits
from petteia.server.websocket_protocol import WebSocketProtocol

pytestmark = pytest.mark.slow

MESSAGES, SIZE = 40, 250_000  # more than the system buffers


def with_peer(behave):
    """Send a peer a flood, and give `behave` its connection, the server, and the flood's end."""

    async def play():
        sent = asyncio.Event()

        async def flood(scope, receive, send):
            await receive()
            await send({"type": "websocket.accept"})
            for _ in range(MESSAGES):
                await send({"type": "websocket.send", "bytes": os.urandom(SIZE)})
            sent.set()
            while (await receive())["type"] != "websocket.disconnect":
                pass

        config = uvicorn.Config(flood, ws=WebSocketProtocol, lifespan="off", log_config=None)
        server = uvicorn.Server(config)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
            serving = asyncio.create_task(server.serve([listener]))
            peer = await connect(url, max_queue=1, compression=None, proxy=None, ping_interval=None)
            await asyncio.wait_for(behave(peer, server.server_state.connections, sent), 60)
            peer.transport.abort()
            server.should_exit = True
            await serving

    asyncio.run(play())


def test_a_peer_that_stops_reading_makes_nobody_wait_and_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.3)

    async def read_nothing(peer, connections, sent):
        await sent.wait()
        assert connections
        while connections:
            await asyncio.sleep(0.02)

    with_peer(read_nothing)


def test_a_peer_that_catches_up_is_kept(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 2)

    async def read_late(peer, connections, sent):
        await sent.wait()
        for _ in range(MESSAGES):
            assert len(await peer.recv()) == SIZE
        await asyncio.sleep(limits.STALL_SECONDS)
        assert connections

    with_peer(read_late)
