"""The JSON routes for seats, the waiting room, chat, clocks and consent. See docs/http.md."""

from __future__ import annotations

from fastapi import APIRouter, Request

from petteia.server import limits
from petteia.server.web import auth, requests, responses
from petteia.server.web.addresses import address_of
from petteia.server.web.auth import Speaking, TheServer, TheTable, Token, as_host, as_seat, link
from petteia.server.web.responses import Done, TableStatus, status_of
from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.state import actions, consent, links, waiting_room
from petteia.table.state.chat import heard_by
from petteia.table.state.seating import HUMAN, OPEN, Webhook, new_token
from petteia.table.state.snapshot import TableState

router = APIRouter(prefix="/api/tables/{id}", tags=["People"])


def _status(table: Table, token: str | None) -> TableStatus:
    """A token that has just given up its seat sees what a spectator does."""
    holder = table.state.seating.holder(token or "")
    return status_of(table, holder.seat if holder else None)


@router.post("/invitations", dependencies=[Speaking])
async def invite(request: Request, table: TheTable, token: Token) -> responses.Invitation:
    """The host gets a new link to the open seats."""
    code = await as_host(table, token, links.invite)
    return responses.Invitation(invitation=link(request, table.id, f"invitation={code}"))


@router.post("/seats")
async def claim_seat(
    body: requests.Claim, request: Request, server: TheServer, table: TheTable, token: Token
) -> responses.SeatKey:
    """Take an open seat by invitation, or a reissued seat by its code."""
    fresh, code = new_token(), body.invitation or ""

    def edit(state: TableState) -> int:
        seat = links.reclaim(state, code, fresh, token)
        if seat is not None:
            return seat
        hosts_own = body.invitation is None and auth.holder_of(state.seating, token).host
        if body.invitation is not None:
            links.check_invitation(state, code)
        # Sitting down and leaving again makes new tokens, so the table is what is counted.
        server.meter.spend(limits.MESSAGES, table.id)
        seat = waiting_room.take_seat(state, fresh, body.seat, body.name)
        state.seat(seat).host = hosts_own  # so that it is no witness for a new link
        return seat

    seat = await table.change(edit)
    return responses.SeatKey(seat=seat, token=fresh, url=link(request, table.id, fresh))


@router.post("/seats/{seat}", dependencies=[Speaking])
async def change_seat(
    body: requests.SeatChange, table: TheTable, token: Token, seat: int
) -> TableStatus:
    """In the waiting room, change your own seat. The host can also fill or empty any.

    In play, the host can give an open seat to a bot, or have one stand in for a person who is away.
    """

    def edit(state: TableState) -> None:
        holder, held = auth.holder_of(state.seating, token), state.seat(seat)
        own = holder.seat == seat
        kind = (
            None
            if body.kind is None
            else waiting_room.checked_kind(state.game.info, body.kind, OPEN)
        )
        if kind is not None and not (holder.host or (own and kind == OPEN)):
            raise Refused(403, "Only the table's host can do that.")
        if body.model_dump(exclude_none=True).keys() - {"kind"}:
            if not (own or (holder.host and (held.host or held.kind != HUMAN))):
                raise Refused(403, "That seat is not yours.")
            waiting_room.waiting(state)
        if body.name is not None:
            waiting_room.rename(state, held, body.name)
        if body.colour is not None:
            waiting_room.recolour(state, held, body.colour)
        if body.choices is not None:
            waiting_room.choose(state, seat, body.choices)
        if kind not in (None, OPEN) and state.started and held.kind == HUMAN:
            if table.presence.holds(seat):
                raise Refused(409, f"{held.mention} has the table open, so can speak for the seat.")
            actions.replace_absent(state, seat, str(kind))
        elif kind is not None:
            waiting_room.refill(state, seat, kind, own)
        if body.move_to is not None:
            waiting_room.move(state, seat, body.move_to)

    await table.change(edit)
    return _status(table, token)


@router.post("/seats/{seat}/reissue", dependencies=[Speaking])
async def reissue(
    request: Request, table: TheTable, token: Token, seat: int
) -> responses.Invitation:
    """The host revokes a seat's token, and gets a link that fetches a new one, once.

    If a guest sits in another seat, one must confirm the link before it works.
    """
    code = await as_host(table, token, lambda state: links.reissue(state, seat))
    return responses.Invitation(invitation=link(request, table.id, f"claim={code}"))


