"""What the JSON routes answer, as the OpenAPI schema shows it."""

from __future__ import annotations

from typing import Any

from fastapi import Request
from pydantic import BaseModel, Field

from petteia.bots import bots_for
from petteia.engine import GameInfo
from petteia.screen.markup import as_text
from petteia.server.web.auth import link
from petteia.table.live.table import Table
from petteia.table.state.new_table import Keys


class Problem(BaseModel):
    reason: str
    rule: str | None = Field(description="The id of the rule that forbids a move.")


class GameOption(BaseModel):
    default: bool | int | str
    allowed: str = Field(description="In words.")


class Game(BaseModel):
    title: str
    players: list[int]
    options: dict[str, GameOption]
    bots: list[str]
    routines: list[str]


class Games(BaseModel):
    games: dict[str, Game]
    bots: list[str]


class Key(BaseModel):
    token: str
    url: str = Field(description="Opens the seat in a browser.")


class NewTableKeys(BaseModel):
    id: str
    seats: list[Key | None] = Field(description="Null for a seat that is not the caller's.")
    host: Key
    invitation: str | None = Field(description="A link, if a seat is open.")


class Uploaded(NewTableKeys):
    over: bool


class SeatKey(Key):
    seat: int


class Invitation(BaseModel):
    invitation: str = Field(description="A link. Its code follows the = sign.")


class SeatClock(BaseModel):
    left: float = Field(description="Seconds, when it was last started or stopped.")
    since: float | None = Field(description="When it was started, in Unix time, if it runs.")


class SeatStatus(BaseModel):
    name: str
    kind: str = Field(description='"human", "open" or a bot\'s name.')
    colour: int
    stand_in: str | None = Field(description="The bot that plays for this person.")
    resigned: bool
    unconfirmed_link: bool = Field(description="Its reissued link waits for a guest's word.")
    clock: SeatClock | None


class UndoRequest(BaseModel):
    id: str
    seat: int
    agreed: list[int]
    move: str = Field(description="The move to take back, in words.")
    later_turns: list[int] = Field(description="The seat of each turn that would go with it.")


class TableStatus(BaseModel):
    view: dict[str, Any] | None = Field(description="Null in the waiting room.")
    seat: int | None = Field(description="The token's. Drawing lots may change it.")
    prompt: str | None = Field(description="Send it with the move. Null while the seat waits.")
    moves: list[str]
    started: bool
    over: bool
    can_undo: bool
    undo_request: UndoRequest | None
    paused: bool
    seats: list[SeatStatus]
    seed: str | None = Field(description="Only if somebody chose it.")


class ChatMessage(BaseModel):
    at: float
    name: str | None = Field(description="Null for an announcement.")
    text: str
    to: int | None = Field(description="The seat that a private message is for.")


class Chat(BaseModel):
    messages: list[ChatMessage]


class Log(BaseModel):
    events: list[str]


class Done(BaseModel):
    """An empty object."""


class Health(BaseModel):
    status: str
    version: str


def game_of(info: GameInfo) -> Game:
    return Game(
        title=info.title,
        players=list(info.players),
        options={
            name: GameOption(default=option.default, allowed=option.allowed)
            for name, option in info.options.items()
        },
        bots=list(bots_for(info)),
        routines=[routine.name for routine in info.routines],
    )


def keys_of(request: Request, keys: Keys) -> NewTableKeys:
    def key(token: str) -> Key:
        return Key(token=token, url=link(request, keys.id, token))

    return NewTableKeys(
        id=keys.id,
        seats=[key(token) if token else None for token in keys.tokens],
        host=key(keys.host),
        invitation=keys.invitation and link(request, keys.id, f"invitation={keys.invitation}"),
    )


def status_of(table: Table, seat: int | None) -> TableStatus:
    state = table.state
    seating, prompt = state.seating, state.prompt_of(seat)
    view = state.game.view(seat).to_data() if state.started else None
    if view and state.window and state.window.seat != seat:
        view["to_move"] = []  # or the time that a seat takes would tell what it holds
    request = seating.undo_request
    return TableStatus(
        view=view,
        seat=seat,
        prompt=prompt,
        moves=view["moves"] if view and prompt else [],
        started=state.started,
        over=state.over,
        can_undo=seat is not None and state.started and state.can_undo(seat),
        undo_request=None
        if request is None
        else UndoRequest(
            id=request.id,
            seat=request.seat,
            agreed=request.agreed,
            move=as_text(request.move, seating.roster(None)),
            later_turns=request.later,
        ),
        paused=seating.paused,
        seats=[_seat_status(table, number, seat) for number in range(len(seating.seats))],
        seed=state.known_seed,
    )


def _seat_status(table: Table, number: int, viewer: int | None) -> SeatStatus:
    seating = table.state.seating
    seat = seating.seats[number]
    left, since = table.state.shown_clock(number, () if viewer is None else (viewer,))
    clock = SeatClock(left=left, since=since and table.clock.date_of(since))
    return SeatStatus(
        name=seat.called,
        kind=seat.kind,
        colour=seat.colour,
        stand_in=seat.stand_in,
        resigned=seat.resigned,
        unconfirmed_link=seating.awaits_witness(number),
        clock=clock if seating.timing else None,
    )
