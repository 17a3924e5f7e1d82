"""What the teaching pages share."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import Depends
from fastapi.responses import HTMLResponse

from petteia import catalogue
from petteia.engine import GameInfo, SetupError
from petteia.screen import Templates
from petteia.server.errors import Refused

TEMPLATES = Templates("petteia.server.school", "petteia.server", "petteia.school")


async def _info(game: str) -> GameInfo:
    try:
        return catalogue.find(game)
    except SetupError as error:
        raise Refused(404, str(error)) from None


TheGame = Annotated[GameInfo, Depends(_info)]


def page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.render(template, **values))
