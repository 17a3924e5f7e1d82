"""Which player is calling, by the cookie of their device, and the guard that cookies need."""

from __future__ import annotations

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request, Response
from pydantic import AfterValidator, BaseModel, Field

from petteia.screen.players import tidy_line
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.storage import players
from petteia.server.storage.players import Player
from petteia.server.web.addresses import address_of, is_https
from petteia.server.web.auth import TheServer
from petteia.server.web.middleware import ELSEWHERE
from petteia.server.web.requests import Name
from petteia.table.errors import Refused

COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow; each day's first visit renews it
SEEN_SECONDS = 86_400
NO_PLAYER = "This browser has no player yet. Sit down at a table, or add it under Your player."
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "SamsungBrowser": "Samsung Internet",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")
ID = r"^[A-Za-z0-9]{1,32}$"


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError("it cannot be empty")
    return text


PathId = Annotated[str, Path(pattern=ID)]
Id = Annotated[str, Field(pattern=ID)]
Code = Annotated[str, Field(max_length=300), AfterValidator(tidy_line)]
OwnName = Annotated[Name, AfterValidator(_not_empty)]
Title = Annotated[str, Field(max_length=60), AfterValidator(tidy_line), AfterValidator(_not_empty)]


class SignedOut(Refused):
    def __init__(self) -> None:
        super().__init__(401, NO_PLAYER)


class Outcome(BaseModel):
    """What a form does next. With none of these, its page reloads."""

    url: str | None = None
    said: str | None = None
    html: str | None = None


async def _same_site(request: Request) -> None:
    """Another site's page can send a form with our cookie, but not JSON without our consent."""
    if request.method not in ("GET", "HEAD"):
        is_json = request.headers.get("content-type", "").startswith("application/json")
        if not is_json or request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
            raise Refused(403, ELSEWHERE)


def cookie_router(prefix: str = "") -> APIRouter:
    """For routes that act on a cookie. They serve the server's own pages."""
    return APIRouter(prefix=prefix, include_in_schema=False, dependencies=[Depends(_same_site)])


def _cookie_name(request: Request) -> str:
    """Cookies ignore ports. The prefix keeps a sibling domain from planting one."""
    port = re.search(r":([0-9]{1,5})$", request.headers.get("host", ""))
    name = f"petteia-{port[1]}" if port else "petteia"
    return f"__Host-{name}" if is_https(request) else name


def set_cookie(request: Request, response: Response, secret: str | None) -> None:
    """None signs the browser out."""
    age = COOKIE_SECONDS if secret else 0
    name, secure = _cookie_name(request), is_https(request)
    response.set_cookie(name, secret or "", age, secure=secure, httponly=True, samesite="lax")


async def _visitor(request: Request, response: Response, server: TheServer) -> Player | None:
    secret = request.cookies.get(_cookie_name(request))
    player = await server.store.query(players.by_secret, secret) if secret else None
    now = server.clock.date()
    if player and request.method == "POST" and now > player.seen + SEEN_SECONDS:
        await server.store.commit(players.mark_seen, player.device, now)
        set_cookie(request, response, secret)
    return player


Visitor = Annotated[Player | None, Depends(_visitor)]


async def _player(request: Request, server: TheServer, visitor: Visitor) -> Player:
    if visitor is None:
        raise SignedOut
    if request.method != "GET":
        server.meter.spend(limits.CHANGES, visitor.id)
    return visitor


ThePlayer = Annotated[Player, Depends(_player)]


def spend(request: Request, rate: limits.Rate) -> None:
    if (address := address_of(request)) is not None:
        request.app.state.server.meter.spend(rate, address)


async def new_player(request: Request, response: Response, name: str) -> Player:
    server: ServerContext = request.app.state.server
    spend(request, limits.NEW_PLAYERS)
    player = await server.store.commit(players.create, name, label_of(request), server.clock.date())
    set_cookie(request, response, player.secret)
    return player


def label_of(request: Request) -> str:
    """Such as "Safari on iPhone"."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for sign, name in BROWSERS.items() if sign in agent), "A browser")
    system = next((name for name in SYSTEMS if name in agent), None)
    return f"{browser} on {system}" if system else browser
