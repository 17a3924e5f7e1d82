"""The JSON routes for seats, the waiting room, chat, clocks and consent. See docs/http.md."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response

from petteia.server import access, answers, bodies, conduct, limits, room
from petteia.server.access import Speaking, TheTable, Token, as_host, as_seat, link
from petteia.server.answers import Seen, seen
from petteia.server.chat import heard_by
from petteia.server.errors import Refused
from petteia.server.seating import HUMAN, OPEN, Webhook, hashed, new_token
from petteia.server.sitting import Sitting
from petteia.server.table import Table

router = APIRouter(prefix="/api/tables/{id}", tags=["People"])


def _seen(table: Table, token: str | None) -> Response:
    """A token that has just given up its seat sees what a spectator does."""
    holder = table.now.seating.holder(token or "")
    return seen(table, holder.seat if holder else None)


@router.post("/invitations", dependencies=[Speaking])
async def invite(request: Request, table: TheTable, token: Token) -> answers.Invitation:
    """The host gets a new link to the open seats."""
    code = await as_host(table, token, room.invite)
    return answers.Invitation(invitation=link(request, table.id, f"invitation={code}"))


@router.post("/seats")
async def claim_seat(
    body: bodies.Claim, request: Request, table: TheTable, token: Token
) -> answers.Seated:
    """Take an open seat by invitation, or a reissued seat by its code."""
    fresh, code = new_token(), body.invitation or ""

    def edit(sitting: Sitting) -> int:
        seat = conduct.reclaim(sitting, code, fresh)
        if seat is not None:
            return seat
        if body.invitation is None:
            access.holder_of(sitting.seating, token)
        elif hashed(code) not in sitting.seating.invitations:
            raise Refused(403, "That invitation is not for this table, or has been used.")
        # Sitting down and leaving again makes new tokens, so the table is what is counted.
        table.hall.meter.spend(limits.MESSAGES, table.id)
        return room.take_seat(sitting, fresh, body.seat, body.name)

    seat = await table.change(edit)
    return answers.Seated(seat=seat, token=fresh, url=link(request, table.id, fresh))


@router.post("/seats/{seat}", response_model=Seen, dependencies=[Speaking])
async def change_seat(
    body: bodies.SeatChange, table: TheTable, token: Token, seat: int
) -> Response:
    """In the waiting room, change your own seat. The host can also fill or empty any."""

    def edit(sitting: Sitting) -> None:
        holder, held = access.holder_of(sitting.seating, token), room.seat_at(sitting, seat)
        own = holder.seat == seat
        kind = None if body.kind is None else room.checked_kind(sitting.game.info, body.kind, OPEN)
        if kind is not None and not (holder.host or (own and kind == OPEN)):
            raise Refused(403, "Only the table's host can do that.")
        if body.model_dump(exclude_none=True).keys() - {"kind"}:
            if not (own or (holder.host and (held.host or held.kind != HUMAN))):
                raise Refused(403, "That seat is not yours.")
            room.waiting(sitting)
        if body.name is not None:
            room.rename(sitting, held, body.name)
        if body.colour is not None:
            room.recolour(sitting, held, body.colour)
        if body.choices is not None:
            room.choose(sitting, seat, body.choices)
        if kind is not None:
            room.refill(sitting, seat, kind)
        if body.move_to is not None:
            room.move(sitting, seat, body.move_to)

    await table.change(edit)
    return _seen(table, token)


@router.post("/seats/{seat}/reissue", dependencies=[Speaking])
async def reissue(request: Request, table: TheTable, token: Token, seat: int) -> answers.Invitation:
    """The host revokes a seat's token, and gets a link that fetches a new one, once."""
    code = await as_host(table, token, lambda sitting: conduct.reissue(sitting, seat))
    return answers.Invitation(invitation=link(request, table.id, f"claim={code}"))


