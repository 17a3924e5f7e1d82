"""Pages as responses."""

from __future__ import annotations

import asyncio
from typing import Any

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from petteia.client import TEMPLATES
from petteia.server.web.addresses import reach_of


def page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.render(template, on_device=False, **values))


async def private_page(template: str, **values: Any) -> HTMLResponse:
    """One that depends on who asks. It is drawn in a thread, since it may be long."""
    response = await asyncio.to_thread(page, template, **values)
    response.headers["Cache-Control"] = "no-store"
    return response


def qr_code(url: str) -> Markup:
    code = segno.make(url, error="l", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff"))


def shared_link(request: Request, url: str) -> Markup:
    """A link as text and as a QR code, with who can reach it."""
    return TEMPLATES.macros("sidebar.html").share(url, qr_code(url), reach_of(request))
