"""How a player asks to be told of their turns, and what a table shows of that."""

from __future__ import annotations

import asyncio
from importlib.resources import files
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from petteia import catalogue
from petteia.engine.words import listed
from petteia.screen.players import isolated
from petteia.server import limits
from petteia.server.alerts import mail, push
from petteia.server.context import ServerContext
from petteia.server.storage import outbox, players
from petteia.server.storage.players import Player
from petteia.server.storage.rows import all_of, one_of
from petteia.server.storage.schema import channels, server_keys
from petteia.server.storage.store import as_json
from petteia.server.web import identity
from petteia.server.web.addresses import base_url
from petteia.server.web.auth import TheServer, TheTable, Token, holder_of, link
from petteia.server.web.html import page, private_page
from petteia.server.web.identity import Code, Outcome, PathId, ThePlayer, Visitor
from petteia.server.web.requests import Body
from petteia.table.errors import Refused
from petteia.table.state.seating import Seating
from petteia.table.state.summary import Summary, summary_of

router = APIRouter(include_in_schema=False)
own = identity.cookie_router()
TRIAL = "This is how you will hear of your turns."
MANIFEST = {
    "name": "Petteia",
    "start_url": "/",
    "display": "standalone",
    "background_color": "#f7f1e3",
    "theme_color": "#23323a",
    "icons": [
        {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ],
}
Base64 = Annotated[str, Field(pattern=r"^[A-Za-z0-9_=-]{1,200}$")]


class SubscriptionKeys(BaseModel):
    p256dh: Base64
    auth: Base64


class Subscription(BaseModel):
    """As a browser gives it."""

    endpoint: Annotated[str, Field(max_length=2000)]
    keys: SubscriptionKeys
    renewal: bool = False  # the browser has replaced it, so no trial is sent


class Address(Body):
    address: Code


class Confirmation(Body):
    code: Code


@router.get("/manifest.webmanifest")
async def manifest() -> JSONResponse:
    return JSONResponse(MANIFEST, media_type="application/manifest+json")


@router.get("/push-worker.js")
def service_worker() -> Response:
    """At the root, since a worker serves only the pages below its own address."""
    script = files("petteia.client").joinpath("static/server/push-worker.js").read_bytes()
    return Response(script, media_type="text/javascript")


async def alert_settings(server: ServerContext, player: Player | None) -> dict[str, Any]:
    ways = await server.store.query(all_of, channels, player_id=player.id) if player else []
    pushed = [way.device_id for way in ways if way.kind == outbox.PUSH]
    return {
        "can_mail": server.settings.smtp is not None,
        "mails": [way for way in ways if way.kind == outbox.MAIL],
        "pushed": pushed,
        "pushed_here": player is not None and player.device in pushed,
    }


async def _push_key(server: ServerContext) -> str:
    return str((await server.store.query(one_of, server_keys)).push)


@own.get("/api/me/push")
async def public_key(server: TheServer) -> dict[str, str]:
    return {"key": await asyncio.to_thread(push.public_key, await _push_key(server))}


@own.post("/api/me/push")
async def subscribe(
    body: Subscription, request: Request, server: TheServer, player: ThePlayer
) -> Outcome:
    push.check(body.endpoint, server.settings.push_hosts)
    server.meter.spend(limits.PUSH_TRIALS, player.id)
    keys = push.Keys(body.keys.p256dh, body.keys.auth, await _push_key(server))
    await asyncio.to_thread(push.encrypted, body.endpoint, keys, b"?")
    about = player.id, player.device, body.endpoint, as_json(keys), base_url(request)

    def write(db: sa.Connection) -> None:
        players.require_device(db, player)
        channel = outbox.add_push(db, *about)
        if not body.renewal:
            outbox.queue(db, channel, "trial", TRIAL, "/")

    await server.store.commit(write)
    server.outbox.wake()
    return Outcome()


@own.delete("/api/me/push")
async def unsubscribe(server: TheServer, player: ThePlayer) -> Outcome:
    await server.store.commit(outbox.remove_push, player.device)
    return Outcome()


def _mailable(request: Request, server: ServerContext, typed: str, purpose: str) -> str:
    if server.settings.smtp is None:
        raise Refused(403, "Whoever runs this server has not set it up to send mail.")
    address = mail.checked_address(typed)
    identity.spend(request, limits.MAILS_AN_ADDRESS)
    server.meter.spend(limits.MAILS, (address, purpose))
    return address


@own.post("/api/me/mail")
async def add_mail(
    body: Address, request: Request, server: TheServer, player: ThePlayer
) -> Outcome:
    address = _mailable(request, server, body.address, "confirm")
    text = (
        "Confirm this address to hear of your turns.\n\n"
        "If you did not ask for that on Petteia, do nothing, and no alerts will come."
    )

    def write(db: sa.Connection) -> None:
        channel, code = outbox.add_mail(db, player.id, address, base_url(request))
        outbox.queue(db, channel, "confirm", text, f"/mail/confirm#{code}")

    await server.store.commit(write)
    server.outbox.wake()
    return Outcome(said=f"A mail is on its way to {address}. Open its link to confirm the address.")


@own.post("/api/me/mailed-codes")
async def mail_code(body: Address, request: Request, server: TheServer) -> Outcome:
    """The answer is the same whether or not a player has the address."""
    address = _mailable(request, server, body.address, "code")

    def write(db: sa.Connection) -> None:
        for channel in all_of(db, channels, kind=outbox.MAIL, address=address, unconfirmed=None):
            code = players.new_code(db, channel.player_id, server.clock.date())
            text = (
                f"Add a device to your player.\n\nOpen the link, or type {code}, within "
                f"{players.CODE_SECONDS // 60} minutes. Give it to nobody: it opens your seats."
            )
            outbox.queue(db, channel.id, "code", text, f"/me#device={code}")

    await server.store.commit(write)
    server.outbox.wake()
    return Outcome(said="If a player has confirmed that address, a code is on its way there.")


@router.get("/mail/confirm")
def confirm_page() -> HTMLResponse:
    """Only its button acts, since mail filters open links."""
    return page("server/mail.html", stop=None)


@own.post("/mail/confirm")
async def confirm(body: Confirmation, request: Request, server: TheServer) -> Outcome:
    identity.spend(request, limits.CODES)
    await server.store.commit(outbox.confirm_mail, body.code)
    return Outcome(said="The address is confirmed. You will hear of your turns there.")


@router.get("/mail/{channel}/stop")
def stop_page(channel: PathId) -> HTMLResponse:
    return page("server/mail.html", stop=channel)


@router.post("/mail/{channel}/stop")
async def stop(channel: PathId, server: TheServer) -> Outcome:
    """It needs no cookie, so a mail program's own Unsubscribe (RFC 8058) works too."""
    if await server.store.query(one_of, channels, id=channel, kind=outbox.MAIL):
        await server.store.commit(outbox.remove, channel)
    return Outcome(said="No more mail will come to this address.")


@own.post("/tables/{id}/alerts")
async def at_table(
    request: Request, server: TheServer, table: TheTable, token: Token, visitor: Visitor
) -> HTMLResponse:
    """For someone at the table: who cannot be reached, a nudge, and their own settings."""
    state = table.state
    seating, seat = state.seating, holder_of(state.seating, token).seat
    reached = await server.store.query(outbox.reachable, seating.players())
    people = [] if state.over else seating.people()
    seats = seating.seats
    missing = [n for n in people if not seats[n].webhook and seats[n].player not in reached]
    is_own = visitor is not None and seat is not None and seats[seat].player == visitor.id
    return await private_page(
        "server/reach.html",
        slow=seating.timing is not None and seating.timing.per_turn > 0 and not state.over,
        unreachable=[seats[number].called for number in missing],
        asking=is_own and seat in missing,
        alerts=await alert_settings(server, visitor) if is_own else None,
        nudge=nudge(request, table.id, summary_of(state), seating),
    )


def nudge(request: Request, id: str, summary: Summary, seating: Seating) -> str | None:
    """A message for the group's chat, from what spectators know."""
    if not summary.started or summary.winners is not None:
        return None
    waited_for = [seating.seats[number] for number in summary.to_move]
    names = [isolated(seat.called) for seat in waited_for if not seat.is_bot]
    title, address = catalogue.find(summary.game).title, f"{link(request, id)}?alert"
    if not names:
        return f"Our game of {title} is waiting. Is it for you? {address}"
    return f"Our game of {title} is waiting for {listed(names, 'and')}. {address}"


router.include_router(own)
