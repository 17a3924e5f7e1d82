"""The routes that tell of the server itself."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Request

from petteia.server.web import responses
from petteia.server.web.auth import TheServer

router = APIRouter()


@router.get("/health", tags=["Hosting"])
async def health(request: Request, server: TheServer) -> responses.Health:
    """200 if this process can read its database, and otherwise 503."""
    await server.store.due(0)
    return responses.Health(status="ok", version=request.app.version)


@router.get("/local-addresses", include_in_schema=False)
async def local_addresses(server: TheServer) -> dict[str, Any]:
    """What `handover.js` needs to gather a browser's seats under one address."""
    settings = server.settings
    upgraded = await server.store.is_upgraded()
    return {"home": settings.local_url, "others": settings.other_local_urls, "upgraded": upgraded}
