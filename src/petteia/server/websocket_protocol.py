"""The two things that the server needs of a WebSocket and that uvicorn has no setting for."""

from __future__ import annotations

import asyncio
from typing import cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from petteia.server import limits

# zlib's usual level would take a fifth of a busy server's time, to save few more bytes.
DEFLATE = ServerPerMessageDeflateFactory(
    server_max_window_bits=12,
    client_max_window_bits=12,
    compress_settings={"memLevel": 5, "level": 1},
)


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """Compresses lightly, and drops a peer that stops reading.

    uvicorn would make the sender wait for that peer, and a table with it; and it closes a
    connection only once all is sent, which is never. Here a send never waits, and a connection
    whose backlog is not sent within STALL_SECONDS is aborted.
    """

    _stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [DEFLATE]
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(0)  # so that any backlog calls `pause_writing`

    def pause_writing(self) -> None:
        loop = asyncio.get_running_loop()
        self._stalled = loop.call_later(limits.STALL_SECONDS, self._transport.abort)

    def resume_writing(self) -> None:
        if self._stalled is not None:
            self._stalled.cancel()