@router.post("/room", response_model=Seen, dependencies=[Speaking])
async def change_room(body: bodies.RoomChange, table: TheTable, token: Token) -> Response:
    """The host changes the number of seats, or whether lots are drawn for them."""

    def edit(sitting: Sitting) -> None:
        waiting = room.waiting(sitting)
        if body.draw_lots is not None:
            waiting.draw_lots = body.draw_lots
        if body.seats is not None:
            room.resize(sitting, body.seats)

    await as_host(table, token, edit)
    return _seen(table, token)


@router.post("/start", response_model=Seen)
async def start(table: TheTable, token: Token) -> Response:
    """The host ends the waiting room, and the game is dealt."""
    await as_host(table, token, room.start)
    return _seen(table, token)


@router.get("/chat")
async def get_chat(table: TheTable, token: Token) -> answers.Chat:
    """Messages and announcements, oldest first."""
    sitting = table.now
    heard = heard_by(sitting.chat, access.viewer_of(sitting.seating, token))
    said = [answers.Said(at=m.at, name=m.name or None, text=m.text, to=m.recipient) for m in heard]
    return answers.Chat(messages=said)


@router.post("/chat", dependencies=[Speaking])
async def say(body: bodies.Say, table: TheTable, token: Token) -> dict[str, str]:
    """Speak to the table, or to one seat if the table allows private messages."""
    if not body.text:
        raise Refused(422, "The message is empty.")

    def edit(sitting: Sitting) -> None:
        conduct.say(sitting, access.holder_of(sitting.seating, token).seat, body.text, body.to)

    await table.change(edit)
    return {}


@router.post("/stand-in", response_model=Seen, dependencies=[Speaking])
async def hand_over(body: bodies.StandIn, table: TheTable, token: Token) -> Response:
    """Hand your seat to a bot, or take it back."""
    bot = None if body.bot is None else room.checked_kind(table.now.game.info, body.bot)
    await as_seat(table, token, lambda sitting, seat: conduct.hand_over(sitting, seat, bot))
    return _seen(table, token)


@router.post("/resign", response_model=Seen)
async def resign(table: TheTable, token: Token) -> Response:
    """Give up for good. A bot plays the seat to the end."""
    await as_seat(table, token, conduct.resign)
    return _seen(table, token)


@router.post("/clocks", response_model=Seen, dependencies=[Speaking])
async def pause(body: bodies.Pause, table: TheTable, token: Token) -> Response:
    """Pause or restart every clock. Play may go on meanwhile."""
    await as_seat(table, token, lambda sitting, seat: conduct.pause(sitting, seat, body.paused))
    return _seen(table, token)


@router.post("/rewind", response_model=Seen, dependencies=[Speaking])
async def rewind(table: TheTable, token: Token) -> Response:
    """Take back your last move and all that followed, once every other person consents."""
    await as_seat(table, token, conduct.ask_rewind)
    return _seen(table, token)


@router.post("/consent", response_model=Seen)
async def consent(body: bodies.Consent, table: TheTable, token: Token) -> Response:
    """Answer a request to undo, or withdraw your own by not agreeing."""

    def edit(sitting: Sitting, seat: int) -> None:
        conduct.consent(sitting, seat, body.request, body.agree)

    await as_seat(table, token, edit)
    return _seen(table, token)


@router.post("/webhook")
async def set_webhook(
    body: bodies.Hook, request: Request, table: TheTable, token: Token
) -> dict[str, str]:
    """Be told of your turns elsewhere. It is kept only if a trial message gets through."""
    sitting, hall = table.now, table.hall
    name = sitting.seating.seats[access.seat_of(sitting.seating, token)].called
    webhook = None if body.url is None else Webhook(body.url.strip(), link(request, table.id))
    if webhook is not None:
        hall.webhooks.check(webhook.url)
        hall.meter.spend(limits.WEBHOOK_TRIALS, access.address_of(request) or table.id)
        await hall.webhooks.send(webhook, "trial", name, sitting.game.info.title)

    def edit(sitting: Sitting, seat: int) -> None:
        sitting.seating.seats[seat].webhook = webhook

    await as_seat(table, token, edit)
    return {}
