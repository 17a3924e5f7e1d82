"""What the teaching pages share."""

from __future__ import annotations

from typing import Any

from fastapi.responses import HTMLResponse

from petteia.screen import Templates

TEMPLATES = Templates("petteia.server.school", "petteia.server", "petteia.school")


def page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.render(template, **values))
