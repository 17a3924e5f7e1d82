"""Pages as responses."""

from __future__ import annotations

from typing import Any

from fastapi.responses import HTMLResponse

from petteia.client import TEMPLATES


def page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.render(template, **values))