@router.post("/seats/{seat}/confirm", dependencies=[Speaking])
async def confirm_link(
    body: requests.Confirm, table: TheTable, token: Token, seat: int
) -> TableStatus:
    """Say whether another seat's person really asked for its reissued link."""
    await as_seat(table, token, lambda state, own: links.confirm(state, own, seat, body.agree))
    return _status(table, token)


@router.post("/room", dependencies=[Speaking])
async def change_room(body: requests.RoomChange, table: TheTable, token: Token) -> TableStatus:
    """The host changes the number of seats, or whether lots are drawn for them."""

    def edit(state: TableState) -> None:
        waiting = waiting_room.waiting(state)
        if body.draw_lots is not None:
            waiting.draw_lots = body.draw_lots
        if body.seats is not None:
            waiting_room.resize(state, body.seats)

    await as_host(table, token, edit)
    return _status(table, token)


@router.post("/start")
async def start(table: TheTable, token: Token) -> TableStatus:
    """The host ends the waiting room, and the game is dealt."""
    await as_host(table, token, waiting_room.start)
    return _status(table, token)


@router.get("/chat")
async def get_chat(table: TheTable, token: Token) -> responses.Chat:
    """Messages and announcements, oldest first. A spectator gets only the announcements."""
    state = table.state
    reader = None if token is None else auth.holder_of(state.seating, token)
    heard = heard_by(state.chat, state.seating, reader)
    said = [
        responses.ChatMessage(at=m.at, name=m.name or None, text=m.text, to=m.recipient)
        for m in heard
    ]
    return responses.Chat(messages=said)


@router.post("/chat", dependencies=[Speaking])
async def say(body: requests.Say, table: TheTable, token: Token) -> Done:
    """Speak to the table, or to one seat if the table allows private messages."""
    if not body.text:
        raise Refused(422, "The message is empty.")

    def edit(state: TableState) -> None:
        actions.say(state, auth.holder_of(state.seating, token).seat, body.text, body.to)

    await table.change(edit)
    return Done()


@router.post("/stand-in", dependencies=[Speaking])
async def hand_over(body: requests.StandIn, table: TheTable, token: Token) -> TableStatus:
    """Hand your seat to a bot, or take it back."""
    bot = None if body.bot is None else waiting_room.checked_kind(table.state.game.info, body.bot)
    await as_seat(table, token, lambda state, seat: actions.hand_over(state, seat, bot))
    return _status(table, token)


@router.post("/resign")
async def resign(table: TheTable, token: Token) -> TableStatus:
    """Give up for good. A bot plays the seat to the end."""
    await as_seat(table, token, actions.resign)
    return _status(table, token)


@router.post("/clocks", dependencies=[Speaking])
async def pause(body: requests.Pause, table: TheTable, token: Token) -> TableStatus:
    """Pause or restart every clock. Play may go on meanwhile."""
    await as_seat(table, token, lambda state, seat: actions.pause(state, seat, body.paused))
    return _status(table, token)


@router.post("/rewind", dependencies=[Speaking])
async def rewind(table: TheTable, token: Token) -> TableStatus:
    """Take back your last move and all that followed, once every other person consents.

    The request lapses if a person plays on. Bots wait for it.
    """
    await as_seat(table, token, consent.ask)
    return _status(table, token)


@router.post("/consent")
async def answer_request(body: requests.Consent, table: TheTable, token: Token) -> TableStatus:
    """Answer a request to undo, or withdraw your own by not agreeing."""

    def edit(state: TableState, seat: int) -> None:
        consent.answer(state, seat, body.request, body.agree)

    await as_seat(table, token, edit)
    return _status(table, token)


@router.post("/webhook")
async def set_webhook(
    body: requests.Hook, request: Request, server: TheServer, table: TheTable, token: Token
) -> Done:
    """Be told of your turns elsewhere. It is kept only if a trial message gets through."""
    state = table.state
    name = state.seating.seats[auth.seat_of(state.seating, token)].called
    webhook = None if body.url is None else Webhook(body.url.strip(), link(request, table.id))
    if webhook is not None:
        server.webhooks.check(webhook.url)
        server.meter.spend(limits.WEBHOOK_TRIALS, address_of(request) or table.id)
        await server.webhooks.send(webhook, "trial", name, state.game.info.title)

    def edit(state: TableState, seat: int) -> None:
        state.seating.seats[seat].webhook = webhook

    await as_seat(table, token, edit)
    return Done()
